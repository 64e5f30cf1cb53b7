#include "svmip/train/stages.hpp"

#include "svmip/cards/beam.hpp"
#include "svmip/heuristics/descent.hpp"
#include "svmip/heuristics/improve.hpp"
#include "svmip/problem/constrained_region.hpp"
#include "svmip/spatial/searches.hpp"
#include "svmip/spatial/spatial.hpp"
#include "svmip/train/run_solver.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip::stages {
namespace {

constexpr Convergence kConvergenceOfCbc{0.4, 12};

/// A search with at least that many seconds keeps this share of them for sampling what is left.
constexpr double kShortestTimeToEstimate = 8;
constexpr double kShareToEstimate = 0.02;

/// The share of the gap that is kept for the rounding of a kernel's coordinates.
constexpr double kGapForCoordinates = 0.05;

/// Whether the heuristic can reach the optimum: it obeys the fixed M, or that cuts nothing off.
bool big_m_is_no_obstacle(const Task& task) {
  const Problem& problem = task.problem;
  return as_fitted(problem).fixed_big_m() == problem.fixed_big_m() ||
         (!problem.constrained() &&
          derive_region(problem, task.outcome.best.objective).largest_big_m() <=
              problem.fixed_big_m());
}

/// How long a proof runs before it may be given up.
double trial_seconds(const Task& task, const SolveOptions& options) {
  const bool budget = task.problem.has_budget();
  const bool card = task.problem.options().points.has_value();
  if (task.method.checkpoint) return kInfinity;
  if (!(task.problem.loss().is_capped() || budget || card) || !starts_without_model(task.problem))
    return kInfinity;
  const double seconds = 1.2 + task.start_seconds / 2;
  if (options.may_give_up) return seconds;
  if (task.method.kind != MethodKind::Auto || (!card && (budget || !big_m_is_no_obstacle(task))))
    return kInfinity;
  return std::max(seconds, options.deadline.remaining() / 10);
}

void take_search(const SearchResult& result, const SolveOptions& options, Task& task) {
  Outcome& outcome = task.outcome;
  offer_within_big_m(task.problem, result.best, options.deadline, outcome.best);
  outcome.raise({result.bound, Proof::Checked});
  outcome.nodes = result.nodes;
  outcome.stopped = result.stopped;
  outcome.solver = task.problem.loss().is_capped() ? "spatial" : "direct";
}

void watch_search(Search& search, Task& task, SolveOptions options) {
  const Stopwatch clock;
  const Deadline end = options.deadline;
  const bool estimates = task.method.estimates && end.remaining() >= kShortestTimeToEstimate;
  const auto sampling = [](double seconds) {
    return std::clamp(kShareToEstimate * seconds, 0.5, 60.0);
  };
  if (estimates) options.deadline = end.within(end.remaining() - sampling(end.remaining()));
  const ProofWatch watch(task.problem, options, search.convergence(), task.outcome.best.objective,
                         trial_seconds(task, options));
  SearchResult result = search.run(watch.options());
  if (estimates &&
      (result.stopped == Stopped::OutOfReach || result.stopped == Stopped::TimeLimit)) {
    options.deadline = end.within(sampling(clock.seconds()));
    options.progress = {};
    if (const std::optional<double> seconds = search.seconds_to_close(options))
      task.outcome.core_hours = *seconds / 3600;
    result.best = search.best().get();
  }
  take_search(result, options, task);
}

}  // namespace

void first_rule(Effort effort, Task& task, const SolveOptions& options) {
  if (const std::optional<Checkpoint>& kept = task.method.checkpoint) {
    task.outcome.best = kept->saved_rule(task.problem);
    if (task.outcome.best.found()) return;
  }
  task.outcome = find_start(task.problem, options, effort, task.hint);
}

void without_constraints(Task& task, SolveOptions options, const Problem& easier,
                         const Plan& inner) {
  options.progress = {};
  task.unconstrained = run_plan(easier, inner, options);
}

void constrained_start(StartGoal goal, Task& task, const SolveOptions& options) {
  const Outcome& free = task.unconstrained;
  Outcome& outcome = task.outcome;
  if (free.status == Status::Infeasible) {
    outcome = Outcome::verdict(free.status, free.proof());
    return;
  }
  outcome = find_constrained_start(
      task.problem, free.best, goal,
      {.deadline = options.deadline, .threads = options.threads, .seed = options.seed});
  if (is_proved(outcome.status)) return;
  outcome.solver = free.solver;

  const double added = least_added_cost(SvmModel(task.problem));
  if (free.bound && added > -kInfinity)
    outcome.bound = Bound(free.bound->value + added, free.proof());
}

void without_budgets(Task& task, SolveOptions options, const Problem& easier, const Plan& inner) {
  if (!task.outcome.best.found()) return;
  options.progress = {};
  options.may_give_up = true;
  const Outcome free = run_plan(easier, inner, options);
  if (free.best.found()) task.outcome.best.offer(task.problem, free.best.rule);
  if (free.bound) task.outcome.raise(*free.bound);
}

void in_coordinates(const Lifted& lifted, const Plan& inner, Task& task, SolveOptions options) {
  const Problem& problem = task.problem;
  std::optional<Hint> hint;
  if (task.hint && problem.has_shape_of(task.hint->rule)) hint = {lifted.lift(task.hint->rule)};
  options.gap *= 1 - kGapForCoordinates;
  Outcome& outcome = task.outcome = run_plan(lifted.linear(), inner, options, hint);
  const Incumbent found = std::exchange(outcome.best, {});
  outcome.best.offer(problem, problem.constant_rule());
  if (outcome.bound) outcome.bound->value = lifted.lower_bound(outcome.bound->value);
  if (found.found()) offer_lowered(lifted, problem, found, options.deadline, outcome.best);
  // The kernel's own stages decide what the rule and the bound now prove.
  outcome.status = Status::Feasible;
}

void search(Task& task, const SolveOptions& options) {
  const Problem& problem = task.problem;
  Outcome& outcome = task.outcome;
  if (!outcome.best.found()) return;
  // A search of subsets builds on this bound, and its own counts as checked.
  const double bound = outcome.proof() == Proof::Checked ? outcome.lower_bound().value_or(0) : 0;
  const auto make = [&](std::string_view coordinates) {
    return make_search(problem, outcome.best, task.method.memory, bound, coordinates);
  };
  if (const std::optional<Checkpoint>& kept = task.method.checkpoint)
    return take_search(kept->search(problem, make, options, outcome.notices), options, task);
  // With many classes, merely setting up each pair's search would pass the time limit.
  if (options.deadline.reached())
    return take_search({.best = outcome.best, .stopped = options.deadline.ending()}, options, task);
  const std::unique_ptr<Search> chosen = make({});
  watch_search(*chosen, task, options);
  // A search that ends by itself with a gap has run out of digits, and that in (w, b) has the most.
  if (outcome.stopped == Stopped::Proved && !outcome.is_within(options.gap) &&
      suits_spatial_search(problem) &&
      from_bytes<SearchKind>(chosen->coordinates()) == SearchKind::Gram) {
    SpatialSearch exact(problem, outcome.best, {task.method.memory});
    watch_search(exact, task, options);
  }
}

void solve_as_model(const Solver& solver, Task& task, const SolveOptions& options) {
  Outcome& outcome = task.outcome;
  const ProofWatch watch(task.problem, options, kConvergenceOfCbc,
                         outcome.best.objective - outcome.lower_bound().value_or(0),
                         solver.reports_progress ? trial_seconds(task, options) : kInfinity);
  run_solver(task.problem, solver, watch.options(), outcome);
  if (task.method.checkpoint) task.method.checkpoint->improve_rule(task.problem, outcome.best);
}

void improve(Task& task, const SolveOptions& options) {
  Outcome& outcome = task.outcome;
  if (!outcome.best.found() || !big_m_is_no_obstacle(task)) return;
  const double stall = options.may_give_up ? 0.3 * (1 + task.start_seconds) : kInfinity;
  SolveOptions rest = options;
  rest.deadline = options.deadline.within(3 * stall);
  const Incumbent better = improve_rule(as_fitted(task.problem), outcome.best, rest,
                                        outcome.lower_bound().value_or(0), stall);
  offer_within_big_m(task.problem, better, options.deadline, outcome.best);
  outcome.stopped = options.deadline.cause().value_or(Stopped::OutOfReach);
}

void widen_beam(Task& task, const SolveOptions& options) {
  Outcome& outcome = task.outcome;
  SolveOptions rest = options;
  if (options.may_give_up) rest.deadline = options.deadline.within(2 + 10 * task.start_seconds);
  outcome.best = improve_card(task.problem, outcome.best, rest, outcome.lower_bound().value_or(0));
  outcome.stopped = options.deadline.cause().value_or(Stopped::OutOfReach);
}

}  // namespace svmip::stages
