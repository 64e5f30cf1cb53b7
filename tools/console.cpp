#include "console.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <set>

namespace svmip::cli {

std::string flag_for(std::string_view option) {
  constexpr std::array<std::pair<std::string_view, const char*>, 8> kIrregular{
      {{"c", "-C"},
       {"formulation", "-f"},
       {"formulations", "-f"},
       {"signs", "--sign"},
       {"automatic", "--auto"},
       {"gammas", "--gamma-grid"},
       {"examples", "-n"},
       {"features", "-d"}}};
  for (const auto& [name, flag] : kIrregular) {
    if (name == option) return flag;
  }
  std::string flag = fmt::format("--{}", option);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto code = static_cast<unsigned char>(text[at]);
    // In UTF-8, 0xC2 begins each of the controls from 0x80 to 0x9F.
    const bool high = code == 0xC2 && at + 1 < text.size() && (text[at + 1] & 0xE0) == 0x80;
    if (high) code = static_cast<unsigned char>(text[++at]);
    if (high || code == 0x7F || (code < ' ' && code != '\n' && code != '\t')) {
      shown += fmt::format("\\x{:02x}", code);
    } else {
      shown += text[at];
    }
  }
  return shown;
}

void remark(const std::string& line) { std::fputs((printable(line) + "\n").c_str(), stderr); }

void print_notices(const NoticeList& notices) {
  static std::set<std::string> printed;
  for (const std::string& text : texts_of(notices, flag_for)) {
    if (printed.insert(text).second) remark("warning: " + text);
  }
}

void print_json(const Json& object) {
  fmt::print("{}\n", object.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_table(const std::vector<std::vector<std::string>>& rows, std::FILE* stream) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t j = 0; j < row.size(); ++j) widths[j] = std::max(widths[j], row[j].size() + 2);
  }
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t j = 0; j < row.size(); ++j) line += fmt::format("{:<{}}", row[j], widths[j]);
    fmt::print(stream, "{}\n", printable(line.substr(0, line.find_last_not_of(' ') + 1)));
  }
}

void flush_results() {
  if (std::fflush(stdout) != 0)
    throw FileError("cannot write the result: {}", std::generic_category().message(errno));
  if (std::ferror(stdout) != 0)
    throw FileError("cannot write the result: the output is closed or full");
}

void print_summary(const Summary& summary, const Settings& settings, Timed timed) {
  fmt::print("status     {} ({}{}{:.2f} s)\n", name_of(kStatusNames, summary.status),
             printable(summary.solver), timed == Timed::Solve ? ", " : "; svmip's check took ",
             seconds_spent(settings));
  if (summary.proof) {
    fmt::print("proof      {}\n",
               summary.proof == Proof::Checked ? "checked by svmip" : "rests on the solver's word");
  }
  if (summary.stopped != Stopped::Proved)
    fmt::print("stopped    {}\n", name_of(kStoppedNames, summary.stopped));
  if (summary.objective) fmt::print("objective  {:.10g}\n", *summary.objective);
  if (!summary.bound) return;
  const std::optional<double> gap = relative_gap(summary.objective, summary.bound);
  fmt::print("bound      {:.10g}{}\n", *summary.bound,
             gap ? fmt::format(" (gap {:.4f}%)", 100 * *gap) : "");
}

void print_spreading(const Summary& summary, const Arguments& arguments) {
  constexpr double kMostShards = 1000;
  constexpr double kHopelessHours = 1e6;
  if (!summary.core_hours) return;
  const double hours = *summary.core_hours;
  fmt::print("\na proof would take about {:.2g} core-hours more", hours);
  if (hours > kHopelessHours) return fmt::print(", which is beyond any cluster\n");
  std::vector<std::string> words{"svmip"};
  for (auto word = arguments.words.begin(); word != arguments.words.end(); ++word) {
    if (!word->starts_with("--time-limit")) words.push_back(*word);
    if (*word == "--time-limit") ++word;
  }
  words.insert(words.end(), {"--checkpoint", "proof"});
  const std::string command = printable(shell_command(words));
  if (hours < 1)
    return fmt::print("; this runs it to the end, and goes on if it is stopped:\n  {}\n", command);
  const double shards = std::min(std::ceil(hours) + 1, kMostShards);
  fmt::print(
      "; to spread it, run this for each K from 1 to {0}, and then once without --shard:\n  {1} "
      "--shard K/{0}\n",
      shards, command);
}

double seconds_spent(const Settings& settings) {
  const auto now = std::chrono::steady_clock::now();
  return std::chrono::duration<double>(now - settings.started.value_or(now)).count();
}

ExitCode exit_code_of(Status status) {
  if (has_point(status)) return ExitCode::Done;
  return status == Status::NoSolution ? ExitCode::NoSolution : ExitCode::InfeasibleOrUnbounded;
}

std::string constructs_of(const ModelSize& size) {
  std::string text = count_of(size.indicators, "indicator");
  if (size.sets > 0) text += ", " + count_of(size.sets, "set");
  if (size.semis > 0) text += ", " + count_of(size.semis, "semi-continuous column");
  if (size.quadratic_rows > 0) text += ", " + count_of(size.quadratic_rows, "quadratic row");
  return text;
}

}  // namespace svmip::cli
