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
  if (outcome.bound && gap_closed(outcome.best.objective, *outcome.bound, gap) &&
      gap_closed(*outcome.bound, outcome.best.objective, std::max(gap, kSolverTolerance)))
    allow_for_rounding(problem, gap, outcome.best, *outcome.bound);
  const double objective = outcome.best.objective;
  if (!outcome.best.found()) {
    outcome.bound.reset();
  } else {
    if (outcome.bound && !problem.can_be_negative() && outcome.best.point.empty())
      outcome.bound = std::max(*outcome.bound, 0.0);
    if (outcome.bound && !gap_closed(*outcome.bound, objective, std::max(gap, kSolverTolerance)))
      outcome.bound.reset();
    if (outcome.bound) outcome.bound = std::min(*outcome.bound, objective);
    outcome.status = status_of(objective, outcome.bound, gap);
  }
  outcome.stopped = confirmed(outcome.stopped, outcome.status);
}

}  // namespace svmip
