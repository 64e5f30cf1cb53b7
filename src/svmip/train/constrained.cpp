#include "svmip/train/constrained.hpp"

#include <set>

#include "svmip/fit/hinge_fitter.hpp"
#include "svmip/model/hazard.hpp"
#include "svmip/solve/in_process.hpp"
#include "svmip/solve/verify.hpp"
#include "svmip/train/explain.hpp"

namespace svmip {
namespace {

constexpr double kMostSecondsForAStep = 5;

/// Takes a solver's point if, once its integers are whole, it is feasible and better.
bool offer(const ConstrainedModel& model, const SolveResult& result, const Deadline& deadline,
           KnownPoint& known) {
  const Model& exact = model.exact();
  if (!has_point(result.status)) return false;
  std::vector<double> point =
      exact.integers() > 0 ? polish(exact, result.point, deadline) : std::vector<double>();
  if (point.empty()) point = round_integers(exact, result.point);
  model.recentre(point);
  KnownPoint checked =
      check_as_rule(model.generated(), exact, std::move(point), Formulated::Intact, deadline);
  if (!(checked.objective < known.objective - 1e-10 * std::abs(checked.objective))) return false;
  model.recentre(checked.values);
  known = std::move(checked);
  return true;
}

void fix(Column& column, double value) { column.lower = column.upper = value; }

bool allows(const Column& column, double value) {
  return value >= column.lower - 1e-9 && value <= column.upper + 1e-9;
}

/// The rule's own point, with the best values for the user's columns.
SolveResult complete(const ConstrainedModel& model, const Coefficients& rule,
                     const Deadline& deadline) {
  const std::vector<double> values = model.generated().encode(rule);
  Model rest = model.exact();
  rest.set_quadratic({});
  for (std::size_t j = 0; j < values.size(); ++j) {
    if (!allows(rest.columns()[j], values[j])) return {};
    fix(rest.column(column_at(j)), values[j]);
  }
  if (values.size() == rest.columns().size()) return {Status::Feasible, values};
  return solve_model(std::move(rest), cbc_solver(), {.deadline = deadline});
}

/// The examples to give up next: those that have reached the cap, and the worst of them if their
/// number is limited. One that is held at the cap costs no more as an outlier, and frees the rule.
std::vector<bool> outliers_of(const Problem& problem, const Coefficients& rule) {
  const std::vector<double> margins = problem.margins(rule);
  std::vector<std::size_t> worst;
  for (std::size_t i = 0; i < margins.size(); ++i) {
    if (problem.loss().reaches_cap(rule.r - margins[i])) worst.push_back(i);
  }
  std::ranges::stable_sort(worst, {}, [&](std::size_t i) { return margins[i]; });
  worst.resize(
      std::min(worst.size(), problem.options().constraints.max_outliers.value_or(worst.size())));
  std::vector<bool> outliers(margins.size());
  for (const std::size_t i : worst) outliers[i] = true;
  return outliers;
}

SolveResult solve_with_outliers(const ConstrainedModel& model, const std::vector<bool>& outliers,
                                double objective, const Deadline& deadline) {
  Model fixed = model.confined(objective, kUntrustedBigM);
  for (std::size_t i = 0; i < outliers.size(); ++i) {
    Column& z = fixed.column(model.generated().outlier(i));
    if (allows(z, outliers[i] ? 1 : 0)) fix(z, outliers[i] ? 1 : 0);
  }
  return solve_any(fixed, {}, {.deadline = deadline.share(0.5).within(kMostSecondsForAStep)});
}

void run_solver(const ConstrainedModel& model, const Solver& solver, const SolveOptions& options,
                KnownPoint& known, Outcome& outcome) {
  outcome.solver = solver.name;
  if (options.deadline.reached()) return;
  const Model confined =
      solver.capabilities.indicators
          ? model.confined(known.objective, solver.program.empty() ? kUntrustedBigM : kSafeBigM)
          : model.lowered(known.objective);
  const bool starts = has_point(known.status) && find_violations(confined, known.values).empty();
  const SolveResult result =
      solver.solve(confined, starts ? known.values : std::vector<double>(), options);
  outcome.stopped = result.stopped;
  outcome.notices.insert(outcome.notices.end(), result.notices.begin(), result.notices.end());
  if (result.status == Status::Infeasible || result.status == Status::Unbounded) {
    if (result.status == Status::Infeasible ? !has_point(known.status) : !has_cost_floor(confined))
      known = {result.status};
    else
      outcome.notices.push_back(false_verdict_notice(solver.name, result.status));
    return;
  }
  offer(model, result, options.deadline, known);
  if (!has_point(known.status)) return;
  if (const auto bound =
          credible_bound(confined, result, known.objective, options.gap, outcome.notices))
    outcome.bound = std::max(*bound, outcome.bound.value_or(-kInfinity));
}

}  // namespace

KnownPoint find_feasible_point(const ConstrainedModel& model, const Incumbent& free,
                               const Deadline& deadline) {
  const Problem& problem = model.generated().problem();
  const Deadline completing = deadline.share(0.5).with_grace(0.2);
  KnownPoint known;
  if (free.found()) offer(model, complete(model, free.rule, completing), deadline, known);
  if (!problem.loss().forbids_misses() && !has_point(known.status))
    offer(model, complete(model, problem.constant_rule(), completing), deadline, known);
  if (has_point(known.status)) return known;

  Model anything = model.exact();
  anything.set_quadratic({});
  for (std::size_t j = 0; j < anything.columns().size(); ++j)
    anything.column(column_at(j)).cost = 0;
  const SolveResult result = solve_any(anything, {}, {.deadline = deadline});
  if (result.status == Status::Infeasible) return {result.status};
  offer(model, result, deadline, known);
  return known;
}

KnownPoint find_good_point(const ConstrainedModel& model, const Incumbent& free,
                           const Deadline& deadline) {
  const Problem& problem = model.generated().problem();
  KnownPoint known = find_feasible_point(model, free, deadline);
  const auto settled = [&] {
    return known.status == Status::Infeasible || deadline.reached() ||
           (free.found() &&
            gap_closed(known.objective, free.objective + model.least_added_cost(), 0));
  };
  std::set<std::vector<bool>> tried;
  const auto descend = [&](std::vector<bool> outliers) {
    while (!settled() && tried.insert(outliers).second) {
      const SolveResult result = solve_with_outliers(model, outliers, known.objective, deadline);
      if (!offer(model, result, deadline, known) || outliers.empty()) return;
      outliers = outliers_of(problem, model.generated().decode(known.values));
    }
  };
  if (!problem.loss().is_capped()) {
    descend({});
    return known;
  }
  if (free.found()) descend(outliers_of(problem, free.rule));
  if (!settled()) {
    if (const std::optional<Fit> hinge =
            make_fitter(problem.relaxed())->fit(problem.costs(), deadline))
      descend(outliers_of(problem, hinge->rule));
  }
  descend(std::vector(problem.size(), false));
  return known;
}

Outcome solve_constrained(const Problem& problem, const Outcome& free, const Method& method,
                          const SolveOptions& options) {
  const ConstrainedModel model(problem);
  const bool integer = model.exact().integers() > 0;
  const bool heuristic = method.kind == MethodKind::Heuristic;
  const Solver solver = method.kind == MethodKind::Model ? method.solver
                        : integer                        ? cbc_solver()
                                                         : clp_solver();
  solver.capabilities.require(model.exact().kind(), solver.name);
  Outcome outcome{.solver = heuristic ? "heuristic" : free.solver};
  KnownPoint known{free.status};
  if (free.status != Status::Infeasible) {
    known = integer || heuristic
                ? find_good_point(model, free.best, options.deadline.share(heuristic ? 1 : 0.5))
                : find_feasible_point(model, free.best, options.deadline);
  }

  outcome.stopped =
      options.deadline.cause().value_or(heuristic ? Stopped::Heuristic : Stopped::Proved);

  // Constraints only raise the optimum, so a bound without them holds with them.
  if (method.kind == MethodKind::Auto && free.bound && model.least_added_cost() > -kInfinity)
    outcome.bound = *free.bound + model.least_added_cost();
  if (!heuristic && known.status != Status::Infeasible &&
      status_of(known.objective, outcome.bound, options.gap) != Status::Optimal)
    run_solver(model, solver, options, known, outcome);

  outcome.status = known.status;
  if (has_point(known.status)) {
    take_point(model.generated(), model.exact(), known, outcome);
  } else {
    outcome.bound.reset();
  }
  conclude(options, outcome);
  return outcome;
}

}  // namespace svmip
