#include "svmip/train/solve_problem.hpp"

#include "svmip/search/forecast.hpp"
#include "svmip/search/improve.hpp"
#include "svmip/search/spatial.hpp"
#include "svmip/search/tighten.hpp"
#include "svmip/solve/in_process.hpp"
#include "svmip/solve/verify.hpp"
#include "svmip/train/absorb.hpp"
#include "svmip/train/constrained.hpp"
#include "svmip/train/explain.hpp"
#include "svmip/train/first_rule.hpp"

namespace svmip {
namespace {

/// Up to this many nonzeros Clp takes a moment, and is a second opinion on the direct method.
constexpr std::size_t kMostNonzerosForClp = 2000;

/// The spatial search finds better rules itself, so a short heuristic is enough for few features.
constexpr std::size_t kFewFeatures = 7;

bool spatial_applies(const Problem& problem) {
  return problem.loss().is_capped() && suits_search_space(problem);
}
bool direct_applies(const Problem& problem) {
  return !problem.loss().is_capped() && has_direct_fitter(problem);
}

void require_applicable(const Problem& problem, const Method& method) {
  if (problem.options().constraints.any() &&
      (method.kind == MethodKind::Spatial || method.kind == MethodKind::Direct))
    throw InputError(
        "--solver spatial and direct cannot honour added constraints; use --solver auto");
  if (method.kind == MethodKind::Model)
    method.solver.capabilities.require(problem.kind(), method.solver.name);
  if (method.kind == MethodKind::Spatial && !spatial_applies(problem)) {
    throw InputError(
        "--solver spatial takes the ramp loss under the linear kernel, except rsvm-rl, with up to "
        "{} features ({} for "
        "gsvm1-rl); use --solver auto",
        traits_of(Norm::Gsvm2).most_search_features, traits_of(Norm::Gsvm1).most_search_features);
  }
  if (method.kind == MethodKind::Direct && !direct_applies(problem)) {
    throw InputError(
        "--solver direct takes svm, lpsvm and linfsvm, and under the linear kernel gsvm2 with up "
        "to {} features or gsvm1 with up to {}; use --solver auto",
        traits_of(Norm::Gsvm2).most_search_features, traits_of(Norm::Gsvm1).most_search_features);
  }
}

/// Whether the problem has the same optimum with its fixed M, if any, as without.
bool big_m_is_harmless(const Problem& problem, const Incumbent& known) {
  return !problem.fixed_big_m() ||
         derive_region(problem, known.objective).largest_big_m() <= *problem.fixed_big_m();
}

void run_spatial(const Problem& problem, const Method& method, const SolveOptions& options,
                 Outcome& outcome) {
  const Problem free = problem.relaxed();
  Incumbent start;
  start.offer(free, outcome.best.rule);
  SpatialResult result = spatial_search(free, std::move(start), options, {method.memory});
  outcome.best.offer(problem, std::move(result.best.rule));
  outcome.bound = result.bound;
  outcome.nodes = result.nodes;
  outcome.stopped = result.stopped;
  outcome.solver = "spatial";
}

/// Tangents to a kernel's Q need its eigenvectors, and that step cannot be interrupted. This is
/// a cautious guess at how long it takes.
double factoring_seconds(const Problem& problem) {
  return problem.quadratic() && !problem.linear()
             ? 2 * std::pow(static_cast<double>(problem.size()) / 1000, 3)
             : 0;
}

SvmModel model_for(const Problem& problem, const Solver& solver, const Incumbent& known,
                   const Deadline& deadline) {
  const bool in_process = solver.program.empty();
  if (!problem.loss().is_capped()) return SvmModel(problem);
  if (problem.traits().chooses_margin || (problem.fixed_big_m() && !in_process)) {
    return {problem, bound_coefficients(problem, known.objective), Encoding::BigM};
  }
  // A fixed M above the valid one changes no optimum, so in-process the smaller is used.
  Region region = derive_region(problem, known.objective);
  const Deadline tightening = deadline.share(0.2).within(30);
  if (in_process && factoring_seconds(problem) < tightening.remaining())
    tighten_by_lp(problem, known, region, tightening);
  const bool indicators = solver.capabilities.indicators &&
                          region.largest_big_m() >= (in_process ? kUntrustedBigM : kSafeBigM) &&
                          region.largest_big_m() <= problem.fixed_big_m().value_or(kInfinity);
  return {problem, region, indicators ? Encoding::Indicator : Encoding::BigM};
}

/// True if Clp on the dual, which is far smaller than the model, proves an optimum.
bool run_dual(const Problem& problem, const SolveOptions& options, Outcome& outcome) {
  std::optional<Fit> fit = make_dual_lp_fitter(problem)->fit(problem.costs(), options.deadline);
  if (!fit) return false;
  outcome.best.offer(problem, std::move(fit->rule));
  outcome.bound = std::max(fit->bound, outcome.bound.value_or(-kInfinity));
  return gap_closed(outcome.best.objective, fit->bound, 0);
}

void run_model(const Problem& problem, const Solver& solver, const SolveOptions& options,
               Outcome& outcome) {
  outcome.solver = solver.name;
  outcome.stopped = options.deadline.ending();
  if (outcome.stopped != Stopped::Proved) return;
  if (solver.program.empty() && factoring_seconds(problem) > options.deadline.remaining() + 0.5) {
    outcome.notices.push_back(fmt::format(
        "{} was not started: factoring this kernel may take {:.0f} s, which is past the time limit",
        solver.name, factoring_seconds(problem)));
    if (problem.loss().is_capped()) outcome.solver = "heuristic";
    outcome.stopped = Stopped::TimeLimit;
    return;
  }
  if (solver.program.empty() && problem.loss() == kHinge && suits_dual_lp(problem) &&
      problem.data().x.nonzeros() > kMostNonzerosForClp && run_dual(problem, options, outcome))
    return;
  const SvmModel svm = model_for(problem, solver, outcome.best, options.deadline);
  const std::vector<double> start =
      outcome.best.found() ? svm.encode(outcome.best.rule) : std::vector<double>();
  const SolveResult result = solver.solve(svm.model(), start, options);
  outcome.stopped = result.stopped;
  Notices& notices = outcome.notices;
  notices.insert(notices.end(), result.notices.begin(), result.notices.end());
  if (result.status == Status::Infeasible || result.status == Status::Unbounded) {
    if (!outcome.best.found()) {
      outcome.status = result.status;
      return;
    }
    notices.push_back(false_verdict_notice(solver.name, result.status));
    return;
  }
  if (has_point(result.status)) {
    try {
      outcome.best.offer(problem, absorb(svm, result, options.deadline, notices).rule);
    } catch (const CheckError& error) {
      if (!outcome.best.found()) throw;
      notices.push_back(fmt::format("{}'s answer failed its check, so this is svmip's own rule: {}",
                                    solver.name, error.what()));
      return;
    }
  }
  if (!outcome.best.found()) return;
  if (const auto bound =
          credible_bound(svm.model(), result, outcome.best.objective, options.gap, notices)) {
    outcome.bound = std::max(*bound, outcome.bound.value_or(-kInfinity));
  }
}

/// Tries to prove a ramp-loss optimum in this process, and spends on the rule what time that proves
/// not to be worth. The trials scale with `heuristic_seconds`, which stands for the size of the
/// data.
void prove_ramp(const Problem& problem, const Method& method, const SolveOptions& options,
                double heuristic_seconds, Outcome& outcome) {
  const bool harmless = big_m_is_harmless(problem, outcome.best);
  double trial = 1.2 + heuristic_seconds / 2;
  if (!options.may_give_up) {
    trial = method.kind == MethodKind::Auto && harmless
                ? std::max(trial, options.deadline.remaining() / 10)
                : kInfinity;
  }
  const bool spatial = method.kind != MethodKind::Model && spatial_applies(problem) && harmless;
  if (spatial) {
    const double objective = outcome.best.objective;
    const bool by_examples = choose_strategy(problem, objective) == Strategy::Examples;
    const ProofWatch watch(problem, options, by_examples ? kHabitsOfExamples : kHabitsOfCells,
                           objective, trial);
    run_spatial(problem, method, watch.options(), outcome);
  }
  // A search that ends by itself with a gap has run out of digits, and the model may do better.
  if (!spatial ||
      (method.kind == MethodKind::Auto && outcome.stopped == Stopped::Proved &&
       status_of(outcome.best.objective, outcome.bound, options.gap) != Status::Optimal)) {
    const ProofWatch watch(problem, options, kHabitsOfCbc,
                           outcome.best.objective - outcome.bound.value_or(0), trial);
    run_model(problem, method.kind == MethodKind::Model ? method.solver : cbc_solver(),
              watch.options(), outcome);
  }
  if (outcome.stopped != Stopped::OutOfReach || !harmless) return;

  const double stall = options.may_give_up ? 0.3 * (1 + heuristic_seconds) : kInfinity;
  SolveOptions rest = options;
  rest.deadline = options.deadline.within(3 * stall);
  const Problem free = problem.relaxed();
  outcome.best.offer(problem,
                     improve_rule(free, outcome.best, rest, outcome.bound.value_or(0), stall).rule);
  outcome.stopped = options.deadline.cause().value_or(Stopped::OutOfReach);
}

void run_convex(const Problem& problem, const SolveOptions& options, Outcome& outcome) {
  const std::size_t nonzeros =
      problem.linear() ? problem.data().x.nonzeros() : problem.size() * problem.size();
  const bool proved =
      status_of(outcome.best.objective, outcome.bound, options.gap) == Status::Optimal;
  const bool too_large = !problem.linear() && problem.size() > kMostDenseModelExamples;
  outcome.solver = "direct";
  if (direct_applies(problem) &&
      ((proved && nonzeros > kMostNonzerosForClp) || too_large || options.deadline.reached()))
    return;
  run_model(problem, clp_solver(), options, outcome);
}

Outcome start(const Problem& problem, const Method& method, const SolveOptions& options,
              const std::optional<Hint>& hint) {
  const bool alone = method.kind == MethodKind::Heuristic || method.kind == MethodKind::Direct;
  SolveOptions first = options;
  if (!alone && problem.loss().is_capped()) first.deadline = options.deadline.share(0.6);
  const bool searched = method.kind != MethodKind::Model && !alone && spatial_applies(problem) &&
                        !problem.fixed_big_m() && problem.data().features() <= kFewFeatures;
  return first_rule(problem, first,
                    alone      ? Effort::Thorough
                    : searched ? Effort::Brief
                               : Effort::Cheap,
                    hint);
}

}  // namespace

Outcome solve_problem(const Problem& problem, const Method& method, const SolveOptions& options,
                      const std::optional<Hint>& hint) {
  require_applicable(problem, method);
  if (problem.options().constraints.any()) {
    // The answer without the constraints is a start and a bound, and may obey them as it is.
    const Problem free = problem.unconstrained();
    const bool quick = spatial_applies(free) || !free.loss().is_capped();
    const Method first{
        method.kind == MethodKind::Auto && quick ? MethodKind::Auto : MethodKind::Heuristic,
        {},
        method.memory};
    SolveOptions brief = options;
    brief.deadline = options.deadline.share(0.3);
    brief.progress = {};
    return solve_constrained(problem, solve_problem(free, first, brief), method, options);
  }
  if (method.kind == MethodKind::Model ||
      (method.kind == MethodKind::Auto && !direct_applies(problem)))
    require_model_fits(problem);
  const Stopwatch clock;
  Outcome outcome = start(problem, method, options, hint);
  if (outcome.status == Status::Infeasible || outcome.status == Status::Unbounded) {
    outcome.solver = method.kind == MethodKind::Model ? method.solver.name : "clp";
    return outcome;
  }
  switch (method.kind) {
    case MethodKind::Auto:
      problem.loss().is_capped() ? prove_ramp(problem, method, options, clock.seconds(), outcome)
                                 : run_convex(problem, options, outcome);
      break;
    case MethodKind::Spatial:
      if (!big_m_is_harmless(problem, outcome.best)) {
        throw InputError(
            "--solver spatial cannot honour a fixed M that may cut rules off; leave out --big-m, "
            "or use --solver cbc");
      }
      prove_ramp(problem, method, options, clock.seconds(), outcome);
      break;
    case MethodKind::Direct:
      outcome.solver = "direct";
      break;
    case MethodKind::Heuristic:
      outcome.solver = "heuristic";
      outcome.stopped = std::max(outcome.stopped, Stopped::Heuristic);
      outcome.bound.reset();
      break;
    case MethodKind::Model:
      outcome.bound.reset();  // The answer is this solver's to prove.
      problem.loss().is_capped() && method.solver.program.empty()
          ? prove_ramp(problem, method, options, clock.seconds(), outcome)
          : run_model(problem, method.solver, options, outcome);
      break;
  }
  if (outcome.bound && !problem.traits().chooses_margin)
    outcome.bound = std::max(*outcome.bound, 0.0);
  conclude(options, outcome);
  return outcome;
}

}  // namespace svmip
