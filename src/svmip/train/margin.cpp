#include "svmip/train/margin.hpp"

#include "svmip/train/constrained_start.hpp"
#include "svmip/train/start.hpp"

namespace svmip {

void SettledMargin::qualify(Outcome& outcome) const {
  outcome.notices.insert(outcome.notices.begin(), notices.begin(), notices.end());
  if (stopped == Stopped::Proved || !has_point(outcome.status)) return;
  outcome.status = Status::Feasible;
  outcome.stopped = std::max(outcome.stopped, stopped);
  outcome.bound.reset();
}

SettledMargin unsettled_margin(const Problem& soft, Stopped cause) {
  return {soft,
          {{"margin-unsettled",
            "separability could not be settled, so the margin is soft; raise the time limit, use "
            "`scale` standard, or choose `margin` soft"}},
          cause};
}

SettledMargin settle_margin(const Problem& problem, const SolveOptions& options) {
  if (problem.options().margin != Margin::Auto) return {problem};
  const Problem hard = problem.with_loss(kSeparation);
  Incumbent rule;
  Deadline deadline = options.deadline.share(0.5);
  Status status = separate(hard.unconstrained(), deadline, rule);
  if (status == Status::Optimal && problem.constrained()) {
    deadline = options.deadline.share(0.5);
    status = find_constrained_start(hard, rule, StartGoal::Feasible, {.deadline = deadline}).status;
  }
  if (status == Status::NoSolution)
    return unsettled_margin(problem, confirmed(deadline.ending(), status));
  // rSVM's rows can always be met, with r = 0, so its constraints may leave no more than that.
  const bool separable =
      has_point(status) && !(problem.constrained() && rule.rule.r <= kNegligible);
  const Problem& settled = separable ? hard : problem;
  return {settled, {margin_notice(settled)}};
}

Notice margin_notice(const Problem& settled) {
  if (settled.loss().forbids_misses())
    return {"margin-hard", "the classes are separable, so the margin is hard"};
  return {"margin-soft", "{}, so the margin is soft",
          settled.constrained() ? "no rule that obeys the constraints separates the classes"
                                : "the classes are not separable"};
}

}  // namespace svmip
