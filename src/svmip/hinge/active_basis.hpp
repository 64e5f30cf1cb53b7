#pragma once

#include <span>
#include <vector>

#include "svmip/base/matrix.hpp"

namespace svmip {

/// A QR factorisation of a changing set of independent normals. The first size() axes span them,
/// and the other axes span the directions along which they all stay constant.
class ActiveBasis {
 public:
  explicit ActiveBasis(std::size_t dimension);

  void clear();
  /// False, with nothing changed, if the normal depends on those already there.
  bool add(std::span<const double> normal);
  void remove(std::size_t position);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<const double> axis(std::size_t k) const { return axes_.row(k); }

  /// The weights on the normals whose sum is nearest to `target`.
  void express(std::span<const double> target, std::span<double> weights) const;
  /// Turns wanted changes in each normal'x into the shortest step, in the first size() axes.
  void solve_step(std::span<double> changes) const;

 private:
  void rotate_axes(std::size_t first, double cosine, double sine);

  Matrix axes_;
  Matrix r_;  // Row k holds normal k in the first k + 1 axes.
  std::size_t size_ = 0;
};

}  // namespace svmip
