#include "svmip/train/start.hpp"

#include <algorithm>

#include "svmip/cards/beam.hpp"
#include "svmip/heuristics/descent.hpp"
#include "svmip/heuristics/forward.hpp"
#include "svmip/heuristics/multistart.hpp"
#include "svmip/hinge/separability.hpp"
#include "svmip/problem/rounding.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/solvers/verify.hpp"
#include "svmip/train/coarse_rules.hpp"

namespace svmip {
namespace {

void start_capped(const Problem& problem, const SolveOptions& options, Effort effort,
                  const std::optional<Hint>& hint, Outcome& outcome) {
  const Problem fitted = as_fitted(problem);
  SolveOptions search = options;
  if (fitted.fixed_big_m() != problem.fixed_big_m() || problem.boxes_alpha()) search.progress = {};
  const std::unique_ptr<HingeFitter> fitter = make_fitter(fitted);
  Incumbent resumed;
  if (hint) {
    resumed = descend(fitted, *fitter, unit_margins(fitted, hint->rule), options.deadline);
    outcome.restart = Restart::Warm;
  }
  Incumbent found =
      find_good_rule(fitted, *fitter, search,
                     effort == Effort::Brief ? HeuristicEffort{20, 2e7} : HeuristicEffort{});
  if (resumed.objective < found.objective) found = std::move(resumed);
  outcome.best.offer(problem, problem.constant_rule());
  offer_within_big_m(problem, found, options.deadline, outcome.best);
}

/// Separability depends only on the functions that a kernel spans, which GSVM2's model states best.
bool are_inseparable(const Problem& hard, const Deadline& deadline) {
  if (hard.linear()) return !find_overlap(hard.data(), deadline).empty();
  Options options = hard.unconstrained().options();
  options.formulation = "gsvm2";
  const Problem spanned(hard.space().data, options);
  const Model model = SvmModel(spanned.in_stable_basis(deadline)).take_model();
  return solve_continuous(model, {}, {.deadline = deadline}).status == Status::Infeasible;
}

void fit_convex(const Problem& problem, const Deadline& deadline, const std::optional<Hint>& hint,
                Outcome& outcome) {
  const std::unique_ptr<HingeFitter> fitter = make_fitter(problem, Fits::One);
  const bool soft = problem.loss().has_slack;
  if (soft && hint && fitter->start_from(*hint)) outcome.restart = Restart::Warm;
  // Costs above twice a feasible objective are more than the multipliers can sum to.
  std::optional<Fit> fit =
      soft ? fitter->fit(problem.costs(), deadline)
           : fit_hard_margin(problem, *fitter, {1, 4 * outcome.best.objective}, deadline);
  if (!fit) return;
  outcome.best.take({fit->rule, problem.objective(fit->rule, fit->scores)});
  if (!gap_closed(outcome.best.objective, fit->bound, 0))
    outcome.best.take(stretched(problem, fit->rule));
  if (fit->bound > -kInfinity) outcome.bound = Bound(fit->bound, Proof::Checked);
  outcome.multipliers = std::move(fit->multipliers);
  outcome.iterations = fit->iterations;
}

}  // namespace

void offer_within_big_m(const Problem& problem, const Incumbent& found, const Deadline& deadline,
                        Incumbent& best) {
  if (!found.found()) return;
  const std::vector<double> margins = problem.margins(found.rule);
  const bool in_tail = 1 - std::ranges::min(margins) >
                       problem.fixed_big_m().value_or(kInfinity) * (1 - kSolverTolerance);
  if (!(in_tail && problem.boxes_alpha() && problem.linear())) best.offer(problem, found.rule);
  if (!problem.fixed_big_m() || gap_closed(best.objective, found.objective, 0)) return;
  const SvmModel svm(problem);
  const std::vector<double> point = polish(svm.model(), svm.encode(found.rule), deadline);
  if (!point.empty()) best.take(stretched(problem, svm.decode(point)));
}

Status separate(const Problem& hard, const Deadline& deadline, Incumbent& best) {
  if (are_inseparable(hard, deadline)) return Status::Infeasible;
  const SvmModel svm(hard.in_stable_basis(deadline));
  const auto find_rule = [&](const Model& model) {
    const SolveResult result = solve_continuous(model, {}, {.deadline = deadline});
    if (has_point(result.status)) best.take(stretched(hard, svm.decode(result.point)));
    return result.status;
  };
  Model rows = svm.model();
  rows.set_quadratic({});
  if (find_rule(rows) == Status::Infeasible) return Status::Infeasible;
  // Any rule will do, but one that was not kept short may be too long for doubles.
  if (!best.found() && hard.quadratic()) find_rule(svm.model());
  if (!best.found()) offer_coarse_rules(hard, {.deadline = deadline}, best);
  return best.found() ? Status::Optimal : Status::NoSolution;
}

Outcome find_start(const Problem& problem, const SolveOptions& options, Effort effort,
                   const std::optional<Hint>& hint) {
  if (hint && !problem.has_shape_of(hint->rule)) return find_start(problem, options, effort);
  if (problem.is_unbounded()) return Outcome::verdict(Status::Unbounded, Proof::Checked);
  const bool card = problem.options().points.has_value();
  const bool chooses = card || problem.has_budget();
  Outcome outcome{.solver = problem.loss().is_capped() || chooses ? "heuristic" : "direct"};
  if (chooses) {
    outcome.best = (card ? find_good_card : select_forward)(problem, options);
    if (hint) outcome.best.offer(problem, hint->rule);
  } else if (problem.loss().is_capped()) {
    start_capped(problem, options, effort, hint, outcome);
  } else if (problem.loss().forbids_misses()) {
    if (separate(problem, options.deadline, outcome.best) == Status::Infeasible) {
      if (!problem.admits_constant_rule())
        return Outcome::verdict(Status::Infeasible, Proof::Checked);
      outcome.best.offer(problem, problem.constant_rule());  // With r = 0.
    }
    if (has_direct_fitter(problem)) fit_convex(problem, options.deadline, hint, outcome);
  } else {
    outcome.best.offer(problem, problem.constant_rule());
    if (effort == Effort::Thorough || has_direct_fitter(problem))
      fit_convex(problem, options.deadline, hint, outcome);
  }
  outcome.status = outcome.best.found() ? Status::Feasible : Status::NoSolution;
  return outcome;
}

}  // namespace svmip
