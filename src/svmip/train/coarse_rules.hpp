#pragma once

#include "svmip/problem/problem.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

/// For a kernel problem whose optimum needs alphas too large for doubles. Offers the best rules
/// that keep to the kernel's larger directions, and so can be stored and evaluated.
void offer_coarse_rules(const Problem& problem, const SolveOptions& options, Incumbent& best);

}  // namespace svmip
