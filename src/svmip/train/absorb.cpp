#include "svmip/train/absorb.hpp"

#include "svmip/fit/hinge_fitter.hpp"
#include "svmip/solve/verify.hpp"

namespace svmip {
namespace {

/// Polishing may move the objective this much and still be the same solution, more exactly.
constexpr double kSameSolution = 1e-3;

/// The best rule with the outliers of `point`.
Incumbent refit(const SvmModel& svm, std::span<const double> point, const Deadline& deadline) {
  const Problem& problem = svm.problem();
  Incumbent best;
  if (!problem.loss().forbids_misses() && !problem.fixed_big_m() && has_direct_fitter(problem)) {
    std::vector<double> costs = problem.costs();
    for (std::size_t i = 0; i < costs.size() && problem.loss().is_capped(); ++i) {
      if (point[index(svm.outlier(i))] > 0.5) costs[i] = 0;
    }
    if (auto fit = make_fitter(problem)->fit(costs, deadline.with_grace(0.2)))
      best.offer(problem, std::move(fit->rule));
  } else if (const std::vector<double> polished = polish(svm.model(), point, deadline);
             !polished.empty()) {
    best.offer(problem, svm.decode(polished));
  }
  return best;
}

}  // namespace

Incumbent absorb(const SvmModel& svm, const SolveResult& result, const Deadline& deadline,
                 Notices& notices) {
  const Problem& problem = svm.problem();
  require_valid(svm.model(), result);
  const Coefficients received = svm.decode(result.point);
  Incumbent best;
  best.offer(problem, received);
  const bool leaked = report_leaks(svm.model(), result, notices);
  const bool costs_more = !gap_closed(best.objective, svm.model().objective(result.point), 0);
  if (leaked || costs_more || problem.quadratic() || result.precision.digits < 12) {
    Incumbent polished = refit(svm, result.point, deadline);
    const double change = best.objective - polished.objective;
    if (polished.found() && change >= 0 &&
        (leaked || costs_more || change <= kSameSolution * std::abs(best.objective))) {
      best = std::move(polished);
    }
  }
  // A leaking example may be better off as the outlier that the rule makes of it.
  if (leaked && problem.loss().is_capped()) {
    if (Incumbent other = refit(svm, svm.encode(received), deadline); other.found())
      best.offer(problem, std::move(other.rule));
  }
  // With r at 0, rSVM's rule is rounding around the constant one, whose objective is exactly 0.
  if (problem.traits().chooses_margin && best.rule.r <= kFeasibilityTolerance &&
      std::abs(best.objective) <= kFeasibilityTolerance) {
    best = {problem.constant_rule(), 0};
  }
  if (!best.found())
    throw CheckError(
        "the solution's rule breaks the model's margins and cannot be repaired; scale the data, or "
        "lower M");
  return best;
}

}  // namespace svmip
