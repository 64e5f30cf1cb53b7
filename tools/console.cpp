#include "console.hpp"

#include <cerrno>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "svmip/rulefile/manifest.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip::cli {
namespace {

bool same_file(const std::string& first, const std::string& second) {
  namespace fs = std::filesystem;
  std::error_code absent;
  if (first.empty() || first == "-") return false;
  if (fs::exists(first, absent)) return fs::equivalent(first, second, absent);
  return fs::absolute(first).lexically_normal() == fs::absolute(second, absent).lexically_normal();
}

}  // namespace

void remark(const std::string& text) { std::fputs(text.c_str(), stderr); }

void print_notices(const Notices& notices) {
  for (const std::string& notice : notices) remark(fmt::format("warning: {}\n", notice));
}

void print_json(const Json& object) {
  fmt::print("{}\n", object.dump(-1, ' ', false, Json::error_handler_t::replace));
}

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

void print_table(const std::vector<std::vector<std::string>>& rows, std::FILE* stream) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t j = 0; j < row.size(); ++j) widths[j] = std::max(widths[j], row[j].size() + 2);
  }
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t j = 0; j < row.size(); ++j) line += fmt::format("{:<{}}", row[j], widths[j]);
    fmt::print(stream, "{}\n", trim(line));
  }
}

void flush_results() {
  if (std::fflush(stdout) != 0)
    throw InputError("cannot write the result: {}", std::generic_category().message(errno));
  if (std::ferror(stdout) != 0)
    throw InputError("cannot write the result: the output is closed or full");
}

void print_standing(const Standing& standing, double seconds) {
  fmt::print("status     {} ({}, {:.2f} s)\n", name_of(kStatusNames, standing.status),
             standing.solver, seconds);
  if (standing.stopped != Stopped::Proved)
    fmt::print("stopped    {}\n", name_of(kStoppedNames, standing.stopped));
  if (standing.objective) fmt::print("objective  {:.10g}\n", *standing.objective);
  if (!standing.bound) return;
  const std::optional<double> gap = relative_gap(standing.objective, standing.bound);
  fmt::print("bound      {:.10g}{}\n", *standing.bound,
             gap ? fmt::format(" (gap {:.4f}%)", 100 * *gap) : "");
}

Json standing_json(const Standing& standing, double seconds) {
  return {{"status", name_of(kStatusNames, standing.status)},
          {"stopped", name_of(kStoppedNames, standing.stopped)},
          {"objective", or_null(standing.objective)},
          {"bound", or_null(standing.bound)},
          {"gap", or_null(relative_gap(standing.objective, standing.bound))},
          {"seconds", seconds},
          {"solver", standing.solver}};
}

ExitCode exit_code_of(Status status) {
  if (has_point(status)) return ExitCode::Done;
  return status == Status::NoSolution ? ExitCode::NoSolution : ExitCode::InfeasibleOrUnbounded;
}

void check_outputs(const Arguments& arguments) {
  std::vector<std::string> taken = arguments.compare;
  taken.insert(taken.end(),
               {arguments.data, arguments.model, manifest_path(arguments.model), arguments.rule,
                arguments.solution.value_or(""), arguments.manifest.value_or(""),
                arguments.log.value_or(""), arguments.solver_config.value_or("")});
  for (const std::optional<std::string>& output :
       {arguments.state, arguments.output, arguments.report}) {
    if (!output) continue;
    for (const std::string& other : taken) {
      if (same_file(other, *output)) {
        throw InputError(
            "{} is an input or another output, and writing to it would lose that; give the output "
            "another name",
            other);
      }
    }
    require_writable(*output);
    taken.push_back(*output);
  }
}

}  // namespace svmip::cli
