#pragma once

#include "svmip/problem/problem.hpp"

namespace svmip {

/// Lowers multipliers of the heavier class until the sum of y_i alpha_i is 0.
void balance(std::span<const double> y, std::span<double> alpha);

/// A lower bound on a linear problem under the L2, L1 or L-infinity norm, from any multipliers
/// between 0 and the costs. They are made feasible in the dual first, so nothing about them is
/// trusted.
double dual_bound(const FeatureSpace& space, Norm norm, std::vector<double> alpha);
/// The same for a convex problem, from any numbers at all. It also takes the L2 norm of a kernel.
double dual_bound(const Problem& problem, std::vector<double> alpha);

}  // namespace svmip
