#include "svmip/hinge/active_basis.hpp"

#include <algorithm>

#include "svmip/base/numeric.hpp"

namespace svmip {

ActiveBasis::ActiveBasis(std::size_t dimension)
    : axes_(dimension, dimension), r_(dimension + 1, dimension) {
  clear();
}

void ActiveBasis::clear() {
  size_ = 0;
  for (std::size_t k = 0; k < axes_.rows(); ++k) {
    std::ranges::fill(axes_.row(k), 0.0);
    axes_(k, k) = 1;
  }
}

void ActiveBasis::rotate_axes(std::size_t first, double cosine, double sine) {
  const std::span<double> a = axes_.row(first);
  const std::span<double> b = axes_.row(first + 1);
  for (std::size_t j = 0; j < a.size(); ++j) {
    const double rotated = cosine * a[j] + sine * b[j];
    b[j] = cosine * b[j] - sine * a[j];
    a[j] = rotated;
  }
}

bool ActiveBasis::add(std::span<const double> normal) {
  const std::span<double> row = r_.row(size_);
  for (std::size_t k = 0; k < row.size(); ++k) row[k] = dot(axis(k), normal);
  const std::span<double> beyond = row.subspan(size_);
  const double length = norm_2(beyond);
  if (!(length * length > 1e-22 * dot(normal, normal))) return false;
  // A Householder reflection of the free axes puts all that is new on the first of them.
  const double pivot = beyond[0] > 0 ? -length : length;
  if (beyond.size() > 1) {
    beyond[0] -= pivot;
    const std::span<double> mirror = r_.row(axes_.rows());
    std::ranges::fill(mirror, 0.0);
    for (std::size_t k = 0; k < beyond.size(); ++k) add_scaled(mirror, beyond[k], axis(size_ + k));
    const double factor = 1 / (pivot * beyond[0]);
    for (std::size_t k = 0; k < beyond.size(); ++k)
      add_scaled(axes_.row(size_ + k), factor * beyond[k], mirror);
    std::ranges::fill(beyond, 0.0);
    beyond[0] = pivot;
  }
  ++size_;
  return true;
}

void ActiveBasis::remove(std::size_t position) {
  --size_;
  for (std::size_t k = position; k < size_; ++k)
    std::ranges::copy(r_.row(k + 1), r_.row(k).begin());
  for (std::size_t k = position; k < size_; ++k) {
    const double length = std::sqrt(r_(k, k) * r_(k, k) + r_(k, k + 1) * r_(k, k + 1));
    const double cosine = r_(k, k) / length;
    const double sine = r_(k, k + 1) / length;
    for (std::size_t later = k; later < size_; ++later) {
      const double rotated = cosine * r_(later, k) + sine * r_(later, k + 1);
      r_(later, k + 1) = cosine * r_(later, k + 1) - sine * r_(later, k);
      r_(later, k) = rotated;
    }
    rotate_axes(k, cosine, sine);
  }
}

void ActiveBasis::express(std::span<const double> target, std::span<double> weights) const {
  for (std::size_t k = 0; k < size_; ++k) weights[k] = dot(axis(k), target);
  for (std::size_t k = size_; k-- > 0;) {
    weights[k] /= r_(k, k);
    add_scaled(weights, -weights[k], r_.row(k).first(k));
  }
}

void ActiveBasis::solve_step(std::span<double> changes) const {
  for (std::size_t k = 0; k < size_; ++k)
    changes[k] = (changes[k] - dot(r_.row(k).first(k), changes)) / r_(k, k);
}

}  // namespace svmip
