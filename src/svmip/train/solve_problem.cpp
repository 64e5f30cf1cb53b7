#include "svmip/train/solve_problem.hpp"

#include <algorithm>

#include "svmip/heuristics/annealing.hpp"
#include "svmip/heuristics/improve.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/hinge/rule_space.hpp"
#include "svmip/problem/constrained_region.hpp"
#include "svmip/problem/subsets.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/solvers/verify.hpp"
#include "svmip/spatial/subset_search.hpp"
#include "svmip/train/constrained_start.hpp"
#include "svmip/train/run_solver.hpp"
#include "svmip/train/start.hpp"
#include "svmip/tree/forecast.hpp"

namespace svmip {
namespace {

/// The spatial search finds better rules itself, so a short heuristic is enough for few features,
/// and wherever it anneals.
constexpr std::size_t kFewFeatures = 7;
constexpr std::size_t kMostNonzerosForAMoment = 1'000'000;

/// One call of solve_problem, once it has its start.
struct Task {
  const Problem& problem;
  const Method& method;
  const SolveOptions& options;
  /// Whether the problem has the same optimum with its fixed M, if any, as without.
  bool harmless_big_m;
  /// How long the start took. The trials scale with it, since it stands for the size of the data.
  double start_seconds;

  [[nodiscard]] bool automatic() const { return method.kind == MethodKind::Auto; }
  /// How long a proof runs before it may be given up.
  [[nodiscard]] double trial() const {
    const bool budget = problem.has_budget();
    if (!(problem.loss().is_capped() || budget) || !starts_without_model(problem)) return kInfinity;
    const double seconds = 1.2 + start_seconds / 2;
    if (options.may_give_up) return seconds;
    if (!automatic() || !harmless_big_m || budget) return kInfinity;
    return std::max(seconds, options.deadline.remaining() / 10);
  }
};

/// Without its budgets, a capped loss gives a bound and perhaps the answer. With few features in
/// each subset that search is far harder than theirs, and gets only a moment.
void solve_without_budgets(const Task& task, Outcome& outcome) {
  const Problem& problem = task.problem;
  const Problem free = problem.without_budgets();
  if (!suits_spatial_search(free) || problem.data().x.nonzeros() > kMostNonzerosForAMoment) return;
  SolveOptions brief = task.options;
  brief.deadline = brief.deadline.share(0.25);
  if (Subsets(problem).most_features() < kFewFeatures) brief.deadline = brief.deadline.within(0.2);
  brief.progress = {};
  brief.may_give_up = true;
  const Outcome found = solve_problem(free, {MethodKind::Spatial, {}, task.method.memory}, brief);
  if (found.best.found()) outcome.best.offer(problem, found.best.rule);
  outcome.bound = found.bound;
}

void run_subsets(const Task& task, Outcome& outcome) {
  if (!outcome.best.found()) return;
  solve_without_budgets(task, outcome);
  const ProofWatch watch(task.problem, task.options, kConvergenceOfSubsets, outcome.best.objective,
                         task.trial());
  SearchResult result = subset_search(task.problem, outcome.best, outcome.lower_bound().value_or(0),
                                      watch.options(), task.method.memory);
  outcome.best = std::move(result.best);
  outcome.bound = Bound(result.bound, outcome.bound ? outcome.proof() : Proof::Checked);
  outcome.nodes = result.nodes;
  outcome.stopped = result.stopped;
  outcome.solver = task.problem.loss().is_capped() ? "spatial" : "direct";
}

void run_direct(const Task& task, Outcome& outcome) {
  if (task.problem.has_budget()) run_subsets(task, outcome);  // Else the start is all.
}

void run_spatial(const Task& task, Outcome& outcome) {
  if (task.problem.has_budget()) return run_subsets(task, outcome);
  if (!outcome.best.found()) return;
  if (!task.harmless_big_m) {
    if (task.automatic()) return;
    throw InputError(
        "`solver` spatial cannot honour a fixed M that may cut rules off; leave out `big_m`, "
        "or use `solver` cbc");
  }
  const Problem free = task.problem.without_big_m();
  Incumbent start;
  start.offer(free, outcome.best.rule);
  SpatialSearch search(free, start, {task.method.memory});
  const ProofWatch watch(free, task.options, search.strategy().convergence, start.objective,
                         task.trial());
  SearchResult result = search.run(watch.options());
  outcome.best.offer(task.problem, std::move(result.best.rule));
  outcome.bound = Bound(result.bound, Proof::Checked);
  outcome.nodes = result.nodes;
  outcome.stopped = result.stopped;
  outcome.solver = "spatial";
}

void run_model(const Task& task, Outcome& outcome) {
  const Solver solver = !task.automatic()            ? task.method.solver
                        : has_integers(task.problem) ? cbc_solver()
                                                     : clp_solver();
  if (!task.automatic()) outcome.bound.reset();  // The answer is this solver's to prove.
  const ProofWatch watch(task.problem, task.options, {0.4, 12},
                         outcome.best.objective - outcome.lower_bound().value_or(0),
                         solver.reports_progress ? task.trial() : kInfinity);
  run_solver(task.problem, solver, watch.options(), outcome);
}

void drop_the_proof(const Task& /*task*/, Outcome& outcome) {
  outcome.solver = "heuristic";
  outcome.stopped = std::max(outcome.stopped, Stopped::Heuristic);
  outcome.bound.reset();
}

bool spatial_applies(const Problem& problem) {
  return suits_spatial_search(problem) ||
         (problem.loss().is_capped() && suits_subset_search(problem));
}

bool direct_applies(const Problem& problem) {
  return !problem.loss().is_capped() &&
         (problem.constrained() ? starts_without_model(problem) : has_direct_fitter(problem));
}

bool model_applies(const Problem& problem) {
  return problem.linear() || problem.size() <= kMostDenseModelExamples;
}

struct Step {
  MethodKind kind;
  bool (*applies)(const Problem&);
  void (*run)(const Task&, Outcome&);
  bool in_auto;
};

/// `auto` goes down this list until the answer is proved or the solve is stopped. A search that
/// ends by itself with a gap has run out of digits, and then the model may do better.
constexpr std::array<Step, 4> kSteps{{
    {MethodKind::Direct, direct_applies, run_direct, true},
    {MethodKind::Spatial, spatial_applies, run_spatial, true},
    {MethodKind::Model, model_applies, run_model, true},
    {MethodKind::Heuristic, [](const Problem&) { return true; }, drop_the_proof, false},
}};

bool is_chosen(const Step& step, const Problem& problem, const Method& method) {
  return (method.kind == MethodKind::Auto ? step.in_auto : step.kind == method.kind) &&
         step.applies(problem);
}

void require_applicable(const Problem& problem, const Method& method) {
  if (method.kind == MethodKind::Model) {
    method.solver.capabilities.require(
        problem.constrained() ? SvmModel(problem).model().kind() : problem.kind(),
        method.solver.name);
  }
  if (std::ranges::any_of(kSteps,
                          [&](const Step& step) { return is_chosen(step, problem, method); }))
    return;
  if (method.kind == MethodKind::Model || method.kind == MethodKind::Auto)
    require_model_fits(problem);
  const MethodInfo& info = find_named(methods(), name_of(method), "solver");
  throw InputError("`solver` {} takes {}; use `solver` auto", info.name, info.supports);
}

/// The answer without the constraints is a start and a bound, and may obey them as it is.
Outcome start_under_constraints(const Problem& problem, const Method& method,
                                const SolveOptions& options) {
  const Problem relaxation = problem.unconstrained();
  const bool quick = method.kind == MethodKind::Auto &&
                     (spatial_applies(relaxation) || !relaxation.loss().is_capped());
  SolveOptions brief = options;
  brief.deadline = options.deadline.share(0.3);
  brief.progress = {};
  const Outcome free = solve_problem(
      relaxation, {quick ? MethodKind::Auto : MethodKind::Heuristic, {}, method.memory}, brief);
  if (free.status == Status::Infeasible) return Outcome::verdict(free.status, free.proof());
  const bool alone = method.kind == MethodKind::Heuristic;
  const bool good = alone || has_integers(problem);
  Outcome outcome =
      find_constrained_start(problem, free.best, good ? StartGoal::Good : StartGoal::Feasible,
                             {.deadline = options.deadline.share(good && !alone ? 0.5 : 1),
                              .threads = options.threads,
                              .seed = options.seed});
  outcome.solver = free.solver;
  const double added = least_added_cost(SvmModel(problem));
  if (free.bound && added > -kInfinity && !is_proved(outcome.status)) {
    outcome.bound = Bound(free.bound->value + added, free.proof());
  }
  return outcome;
}

Outcome start_directly(const Problem& problem, const Method& method, const SolveOptions& options,
                       const std::optional<Hint>& hint) {
  if (method.kind == MethodKind::Heuristic || method.kind == MethodKind::Direct)
    return find_start(problem, options,
                      method.brief && problem.loss().is_capped() ? Effort::Brief : Effort::Thorough,
                      hint);
  SolveOptions first = options;
  if (has_integers(problem)) first.deadline = options.deadline.share(0.6);
  const bool searched = method.kind != MethodKind::Model && spatial_applies(problem) &&
                        !problem.fixed_big_m() &&
                        (problem.data().features() <= kFewFeatures || suits_annealing(problem));
  return find_start(problem, first, searched ? Effort::Brief : Effort::Cheap, hint);
}

Outcome start(const Problem& problem, const Method& method, const SolveOptions& options,
              const std::optional<Hint>& hint) {
  if (starts_without_model(problem)) {
    Outcome outcome = start_directly(problem, method, options, hint);
    if (outcome.best.found() || !problem.constrained()) return outcome;
  }
  return start_under_constraints(problem, method, options);
}

/// On a small convex problem, Clp is a second opinion even on a proof by the direct method.
bool needs_no_more(const Task& task, const Outcome& outcome) {
  return task.automatic() && outcome.is_within(task.options.gap) &&
         !(direct_applies(task.problem) && !has_integers(task.problem) &&
           is_small_model(task.problem));
}

/// Spends on the rule the time that a hopeless proof has left.
void improve(const Task& task, Outcome& outcome) {
  const SolveOptions& options = task.options;
  const double stall = options.may_give_up ? 0.3 * (1 + task.start_seconds) : kInfinity;
  SolveOptions rest = options;
  rest.deadline = options.deadline.within(3 * stall);
  Incumbent better = improve_rule(task.problem.without_big_m(), outcome.best, rest,
                                  outcome.lower_bound().value_or(0), stall);
  outcome.best.offer(task.problem, std::move(better.rule));
  outcome.stopped = options.deadline.cause().value_or(Stopped::OutOfReach);
}

}  // namespace

Outcome solve_problem(const Problem& problem, const Method& method, const SolveOptions& options,
                      const std::optional<Hint>& hint) {
  require_applicable(problem, method);
  const Stopwatch clock;
  Outcome outcome = start(problem, method, options, hint);
  if (is_proved(outcome.status)) {
    outcome.solver = method.kind == MethodKind::Model ? method.solver.name : "clp";
    return outcome;
  }
  const bool harmless =
      !problem.fixed_big_m() ||
      (!problem.constrained() &&
       derive_region(problem, outcome.best.objective).largest_big_m() <= *problem.fixed_big_m());
  const Task task{problem, method, options, harmless, clock.seconds()};
  outcome.stopped = options.deadline.ending();
  for (const Step& step : kSteps) {
    if (!is_chosen(step, problem, method)) continue;
    if (needs_no_more(task, outcome)) break;
    step.run(task, outcome);
    if (outcome.stopped != Stopped::Proved) break;
  }
  if (outcome.stopped == Stopped::OutOfReach && harmless && outcome.best.found() &&
      !problem.has_budget())
    improve(task, outcome);
  conclude(problem, options.gap, outcome);
  return outcome;
}

}  // namespace svmip
