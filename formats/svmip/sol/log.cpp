#include "svmip/sol/log.hpp"

#include <charconv>

namespace svmip {
namespace {

struct Figure {
  double value = 0;
  double rounding = 0;  // Half a unit in the last place printed.
};

std::optional<Figure> figure_after(std::string_view line, std::string_view marker) {
  const std::size_t at = line.find(marker);
  if (at == std::string_view::npos) return std::nullopt;
  line.remove_prefix(at + marker.size());
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" :=+")));
  Figure figure;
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
  // Only Cbc's summary has a fixed count of decimals. Elsewhere, short means exact.
  if (marker != "Lower bound:")
    figure.rounding = std::min(figure.rounding, 5e-8 * std::abs(figure.value));
  return figure;
}

constexpr std::array<Named<Claim>, 16> kClaims{
    {{"Optimal solution found", Claim::WithinGap},  // Gurobi
     {"Optimal objective ", Claim::Optimal},
     {"Model is infeasible or unbounded", Claim::InfeasibleOrUnbounded},
     {"Infeasible or unbounded model", Claim::InfeasibleOrUnbounded},
     {"Model is infeasible", Claim::Infeasible},
     {"Model is unbounded", Claim::Unbounded},
     {"Infeasible model", Claim::Infeasible},
     {"Unbounded model", Claim::Unbounded},
     {"Time limit reached", Claim::NoSolution},
     {"MIP - Integer infeasible or unbounded", Claim::InfeasibleOrUnbounded},  // CPLEX
     {"MIP - Integer infeasible", Claim::Infeasible},
     {"MIP - Time limit exceeded, no integer solution", Claim::NoSolution},
     {"RELATIVE MIP GAP TOLERANCE REACHED", Claim::WithinGap},  // GLPK
     {"PROBLEM HAS NO PRIMAL FEASIBLE", Claim::Infeasible},
     {"LP HAS NO PRIMAL FEASIBLE", Claim::Infeasible},
     {"LP HAS UNBOUNDED PRIMAL", Claim::Unbounded}}};

/// Clp has a line that begins like Gurobi's optimum, and goes on to its iterations.
bool is_clps_progress(std::string_view line) {
  return line.starts_with("Optimal objective ") && contains(line, " - ");
}

Claim claim_in(std::string_view line) {
  for (const auto& [start, claim] : kClaims) {
    if (line.starts_with(start)) return claim;
  }
  if (contains(line, "HAS NO DUAL FEASIBLE") ||
      contains(line, "Presolve - Unbounded or infeasible")) {
    return Claim::InfeasibleOrUnbounded;
  }
  if (contains(line, "simplex - Infeasible") || contains(line, "Presolve - Infeasible"))
    return Claim::Infeasible;
  return contains(line, "simplex - Unbounded") || contains(line, "PROBLEM HAS UNBOUNDED")
             ? Claim::Unbounded
             : Claim::None;
}

/// Whether nothing before this line speaks of the final result. Gurobi and CPLEX append each run to
/// their logs, and Gurobi's root relaxation reports an optimum of its own.
bool starts_afresh(std::string_view line) {
  return line.starts_with("Optimize a model with") || contains(line, "logging started") ||
         line.starts_with("Explored ") || line.starts_with("Log started") ||
         (line.starts_with("Problem '") && line.ends_with("read.")) || line.starts_with("MIP - ") ||
         contains(line, ":  Objective =");
}

/// A figure on a line that begins with `start`.
struct Mention {
  std::string_view start;
  std::string_view marker;
  std::optional<double> SolverLog::*figure;
};

constexpr std::array<Mention, 15> kEfforts{
    {{"Solving Time (sec)", ":", &SolverLog::seconds},  // SCIP
     {"Solving Nodes", ":", &SolverLog::nodes},
     {"Timing ", "Timing", &SolverLog::seconds},  // HiGHS
     {"HiGHS run time", ":", &SolverLog::seconds},
     {"Nodes ", "Nodes", &SolverLog::nodes},
     {"Total time", "(Wallclock seconds)", &SolverLog::seconds},  // Cbc and Clp
     {"Optimal objective ", "iterations time", &SolverLog::seconds},
     {"Enumerated nodes", ":", &SolverLog::nodes},
     {"Time used", ":", &SolverLog::seconds},  // GLPK
     {"+", ";", &SolverLog::nodes},
     {"Explored ", ") in", &SolverLog::seconds},  // Gurobi
     {"", "iterations and", &SolverLog::seconds},
     {"Explored ", "Explored", &SolverLog::nodes},
     {"Solution time", "=", &SolverLog::seconds},  // CPLEX
     {"Solution time", "Nodes", &SolverLog::nodes}}};

void note_effort(std::string_view line, SolverLog& log) {
  for (const auto& [start, marker, figure] : kEfforts) {
    if (!line.starts_with(start)) continue;
    if (const std::optional<Figure> found = figure_after(line, marker)) log.*figure = found->value;
  }
}

}  // namespace

SolverLog read_log(InputFile& input, Sense sense) {
  const double outwards = sense == Sense::Minimise ? -1 : 1;
  SolverLog log;
  std::optional<Figure> cbc_gap;
  for (std::string_view line; input.next(line);) {
    line = trim(line);
    if (starts_afresh(line)) log = {};
    note_effort(line, log);
    if (is_clps_progress(line)) continue;
    if (const Claim claim = claim_in(line); claim != Claim::None) log.claim = claim;
    for (const char* marker :
         {"Objective value:", "Primal Bound ", "Primal bound ", "Best objective ",
          "Optimal objective ", " Objective =", " mip =", ">>>>>"}) {
      if (const auto figure = figure_after(line, marker)) log.objective = figure->value;
    }
    // Cbc's progress lines also come from its sub-problems, so only its summary is believed.
    std::optional<Figure> bound;
    for (const char* marker : {"Lower bound:", "Dual Bound ", "Dual bound ", ", best bound ",
                               "Current MIP best bound"}) {
      if (!bound) bound = figure_after(line, marker);
    }
    if (line.starts_with('+') && (contains(line, " mip =") || contains(line, ">>>>>"))) {
      bound = figure_after(line, sense == Sense::Minimise ? ">=" : "<=");
      if (contains(line, "tree is empty") && log.objective) bound = Figure{*log.objective};
    }
    if (bound) {
      log.bound = bound->value + outwards * bound->rounding;
      log.rounding = 2 * bound->rounding;
    }
    if (const auto gap = figure_after(line, "Exiting as integer gap of")) cbc_gap = gap;
  }
  if (cbc_gap && log.objective && log.bound) {
    // This has more digits than the summary, and is used if it agrees with that.
    const double finer = *log.objective + outwards * (cbc_gap->value + cbc_gap->rounding);
    if (std::abs(finer - *log.bound) <= 1.001e-3) {
      log.bound = finer;
      log.rounding = 2 * cbc_gap->rounding;
    }
  }
  return log;
}

}  // namespace svmip
