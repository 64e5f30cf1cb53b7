#include "svmip/accept/outcome.hpp"

#include <algorithm>

#include "svmip/solve/verify.hpp"

namespace svmip {

void conclude(const Problem& problem, double gap, Outcome& outcome) {
  const double objective = outcome.best.objective;
  if (!outcome.best.found()) {
    outcome.bound.reset();
  } else {
    if (outcome.bound && !problem.traits().chooses_margin && outcome.best.point.empty())
      outcome.bound = std::max(*outcome.bound, 0.0);
    if (outcome.bound && !gap_closed(*outcome.bound, objective, std::max(gap, kSolverTolerance)))
      outcome.bound.reset();
    if (outcome.bound) outcome.bound = std::min(*outcome.bound, objective);
    outcome.status = status_of(objective, outcome.bound, gap);
  }
  outcome.stopped = confirmed(outcome.stopped, outcome.status);
}

}  // namespace svmip
