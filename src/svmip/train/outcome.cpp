#include "svmip/train/outcome.hpp"

#include <algorithm>

#include "svmip/solve/verify.hpp"

namespace svmip {

void conclude(const SolveOptions& options, Outcome& outcome) {
  const double objective = outcome.best.objective;
  if (outcome.best.found()) {
    if (outcome.bound && !gap_closed(*outcome.bound, objective, std::max(options.gap, 1e-5)))
      outcome.bound.reset();
    if (outcome.bound) outcome.bound = std::min(*outcome.bound, objective);
    outcome.status = status_of(objective, outcome.bound, options.gap);
  }
  outcome.stopped = confirmed(outcome.stopped, outcome.status);
}

}  // namespace svmip
