// As in Tyler's (1987) estimate of scatter, a point counts less the farther it is in the metric of
// the points that count.
#include "svmip/hinge/bulk.hpp"

#include <algorithm>

#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

constexpr int kReweightings = 5;
/// No point is far in a direction that is narrower than this share of the widest.
constexpr double kNarrowestDirection = 1e-5;

Bulk weighted_bulk(const Matrix& points, std::span<const double> factors) {
  Bulk bulk{std::vector<double>(points.columns()), points};
  const double total = dot(factors, factors);
  for (std::size_t i = 0; i < points.rows(); ++i)
    add_scaled(bulk.centre, factors[i] * factors[i] / total, points.row(i));
  for (std::size_t i = 0; i < points.rows(); ++i) {
    add_scaled(bulk.spread.row(i), -1, bulk.centre);
    for (double& value : bulk.spread.row(i)) value *= factors[i];
  }
  return bulk;
}

}  // namespace

Bulk find_bulk(const Matrix& points) {
  std::vector<double> factors(points.rows(), 1.0);
  for (int round = 0; round < kReweightings; ++round) {
    const Matrix spread = weighted_bulk(points, factors).spread;
    const auto [widths, axes] = singular_decompose(spread);
    const Matrix positions = spread.times(axes.transposed());
    std::vector<double> squares(points.rows());
    for (std::size_t i = 0; i < squares.size(); ++i) {
      for (std::size_t k = 0; k < widths.size() && widths[k] > kNarrowestDirection * widths[0]; ++k)
        squares[i] += std::pow(positions(i, k) / (factors[i] * widths[k]), 2);
    }
    std::vector<double> sorted = squares;
    const auto middle = sorted.begin() + static_cast<std::ptrdiff_t>(sorted.size() / 2);
    std::ranges::nth_element(sorted, middle);
    if (!(*middle > 0)) break;
    for (std::size_t i = 0; i < squares.size(); ++i)
      factors[i] = std::clamp(*middle / squares[i], kNarrowestDirection, 1.0);
  }
  return weighted_bulk(points, factors);
}

}  // namespace svmip
