#pragma once

#include "svmip/problem/problem.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

/// Looks for a better rule than `start`, under a capped loss with no fixed M, until the
/// deadline or until `stall` seconds have passed with no gain. Each thread anneals, or takes a
/// Walk. `bound` is only passed on as progress.
Incumbent improve_rule(const Problem& problem, Incumbent start, const SolveOptions& options,
                       double bound, double stall = kInfinity);

}  // namespace svmip
