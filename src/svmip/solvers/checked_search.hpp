#pragma once

#include "svmip/solvers/solver.hpp"

namespace svmip {

/// Whether the objective is convex and the rows are linear, as svmip's own solvers need.
bool within_own_search(const Model& model);

/// Minimises any convex model by plain depth-first branch and bound, in which every bound is
/// checked. An indicator's row is enforced only once its binary is fixed, so it needs no M. It is
/// slow, and is for what Cbc cannot be trusted with, and for challenging another solver's verdict.
/// It begins with the integers of `start`, unless that is empty.
SolveResult checked_search(const Model& model, std::span<const double> start,
                           const SolveOptions& options);

}  // namespace svmip
