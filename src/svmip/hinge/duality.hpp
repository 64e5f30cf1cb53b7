#pragma once

#include "svmip/problem/problem.hpp"

namespace svmip {

/// Lowers multipliers of the heavier class until the sum of y_i alpha_i is 0.
void balance(std::span<const double> y, std::span<double> alpha);

struct Stretch {
  double factor = 1;
  double objective = 0;
};

/// The multiple of a rule, from 1 up, with the least hinge objective, if its regulariser is then
/// `linear` times the factor plus `square` times the factor's square. A rule that narrowly misses
/// many margins gains much.
Stretch best_stretch(double linear, double square, std::span<const double> costs,
                     std::span<const double> shortfalls);

/// A lower bound on a linear problem under the L2, L1 or L-infinity norm, from any multipliers
/// between 0 and the costs. They are made feasible in the dual first, so nothing about them is
/// trusted.
double dual_bound(const FeatureSpace& space, Norm norm, std::vector<double> alpha);
/// The same under the squared hinge with these costs, for any multipliers from 0 up. It counts the
/// problem's signs. `pulls`, unless empty, is a sum of its signs against other levels, as rows with
/// factors from 0 up.
double squared_bound(const Problem& problem, std::span<const double> costs,
                     std::vector<double> alpha, std::span<const double> pulls = {});
/// The same for a convex problem, from any numbers at all. It also takes the L2 norm of a kernel.
double dual_bound(const Problem& problem, std::vector<double> alpha);

}  // namespace svmip
