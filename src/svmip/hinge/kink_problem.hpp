#pragma once

#include <span>
#include <vector>

#include "svmip/base/matrix.hpp"
#include "svmip/base/numeric.hpp"

namespace svmip {

/// A convex function of a few variables x, with many kinks:
///
///   constant + linear'x + x'Hx/2 + sum over k of weight_k * max(0, offset_k - normal_k'x).
///
/// Hinge losses, absolute values and, with a large weight, constraints all take this form.
class KinkProblem {
 public:
  /// `hessian` is positive semidefinite, or empty. It must outlive this problem.
  KinkProblem(std::size_t dimension, const Matrix& hessian)
      : hessian_(&hessian), linear_(dimension), normals_(dimension, 64) {}

  void clear();
  /// Adds weight * max(0, offset - sign * normal'x).
  void add_kink(std::span<const double> normal, double sign, double offset, double weight) {
    if (size() == normals_.columns()) grow();
    for (std::size_t j = 0; j < normal.size(); ++j) normals_(j, size()) = sign * normal[j];
    offsets_.push_back(offset);
    weights_.push_back(weight);
  }
  /// Adds constant + factor * normal'x.
  void add_linear(std::span<const double> normal, double factor, double constant) {
    add_scaled(linear_, factor, normal);
    constant_ += constant;
  }

  /// Adds kinks that keep x within a box. They come last, and are left out of every minorant.
  void add_box(std::span<const Interval> box, double penalty);

  [[nodiscard]] std::size_t dimension() const { return linear_.size(); }
  [[nodiscard]] std::size_t size() const { return offsets_.size(); }
  [[nodiscard]] std::size_t size_without_box() const { return size() - box_kinks_; }
  [[nodiscard]] const Matrix& hessian() const { return *hessian_; }
  [[nodiscard]] double constant() const { return constant_; }
  [[nodiscard]] const std::vector<double>& linear() const { return linear_; }
  [[nodiscard]] const std::vector<double>& offsets() const { return offsets_; }
  [[nodiscard]] const std::vector<double>& weights() const { return weights_; }
  /// Coordinate j of every normal.
  [[nodiscard]] std::span<const double> coordinate(std::size_t j) const {
    return normals_.row(j).first(size());
  }
  [[nodiscard]] double normal(std::size_t k, std::size_t j) const { return normals_(j, k); }

 private:
  void grow();

  const Matrix* hessian_;
  double constant_ = 0;
  std::vector<double> linear_;
  Matrix normals_;  // A column for each kink, and room for more.
  std::vector<double> offsets_;
  std::vector<double> weights_;
  std::size_t box_kinks_ = 0;
};

/// An affine function that is nowhere above a KinkProblem's.
struct Minorant {
  double constant = 0;
  std::vector<double> slope;
  double magnitude = 0;  ///< Of the terms that were summed into the slope.

  /// Its least value on a box, less what rounding may have added.
  [[nodiscard]] double minimum(std::span<const Interval> box) const;
};

}  // namespace svmip
