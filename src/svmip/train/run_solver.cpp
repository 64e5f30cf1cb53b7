#include "svmip/train/run_solver.hpp"

#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/model/hazard.hpp"
#include "svmip/problem/constrained_region.hpp"
#include "svmip/spatial/tighten.hpp"
#include "svmip/train/take_answer.hpp"

namespace svmip {
namespace {

constexpr std::size_t kMostNonzerosOfASmallModel = 2000;

/// Tangents to a kernel's Q need its eigenvectors, and that step cannot be interrupted. This is
/// a cautious guess at how long it takes.
double factoring_seconds(const Problem& problem) {
  return problem.quadratic() && !problem.linear()
             ? 2 * std::pow(static_cast<double>(problem.size()) / 1000, 3)
             : 0;
}

Region region_for(const Problem& problem, const Solver& solver, const Incumbent& known,
                  const Deadline& deadline) {
  if (problem.constrained()) return constrained_region(SvmModel(problem), known.objective);
  if (!problem.loss().is_capped()) return open_region(problem);
  if (problem.needs_its_big_m() || (problem.fixed_big_m() && !solver.is_trusted()))
    return bound_coefficients(problem, known.objective);
  // A fixed M above the valid one changes no optimum, so a trusted solver gets the smaller.
  Region region = derive_region(problem, known.objective);
  const Deadline tightening = deadline.share(0.2).within(30);
  if (solver.uses_clp && factoring_seconds(problem) < tightening.remaining())
    tighten_by_lp(problem, known, region, tightening);
  return region;
}

SvmModel model_for(const Problem& problem, const Solver& solver, const Incumbent& known,
                   const Deadline& deadline) {
  double largest_big_m = kInfinity;
  if (solver.capabilities.indicators) largest_big_m = solver.capabilities.largest_big_m;
  SvmModel svm(problem, region_for(problem, solver, known, deadline), largest_big_m);
  if (!solver.capabilities.indicators) require_no_indicators(svm, known.objective);
  if (solver.uses_clp) return svm;
  return std::move(svm).for_other_solvers();
}

/// True if Clp on the dual, which is far smaller than the model, proves an optimum.
bool run_dual(const Problem& problem, const SolveOptions& options, Outcome& outcome) {
  std::optional<Fit> fit = make_dual_lp_fitter(problem)->fit(problem.costs(), options.deadline);
  if (!fit) return false;
  outcome.best.offer(problem, std::move(fit->rule));
  outcome.raise({fit->bound, Proof::Checked});
  return gap_closed(outcome.best.objective, fit->bound, 0);
}

}  // namespace

bool is_small_model(const Problem& problem) {
  return (problem.linear() ? problem.data().x.nonzeros() : problem.size() * problem.size()) <=
         kMostNonzerosOfASmallModel;
}

void run_solver(const Problem& problem, const Solver& solver, const SolveOptions& options,
                Outcome& outcome) {
  outcome.stopped = options.deadline.ending();
  if (outcome.stopped != Stopped::Proved) return;
  if (solver.uses_clp && factoring_seconds(problem) > options.deadline.remaining() + 0.5) {
    outcome.notices.push_back({"solver-not-started",
                               "{} was not started: factoring this kernel may take {:.0f} s, which "
                               "is past the time limit",
                               solver.name, factoring_seconds(problem)});
    outcome.stopped = Stopped::TimeLimit;
    return;
  }
  outcome.solver = solver.name;
  if (solver.uses_clp && problem.loss() == kHinge && suits_dual_lp(problem) &&
      !problem.constrained() && !is_small_model(problem) && run_dual(problem, options, outcome))
    return;
  const SvmModel svm = model_for(problem, solver, outcome.best, options.deadline);
  const SolveResult result = solver.solve(svm.model(), svm.start_from(outcome.best), options);
  try {
    take_answer(svm, result, Keep::Best, options, outcome);
  } catch (const CheckError& error) {
    if (!solver.is_trusted()) {
      if (!outcome.best.found()) throw;
      outcome.notices.push_back({"answer-refused",
                                 "{}'s answer failed its check, so this is svmip's own rule: {}",
                                 solver.name, error.message()});
    }
  }
  if (solver.is_trusted() && outcome.stopped == Stopped::Proved && !is_proved(outcome.status) &&
      !outcome.is_within(options.gap))
    finish_proof(svm, options, outcome);
}

}  // namespace svmip
