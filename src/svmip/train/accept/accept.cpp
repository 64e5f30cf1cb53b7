#include "svmip/train/accept/accept.hpp"

#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/problem/constrained_region.hpp"
#include "svmip/problem/rounding.hpp"
#include "svmip/solvers/verify.hpp"
#include "svmip/train/accept/weight_limits.hpp"

namespace svmip {
namespace {

/// Under an edit, the point counts as well as its rule. It may charge the rule more loss than the
/// rule has, which is dropped if the added rows allow, but it may not charge less.
Incumbent judge_edited(const SvmModel& svm, Coefficients rule, std::vector<double> point) {
  const Model& model = svm.model();
  if (!find_violations(model, point).empty()) return {};
  // The user may have fixed a weight, so the rule is stretched only if it would otherwise pay more.
  if (const Problem free = svm.problem().unconstrained(); free.loss().jumps()) {
    Incumbent clear = stretched(free, rule);
    if (clear.objective < free.objective(rule)) rule = std::move(clear.rule);
  }
  Incumbent found{std::move(rule), model.objective(point)};
  double added_cost = 0;
  std::vector<double> cheapest = svm.encode(found.rule);
  for (const ColumnId column : svm.added_columns()) {
    found.added_columns[model.column(column).name] = cheapest[index(column)] = point[index(column)];
    added_cost += model.column(column).cost * point[index(column)];
  }
  if (svm.edits() == Edits::Added) {
    const double cost = svm.problem().unconstrained().objective(found.rule) + added_cost;
    const bool drops =
        !gap_closed(found.objective, cost, 0) && find_violations(model, cheapest).empty();
    if (drops) point = std::move(cheapest);
    if (drops || !gap_closed(cost, found.objective, 0)) found.objective = cost;
  }
  found.point = std::move(point);
  return found;
}

/// The rule at a point, with its true objective. Nothing is found if it is infeasible.
Incumbent judge(const SvmModel& svm, const WeightLimits& limits, std::vector<double> point) {
  const Problem& problem = svm.problem();
  if (!limits.are_kept(point)) return {};
  if (problem.constrained()) recentre(svm, point);
  Coefficients rule = limits.rule_at(point);
  if (svm.edits() != Edits::None) return judge_edited(svm, std::move(rule), std::move(point));
  return stretched(problem, rule);
}

/// The best rule with the integers of `point`.
Incumbent refit(const SvmModel& svm, WeightLimits& limits, std::vector<double> point,
                const Deadline& deadline) {
  const Problem& problem = svm.problem();
  Incumbent best;
  if (problem.loss().has_slack && !problem.fixed_big_m() && !svm.constrained() &&
      has_direct_fitter(problem)) {
    std::vector<double> costs = problem.costs();
    for (std::size_t i = 0; i < costs.size() && problem.loss().is_capped(); ++i) {
      if (point[index(svm.outlier(i))] > 0.5) costs[i] = 0;
    }
    if (auto fit = make_fitter(problem)->fit(costs, deadline.with_grace(0.2)))
      best.offer(problem, std::move(fit->rule));
    return best;
  }
  // Each round that goes on has fixed another weight.
  for (bool again = true; again;) {
    point = polish(limits.model(), point, deadline);
    if (point.empty()) break;
    again = limits.enforce(point);
    best.take(judge(svm, limits, point));
  }
  return best;
}

}  // namespace

AcceptedPoint accept_point(const SvmModel& svm, const SolveResult& result, const Deadline& deadline,
                           NoticeList& notices) {
  const Problem& problem = svm.problem();
  const bool leaked =
      require_valid(svm.model(), result, svm.edits() == Edits::None ? &notices : nullptr) ||
      report_leaks(svm.model(), result, notices);
  std::vector<double> point = round_integers(svm.model(), result.point);
  WeightLimits limits(svm, point);
  const bool strayed = limits.enforce(point);
  Incumbent given = judge(svm, limits, point);
  const bool flawed =
      leaked || strayed || !gap_closed(given.objective, svm.model().objective(point), 0);
  Incumbent refitted;
  if (flawed || svm.constrained() || problem.kind().ends_with("QP") || result.precision.digits < 12)
    refitted = refit(svm, limits, point, deadline);
  // A leaking example may be better off as the outlier that the rule makes of it.
  if (leaked && problem.loss().is_capped() && !svm.constrained())
    refitted.take(refit(svm, limits, svm.encode(svm.decode(point)), deadline));
  const double gain = given.objective - refitted.objective;
  if (gain >= 0 && (flawed || gain <= kSameSolution * std::abs(given.objective))) given = refitted;
  if (!given.found()) {
    throw CheckError(
        "the solution holds only to the solver's tolerance, and no rule near it is feasible; use "
        "`scale` standard, or lower M");
  }
  if (strayed && !gap_closed(given.objective, svm.model().objective(result.point), kDefaultGap)) {
    notices.push_back(
        {"rule-repaired",
         "the solver's objective relied on its tolerances, so the rule was repaired; use `scale` "
         "standard"});
  }
  // With r at 0, rSVM's rule is rounding around the constant one, whose objective is exactly 0.
  if (!svm.constrained() && given.rule.r <= kFeasibilityTolerance &&
      given.objective >= -kZeroObjective && given.objective <= kFeasibilityTolerance) {
    given = refitted = {problem.constant_rule(), 0};
  }
  AcceptedPoint accepted{given, given};
  accepted.best.take(std::move(refitted));
  return accepted;
}

bool could_be(Status verdict, const SvmModel& svm, double known) {
  const Problem& problem = svm.problem();
  if (svm.edits() == Edits::Unknown) return true;
  if (verdict == Status::Unbounded)
    return svm.constrained() ? !has_cost_floor(svm.model()) : problem.is_unbounded();
  // rSVM's rows can always be met, with r = 0.
  return known == kInfinity && (svm.constrained() || !problem.admits_constant_rule());
}

}  // namespace svmip
