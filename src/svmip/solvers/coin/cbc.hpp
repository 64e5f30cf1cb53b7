#pragma once

#include "svmip/solvers/solver.hpp"

namespace svmip {

/// Minimises a MILP with Cbc's branch and cut. It takes no indicators, and only simple sets, as
/// Capabilities defines them. With sets, Unbounded is said of the relaxation alone.
/// The bound is true even if the deadline cuts the search short.
SolveResult solve_milp(const Model& model, std::span<const double> start,
                       const SolveOptions& options);

}  // namespace svmip
