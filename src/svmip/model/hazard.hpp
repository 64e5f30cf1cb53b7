#pragma once

#include <string>

#include "svmip/model/model.hpp"

namespace svmip {

/// Up to this M, solvers agree.
inline constexpr double kSafeBigM = 1e4;
/// With an M this large, four solvers were seen to claim four different optima of one small model.
inline constexpr double kUntrustedBigM = 1e6;
/// With a coefficient this large on a continuous column, Cbc was seen to prune the optimum.
inline constexpr double kUntrustedCoefficient = 1e5;
/// The same for two coefficients that an equation multiplies. Cbc was seen to fail from 1e8.
inline constexpr double kUntrustedChain = 1e6;
/// Below this, solvers' absolute tolerances outweigh a relative gap.
inline constexpr double kTinyObjective = 1e-3;

/// The largest coefficient of a binary in a row that has a continuous column too.
double largest_big_m(const Model& model);

/// What in an integer model makes solvers' proofs unreliable, in words. Empty if nothing does.
std::string scaling_hazard(const Model& model);

/// An objective of 0 is not tiny, since it has no relative gap.
bool is_tiny_objective(double objective);

}  // namespace svmip
