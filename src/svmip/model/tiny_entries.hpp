#pragma once

#include "svmip/model/model.hpp"

namespace svmip {

/// A generated model as other solvers get it. Entries up to kSmallestEntry are left out, since SCIP
/// and HiGHS would drop them. The diagonal of Q is raised by what is left out beside it, and by
/// `rounding` of its own size for each column, so that a Gram matrix stays positive semidefinite.
Model without_tiny_entries(const Model& model, double rounding);

}  // namespace svmip
