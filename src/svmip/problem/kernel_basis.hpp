#pragma once

#include "svmip/base/deadline.hpp"
#include "svmip/base/wide.hpp"
#include "svmip/problem/regulariser.hpp"

namespace svmip {

/// The Gram matrix as L L', by a pivoted Cholesky factorisation in Wide numbers. Row i of L is
/// example i in orthonormal coordinates of the kernel's feature space. A Gram matrix in doubles
/// cannot tell a small direction from none, and these coordinates can.
class KernelBasis {
 public:
  /// It ends once no example's squared share outside the span is above `resolution`. Empty at the
  /// deadline, above the highest rank, or if the kernel is not positive semidefinite.
  static std::optional<KernelBasis> of(const FeatureSpace& space, double resolution,
                                       const Deadline& deadline,
                                       std::size_t highest_rank = SIZE_MAX);

  /// The largest share of any example's length that lies outside the span.
  [[nodiscard]] double error() const { return error_; }
  /// The examples whose kernel functions span all the others', one for each coordinate.
  [[nodiscard]] const std::vector<std::size_t>& pivots() const { return pivots_; }
  /// Row i of L. A pivot's ends at its own coordinate.
  [[nodiscard]] const std::vector<Wide>& coordinates(std::size_t i) const { return rows_[i]; }
  /// The factors on the pivots that sum to the function with these coordinates.
  [[nodiscard]] std::vector<Wide> expand(std::vector<Wide> coordinates) const;
  /// The same as an alpha for every example, given their labels.
  [[nodiscard]] std::vector<double> alpha_at(std::vector<Wide> coordinates,
                                             std::span<const double> labels) const;
  /// The coordinates of the function that has these values at the pivots.
  [[nodiscard]] std::vector<Wide> interpolate(std::vector<Wide> values) const;

 private:
  std::vector<std::size_t> pivots_;
  std::vector<std::vector<Wide>> rows_;
  double error_ = 0;
};

/// The same regularisers as `plain`, which they keep, in columns whose model is well conditioned.
/// Rules are still in terms of alpha.
using InBasis = std::unique_ptr<Regulariser>(const FeatureSpace&, KernelBasis,
                                             std::shared_ptr<const Regulariser> plain);
InBasis make_l2_in_basis, make_gsvm2_in_basis;

}  // namespace svmip
