#include "svmip/train/outcome.hpp"

#include <algorithm>

#include "svmip/solve/verify.hpp"

namespace svmip {

void conclude(const Method& method, const SolveOptions& options, Outcome& outcome) {
  const double objective = outcome.best.objective;
  if (outcome.bound && !gap_closed(*outcome.bound, objective, std::max(options.gap, 1e-5)))
    outcome.bound.reset();
  if (outcome.bound) outcome.bound = std::min(*outcome.bound, objective);
  outcome.status = status_of(objective, outcome.bound, options.gap);
  if (outcome.status == Status::Feasible && outcome.bound && method.solver.program.empty() &&
      !options.deadline.reached())
    outcome.notices.emplace_back(
        "the proof ran out of floating-point digits; try --scale standard, or a smaller C");
}

}  // namespace svmip
