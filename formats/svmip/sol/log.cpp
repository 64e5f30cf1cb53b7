#include "svmip/sol/log.hpp"

#include <charconv>
#include <filesystem>
#include <fstream>

#include "svmip/profiles/profile.hpp"

namespace svmip {
namespace {

constexpr std::streamoff kMostBytesOfALog = 4'000'000;

struct Printed {
  double value = 0;
  double rounding = 0;  // Half a unit in the last place printed.
};

std::optional<Printed> figure_after(std::string_view line, std::string_view marker) {
  const std::size_t at = line.find(marker);
  if (at == std::string_view::npos) return std::nullopt;
  line.remove_prefix(at + marker.size());
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" :=+")));
  Printed figure;
  const auto [stop, error] = std::from_chars(line.data(), line.data() + line.size(), figure.value);
  if (error != std::errc() || !(std::abs(figure.value) < 1e19)) return std::nullopt;
  const std::string_view text(line.data(), static_cast<std::size_t>(stop - line.data()));
  const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
  const std::size_t point = mantissa.find('.');
  const double decimals =
      point == std::string_view::npos ? 0 : static_cast<double>(mantissa.size() - point - 1);
  const double exponent =
      parse_number(text.substr(std::min(text.size(), mantissa.size() + 1))).value_or(0);
  figure.rounding = 0.5 * std::pow(10.0, exponent - decimals);
  return figure;
}

class LogReader {
 public:
  explicit LogReader(Sense sense) : outwards_(sense == Sense::Minimise ? -1 : 1) {}

  void read(std::string_view line, const LogGrammar& grammar) {
    const auto holds = [&](std::string_view part) { return contains(line, part); };
    if (std::ranges::any_of(grammar.new_runs, holds))
      log_ = {.facts = {.version = log_.facts.version},
              .fault = log_.fault,
              .fault_text = log_.fault_text};
    if (std::ranges::any_of(grammar.summaries, holds)) {
      log_.objective = log_.bound = std::nullopt;
      log_.claim = Claim::None;
    }
    for (const auto& [text, claim] : grammar.claims) {
      if (holds(text)) log_.claim = claim;
    }
    for (const auto& [start, marker, figure] : grammar.figures) {
      if (!line.starts_with(start) || !holds(marker)) continue;
      if (figure == Figure::NoGap) log_.bound = log_.objective;
      if (const std::optional<Printed> found = figure_after(line, marker)) take(figure, *found);
    }
    for (const auto& [text, fault] : grammar.faults) {
      if (holds(text)) note(fault, line);
    }
    if (holds(grammar.version)) {
      const std::string_view rest =
          line.substr(line.find(grammar.version) + grammar.version.size());
      log_.facts.version = rest.substr(0, rest.find(' '));
    }
    const std::optional<double> root =
        grammar.root_bound == nullptr ? std::nullopt : grammar.root_bound(line);
    if (root && std::isfinite(*root)) log_.facts.root_bound = root;
  }

  void read_own(std::string_view line) {
    if (line.starts_with("svmip's runner: bad parameter"))
      note(Fault::Parameter, line.substr(line.find(':') + 2));
    log_.has_ended |= contains(line, kEndOfRun);
  }

  SolverLog finish() {
    if (gap_ && log_.objective && log_.bound) {
      const double finer = *log_.objective + outwards_ * (gap_->value + gap_->rounding);
      if (std::abs(finer - *log_.bound) <= 1.001e-3) log_.bound = finer;
    }
    return std::move(log_);
  }

 private:
  void note(Fault fault, std::string_view line) {
    if (log_.fault) return;
    log_.fault = fault;
    log_.fault_text = line.substr(0, 200);
  }

  void take(Figure figure, Printed found) {
    if (figure != Figure::FixedPointBound)
      found.rounding = std::min(found.rounding, 5e-8 * std::abs(found.value));
    if (figure == Figure::Objective) log_.objective = found.value;
    if (figure == Figure::Bound || figure == Figure::FixedPointBound)
      log_.bound = found.value + outwards_ * found.rounding;
    if (figure == Figure::Gap) gap_ = found;
    if (figure == Figure::RootBound && !log_.facts.root_bound) log_.facts.root_bound = found.value;
    if (figure == Figure::Seconds) log_.facts.seconds = found.value;
    if (figure == Figure::Nodes) log_.facts.nodes = found.value;
  }

  double outwards_;
  SolverLog log_;
  std::optional<Printed> gap_;
};

}  // namespace

std::optional<double> root_bound_by_nodes(std::string_view line) {
  if (!line.starts_with("0 ")) return std::nullopt;
  const std::vector<std::string_view> words = split_words(line);
  return words.size() > 4 && (words[1] == "0" || words[1] == "2") ? parse_number(words[2])
                                                                  : std::nullopt;
}

SolverLog read_log(InputFile& input, Sense sense, std::string_view solver) {
  LogReader reader(sense);
  const std::span<const Profile> writers = profiles_for(solver);
  for (std::string_view line; input.next(line);) {
    line = trim(line.substr(0, 1000));
    reader.read_own(line);
    for (const Profile& writer : writers) reader.read(line, writer.log);
  }
  return reader.finish();
}

SolverLog read_log(const std::string& path, std::string_view solver) {
  InputFile input(path);
  std::error_code no_size;
  if (std::filesystem::file_size(path, no_size) > kMostBytesOfALog && !no_size &&
      !input.compressed()) {
    std::string end(kMostBytesOfALog, '\n');
    std::ifstream(path, std::ios::binary)
        .seekg(-kMostBytesOfALog, std::ios::end)
        .read(end.data(), kMostBytesOfALog);
    input = InputFile::from_text(path, end.erase(0, end.find('\n')));
  }
  return read_log(input, Sense::Minimise, solver);
}

}  // namespace svmip
