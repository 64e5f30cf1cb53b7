#include "svmip/hinge/kink_problem.hpp"

#include <algorithm>

namespace svmip {

void KinkProblem::clear() {
  constant_ = 0;
  std::ranges::fill(linear_, 0.0);
  offsets_.clear();
  weights_.clear();
  box_kinks_ = 0;
}

void KinkProblem::add_box(std::span<const Interval> box, double penalty) {
  for (std::size_t j = 0; j < box.size(); ++j) {
    for (const double sign : {1.0, -1.0}) {
      if (size() == normals_.columns()) grow();
      for (std::size_t other = 0; other < dimension(); ++other)
        normals_(other, size()) = other == j ? sign : 0;
      offsets_.push_back(sign > 0 ? box[j].lower : -box[j].upper);
      weights_.push_back(penalty);
    }
  }
  box_kinks_ = 2 * box.size();
}

void KinkProblem::grow() {
  // Rows whose length is a power of two would all compete for the same cache lines.
  Matrix larger(dimension(), 2 * size() + 8);
  for (std::size_t j = 0; j < dimension(); ++j)
    std::ranges::copy(coordinate(j), larger.row(j).begin());
  normals_ = std::move(larger);
}

double Minorant::minimum(std::span<const Interval> box) const {
  double sum = constant;
  double extent = 1;
  for (std::size_t j = 0; j < box.size(); ++j) {
    const double corner = slope[j] > 0 ? box[j].lower : box[j].upper;
    sum += slope[j] * corner;
    extent = std::max(extent, std::abs(corner));
  }
  const double bound = sum - kLastDigits * (std::abs(constant) + magnitude * extent);
  return std::isnan(bound) ? -kInfinity : bound;
}

}  // namespace svmip
