#pragma once

#include <vector>

#include "svmip/data/sparse.hpp"

namespace svmip {

/// The shortest w with the same product with every row of x, which lies in the span of the rows.
/// If x is too ill-conditioned to find that one, `w` itself.
std::vector<double> project_on_span(const SparseMatrix& x, const std::vector<double>& w);

}  // namespace svmip
