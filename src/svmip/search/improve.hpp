#pragma once

#include "svmip/formulate/problem.hpp"
#include "svmip/solve/solver.hpp"

namespace svmip {

/// Looks for a better rule than `start`, under a capped loss with no fixed M, until the
/// deadline or until `stall` seconds have passed with no gain. Each thread anneals, or takes a
/// Walk. `bound` is only passed on as progress.
Incumbent improve_rule(const Problem& problem, Incumbent start, const SolveOptions& options,
                       double bound, double stall = kInfinity);

}  // namespace svmip
