#pragma once

#include <optional>

#include "svmip/base/matrix.hpp"

namespace svmip {

/// Entry (j, i) of a matrix is the sum over k of left(k, j) * right(k, i), to within `error`.
struct LowRank {
  Matrix left;
  Matrix right;
  double error = 0;
  double square_error = 0;  ///< Likewise of the symmetric matrix, which is left' left.
};

/// By elimination with complete pivoting. Empty if the rank is above `most`.
std::optional<LowRank> factor_low_rank(Matrix matrix, std::size_t most);
/// The same, where the left factor is also Cholesky's of a symmetric matrix with as many rows.
std::optional<LowRank> factor_low_rank(Matrix matrix, Matrix symmetric, std::size_t most);

}  // namespace svmip
