#pragma once

#include "svmip/problem/problem.hpp"

namespace svmip {

/// Roughly the operations of such a fit. It is infinite if the Gram matrix would be too large.
double work_of_gram_newton(const Dataset& data);

/// The squared hinge under the L2 norm of any kernel, by Newton's method on the Gram matrix of the
/// examples that miss their margin (Chapelle, 2007). A large C does not slow it. It moves `alpha`
/// and `b`, and leaves each alpha at least 0.
void gram_newton(const FeatureSpace& space, std::span<const double> costs, std::span<double> alpha,
                 double& b, const Deadline& deadline);

}  // namespace svmip
