#include "svmip/sol/solution.hpp"

#include <algorithm>

namespace svmip {
namespace {

/// Columns that SCIP and CPLEX add for quadratic objectives, indicators and ranged rows, and that
/// make_portable adds for a constant.
bool is_solvers_own(std::string_view name) {
  return name == "quadobjvar" || name == "qmatrixvar" || name == "constant" ||
         name.starts_with("indslack_") || name.starts_with("indlin") || name.ends_with("_neg") ||
         name.starts_with("Rg");
}

Status status_of(Claim claim) {
  switch (claim) {
    case Claim::Optimal:
      return Status::Optimal;
    case Claim::None:
    case Claim::WithinGap:
    case Claim::Feasible:
      return Status::Feasible;
    case Claim::Infeasible:
    case Claim::InfeasibleOrUnbounded:
      return Status::Infeasible;
    case Claim::Unbounded:
      return Status::Unbounded;
    case Claim::NoSolution:
      break;
  }
  return Status::NoSolution;
}

std::vector<double> match_values(const Solution& solution, const Model& model) {
  const auto ids = model.columns_by_name();
  std::vector<double> point(model.columns().size());
  std::vector<bool> given(point.size());
  for (const SolutionValue& entry : solution.values) {
    std::size_t position = entry.position;
    if (!entry.name.empty()) {
      const auto found = ids.find(entry.name);
      if (found == ids.end() && is_solvers_own(entry.name)) continue;
      position = found == ids.end() ? point.size() : index(found->second);
    }
    if (position >= point.size()) {
      throw CheckError(
          "{}: the model has no column {}, so this solves another model; check the paths",
          solution.path,
          entry.name.empty() ? std::to_string(position + 1) : "'" + excerpt(entry.name) + "'");
    }
    if (given[position]) {
      throw CheckError("{}: column '{}' has two values; keep one solution in the file",
                       solution.path, model.columns()[position].name);
    }
    given[position] = true;
    point[position] = entry.value;
  }
  const auto absent = std::find(given.begin(), given.end(), false);
  if (absent != given.end() && !solution.omits_zeros) {
    throw CheckError(
        "{}: column '{}' has no value, so the file is truncated or solves another model; copy it "
        "again and check the paths",
        solution.path, model.columns()[static_cast<std::size_t>(absent - given.begin())].name);
  }
  return point;
}

}  // namespace

double solution_number(std::string_view text, const InputFile& input) {
  const std::optional<double> value = parse_number(text);
  if (!value || !std::isfinite(*value)) {
    input.fail("'{}' is not a finite number; the solution file is damaged", excerpt(text));
  }
  return *value;
}

std::size_t solution_index(std::string_view text, const InputFile& input) {
  const double value = solution_number(text, input);
  if (value < 0 || value > 2e9)
    input.fail("'{}' is not an index; the solution file is damaged", excerpt(text));
  return static_cast<std::size_t>(value);
}

void fail_truncated(const InputFile& input) {
  input.fail("the solution file is truncated; copy it again, or let the solver finish writing it");
}

void Solution::add(std::string_view name, std::size_t position, std::string_view text,
                   const InputFile& input) {
  values.push_back({std::string(name), position, solution_number(text, input)});
  std::string_view digits = text.substr(0, text.find_first_of("eE"));
  digits.remove_prefix(std::min(digits.size(), digits.find_first_of("123456789")));
  if (values.back().value == std::round(values.back().value)) return;
  ++digit_counts[std::min<std::size_t>(17, digits.size() - (contains(digits, ".") ? 1 : 0))];
}

Precision Solution::precision() const {
  if (known_precision) return *known_precision;
  int most = 17;
  while (most > 0 && digit_counts[most] == 0) --most;
  // A few short values such as 0.5 are exact, not rounded.
  const bool rounded = most >= 6 || (most >= 4 && digit_counts[most] + digit_counts[most - 1] >= 3);
  return rounded ? Precision{most} : Precision{};
}

SolveResult match_solution(const Solution& solution, const Model& model) {
  SolveResult result{.status = status_of(solution.claim),
                     .bound = solution.bound,
                     .precision = solution.precision()};
  if (!solution.has_point()) return result;
  result.point = match_values(solution, model);
  result.objective = solution.objective;
  // For a quadratic objective, Cbc's file gives only the linear part.
  if (solution.solver == "cbc" && !model.quadratic().empty()) {
    if (model.integers() > 0) {
      result.status = Status::Feasible;
      result.notices.push_back(
          {"status-ignored",
           "Cbc's answers on MIQP models are unreliable, so its status is ignored"});
    }
    if (result.objective &&
        !objective_matches(model, result.point, *result.objective, result.precision)) {
      Model linear = model.without_rows();
      linear.set_quadratic({});
      if (model.integers() > 0 ||
          objective_matches(linear, result.point, *result.objective, result.precision)) {
        result.objective.reset();
      }
    }
  }
  if (result.status == Status::Optimal && !result.bound) {
    result.bound = result.objective.value_or(model.objective(result.point));
  }
  return result;
}

}  // namespace svmip
