#include "svmip/train/accept/outcome.hpp"

#include <algorithm>

#include "svmip/problem/rounding.hpp"

namespace svmip {
namespace {

/// A bound proves a rule only if the rule's true cost is near it, whatever rounding hides. If no
/// stretching makes it so, the bound is lowered by what is hidden, so that the gap shows it.
void allow_for_rounding(const Problem& problem, double gap, Incumbent& best, double& bound) {
  const double room = bound - proving_bound(best.objective, gap);
  const double hidden = rounding_cost(problem, best.rule, room);
  if (hidden <= room) return;
  Incumbent safer = best.point.empty() ? stretched(problem, best.rule) : Incumbent();
  if (safer.found() &&
      gap_closed(safer.objective + rounding_cost(problem, safer.rule), bound, gap)) {
    best = std::move(safer);
  } else {
    bound -= std::min(hidden, std::abs(bound) + 1);
  }
}

}  // namespace

void conclude(const Problem& problem, double gap, Outcome& outcome) {
  Incumbent& best = outcome.best;
  std::optional<Bound>& bound = outcome.bound;
  const auto refuted = [&] {
    return !gap_closed(bound->value, best.objective, std::max(gap, kSolverTolerance));
  };
  if (!best.found()) bound.reset();
  if (bound && outcome.is_within(gap) && !refuted())
    allow_for_rounding(problem, gap, best, bound->value);
  if (bound && !problem.can_be_negative() && best.point.empty())
    bound->value = std::max(bound->value, 0.0);
  if (bound && refuted()) bound.reset();
  if (bound) bound->value = std::min(bound->value, best.objective);
  if (best.found()) outcome.status = status_of(best.objective, outcome.lower_bound(), gap);
  outcome.stopped = confirmed(outcome.stopped, outcome.status);
}

}  // namespace svmip
