#pragma once

#include "svmip/problem/subsets.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

/// A good rule within the budget, for a problem that does not need a model. It adds the most useful
/// unit until the budget is full, and then swaps units while that pays. Unless the deadline cuts it
/// short, the result depends only on the problem and the seed. Nothing is found only under a limit
/// on the outliers that the constant rule breaks.
Incumbent select_forward(const Problem& problem, const SolveOptions& options);

}  // namespace svmip
