#pragma once

#include <functional>

#include "svmip/base/deadline.hpp"
#include "svmip/solvers/evidence/certificate.hpp"

namespace svmip {

/// Follows the central path of a convex minimisation with no indicators, by Mehrotra's method on
/// sparse factors. Each iterate that meets the rows and seems optimal goes to `suffices`, until
/// that says so or no progress is left. It has nothing to say of a model with no optimum.
void follow_central_path(const Model& model, const Deadline& deadline,
                         const std::function<bool(const Certificate&)>& suffices);

}  // namespace svmip
