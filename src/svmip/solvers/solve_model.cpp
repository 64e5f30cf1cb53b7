#include "svmip/solvers/solve_model.hpp"

#include <algorithm>

#include "svmip/model/big_m.hpp"
#include "svmip/model/lowering.hpp"
#include "svmip/model/propagation.hpp"
#include "svmip/model/sets.hpp"
#include "svmip/solvers/challenge.hpp"
#include "svmip/solvers/partial_point.hpp"
#include "svmip/solvers/verify.hpp"

namespace svmip {
namespace {

Model fit_to_solver(Model model, const Solver& solver, std::optional<double> big_m,
                    NoticeList& notices) {
  model = lower_sets(model, solver.capabilities.kept_in(model));
  if (model.indicators().empty()) return model;
  for (const Indicator& indicator : model.indicators()) require_binary(model, indicator);
  const bool trusted = solver.is_trusted();
  if (solver.capabilities.indicators && !trusted) return model;
  std::vector<double> values = derive_big_m(model, trusted ? kInfinity : big_m, notices);
  if (trusted)
    std::ranges::replace_if(
        values, [](double m) { return m >= kUntrustedBigM; }, kInfinity);
  return lower_indicators(model, values);
}

/// The best of the points that need no search: each column nearest to 0, or at one of its bounds.
std::vector<double> obvious_point(const Model& model) {
  std::vector<double> best;
  for (const double aim : {0.0, -kInfinity, kInfinity}) {
    std::vector<double> point;
    for (const Column& column : model.columns()) {
      const Interval range = column.is_integer() ? whole_within({column.lower, column.upper})
                                                 : Interval{column.lower, column.upper};
      const auto nearest = [&](double value) {
        return std::max(range.lower, std::min(value, range.upper));
      };
      point.push_back(nearest(std::isfinite(nearest(aim)) ? aim : 0));
    }
    bool exact = best.empty() || model.objective(point) < model.objective(best);
    for (std::size_t i = 0; exact && i < model.rows().size(); ++i)
      exact = !model.is_plain(row_at(i)) || !misses_row(model, row_at(i), point);
    if (exact && find_violations(model, point).empty()) best = std::move(point);
  }
  return best;
}

/// A poor point for a search that has none: with all that the binaries switch held at 0,
/// little is left to decide. Empty if none is found.
std::vector<double> idle_point(Model model, const Solver& solver, const Deadline& deadline) {
  const std::vector<SwitchedRow> rows = switched_rows(model);
  if (rows.empty()) return {};
  for (const SwitchedRow& row : rows) {
    for (const Term& term : model.terms(row.indicator.row)) {
      Column& column = model.column(term.column);
      if (!column.is_binary() && column.lower <= 0 && column.upper >= 0)
        column.lower = column.upper = 0;
    }
  }
  std::vector<double> point = solver.solve(model, {}, {.deadline = deadline}).point;
  return !point.empty() && find_violations(model, point).empty() ? point : std::vector<double>();
}

bool has_crossed_bounds(const Model& model) {
  const auto crossed = [](const auto& item) {
    return item.lower > item.upper || item.lower == kInfinity || item.upper == -kInfinity;
  };
  const auto no_integer = [](const Column& column) {
    return column.is_integer() &&
           std::ceil(column.lower - kNegligible) > column.upper + kNegligible;
  };
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    if (crossed(model.rows()[i]) && model.indicator_of(row_at(i)) == nullptr) return true;
  }
  return std::ranges::any_of(model.columns(), no_integer) ||
         std::ranges::any_of(model.columns(), crossed);
}

/// For a minimisation, whose rows and bounds must be met as they stand.
SolveResult solve_exactly(Model model, const Solver& solver, const SolveOptions& options,
                          std::optional<double> big_m, const std::vector<double>& partial_start) {
  if (has_crossed_bounds(model)) return {.status = Status::Infeasible, .backing = Backing::Checked};
  NoticeList notices;
  const std::size_t columns = model.columns().size();
  const std::vector<double> obvious = obvious_point(model);
  const double obvious_objective = obvious.empty() ? kInfinity : model.objective(obvious);
  if (model.is_discrete()) model = fit_to_solver(std::move(model), solver, big_m, notices);
  std::vector<double> start = usable_start(model, partial_start, options.deadline, notices);
  if (options.log)
    options.log(fmt::format("svmip: {} on {} {}\n", solver.name, model.kind() == "QP" ? "a" : "an",
                            model.kind()));
  SolveResult result = solver.solve(model, start, options);
  if (start.empty() && result.status == Status::NoSolution &&
      result.stopped == Stopped::TimeLimit && solver.uses_clp)
    start = idle_point(model, solver, options.deadline.with_grace(0.3));
  if (!start.empty() && result.status == Status::NoSolution) {
    result.status = Status::Feasible;
    result.point = std::move(start);
  }
  const bool has_verdict = claims_verdict(result, options.gap);
  try {
    result = verify(model, std::move(result), options);
  } catch (const CheckError&) {
    if (model.columns().size() == columns) throw;
    throw CheckError(
        "{}'s solution fails its check under the big-M rows that stand in for sets and "
        "semi-continuous columns; tighten their bounds, or use `solver` scip",
        solver.name);
  }
  result = challenge(model, std::move(result), has_verdict, options);
  if (!is_proved(result.status) && obvious_objective < result.objective.value_or(kInfinity)) {
    result.point = obvious;
    result.objective = obvious_objective;
    result.bound = credible_bound(model, result, obvious_objective, options.gap, notices);
    result.status = status_of(obvious_objective, result.bound, options.gap);
  }
  result.notices.insert(result.notices.begin(), notices.begin(), notices.end());
  if (!result.point.empty()) result.point.resize(columns);
  return result;
}

/// A model with no exact point is solved with its rows and bounds moved out, by as small a part of
/// the tolerance as will do, so that its optimum gains next to nothing from that.
SolveResult solve_within_tolerance(const Model& model, const SolveOptions& options,
                                   const auto& solve) {
  SolveResult result = solve(model);
  if (result.status != Status::Infeasible && !result.only_nearly_feasible) return result;
  double needed = 0;
  for (int step = 0; options.feasibility > 0; ++step) {
    const double amount = options.feasibility / std::pow(100, step);
    Model loose = loosened(model, amount);
    if (loose == model) break;
    SolveResult next = solve(std::move(loose));
    if (needed > 0 && (next.status != result.status || next.only_nearly_feasible)) break;
    if (result.only_nearly_feasible && !has_point(next.status)) break;
    result = std::move(next);
    if (result.status == Status::Infeasible || result.status == Status::NoSolution) break;
    needed = amount;
    if (result.status != Status::Optimal || amount < kLeastGain) break;
  }
  if (needed > 0) {
    result.notices.push_back({"within-tolerance",
                              "the model holds only within `feasibility`, as rounded data often "
                              "does, so this is the answer "
                              "with each row and bound moved out by {:.2g}",
                              needed});
  }
  return result;
}

std::optional<double> times(double sign, std::optional<double> value) {
  return value ? std::optional(sign * *value + 0.0) : std::nullopt;
}

}  // namespace

SolveOptions with_sign(double sign, SolveOptions options) {
  if (!options.progress) return options;
  options.progress = [sign, show = options.progress](const Progress& now) {
    show({times(sign, now.objective), times(sign, now.bound), now.seconds_left});
  };
  return options;
}

SolveResult with_sign(double sign, SolveResult result) {
  for (double& multiplier : result.multipliers) multiplier = sign * multiplier + 0.0;
  result.objective = times(sign, result.objective);
  result.bound = times(sign, result.bound);
  return result;
}

void open_huge_bounds(Model& model) {
  const auto open = [](auto& item) {
    for (double* end : {&item.lower, &item.upper}) {
      if (std::abs(*end) >= kHugeBound) *end = std::copysign(kInfinity, *end);
    }
  };
  for (std::size_t j = 0; j < model.columns().size(); ++j) open(model.column(column_at(j)));
  for (std::size_t i = 0; i < model.rows().size(); ++i) open(model.row(row_at(i)));
}

SolveResult solve_model(Model model, const Solver& solver, const SolveOptions& options,
                        std::optional<double> big_m, const std::vector<double>& partial_start) {
  solver.capabilities.require(model.kind(), solver.name);
  const double sign = model.header().sense == Sense::Maximise ? -1 : 1;
  model.minimise();
  open_huge_bounds(model);
  if (solver.is_trusted() && propagate(model, options.feasibility))
    return {.status = Status::Infeasible, .backing = Backing::Checked};
  const SolveOptions inner = with_sign(sign, options);
  SolveResult result = solve_within_tolerance(model, inner, [&](Model each) {
    return solve_exactly(std::move(each), solver, inner, big_m, partial_start);
  });
  result.stopped = confirmed(result.stopped, result.status);
  if (result.stopped == Stopped::Precision && result.notices.empty()) {
    result.notices.push_back({"precision",
                              "the proof ran out of floating-point digits; rescale the model so "
                              "that its coefficients are nearer to 1"});
  }
  return with_sign(sign, std::move(result));
}

}  // namespace svmip
