#pragma once

#include "svmip/solve/solver.hpp"

namespace svmip {

/// Minimises a MILP by plain depth-first branch and bound, in which every LP bound is checked by
/// duality. It is for what Cbc cannot be trusted with: badly scaled models, and indicators with no
/// usable M, whose rows are enforced only once their binary is fixed.
SolveResult checked_search(const Model& model, std::span<const double> start,
                           const SolveOptions& options);

}  // namespace svmip
