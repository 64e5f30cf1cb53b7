#pragma once

#include "svmip/formulate/problem.hpp"
#include "svmip/solve/solver.hpp"

namespace svmip {

/// Looks for a better rule than `start`, for a ramp-loss problem with no fixed M, until the
/// deadline or until `stall` seconds have passed with no gain. Each thread walks from one local
/// optimum to a nearby one, and sometimes accepts a worse. `bound` is only passed on as progress.
Incumbent improve_rule(const Problem& problem, Incumbent start, const SolveOptions& options,
                       double bound, double stall = kInfinity);

}  // namespace svmip
