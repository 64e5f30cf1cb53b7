#include "svmip/search/vertex/cell.hpp"

#include <algorithm>

namespace svmip {
namespace {

/// A step along one coordinate to the edge of the central box changes a typical margin by this
/// much.
constexpr double kCentralMargin = 1.5;

/// Cones are cut into layers whose far end is this many times as far out as the near one. The
/// allowance for rounding is set by the near end, and in a longer cell it would swamp the far one.
constexpr double kLayerRatio = 4;

}  // namespace

Interval Cell::range(std::span<const double> normal) const {
  const std::span<const Interval> sides = std::span(box).subspan(1);
  normal = normal.first(sides.size());
  double magnitude = 0;
  for (std::size_t j = 0; j < sides.size(); ++j)
    magnitude += std::abs(normal[j]) * std::max(-sides[j].lower, sides[j].upper);
  const Interval scaled = range_on(normal, sides);
  const double lower = scaled.lower - kShortSumRounding * magnitude;
  const double upper = scaled.upper + kShortSumRounding * magnitude;
  return {lower / (lower < 0 ? box[0].lower : box[0].upper),
          upper / (upper > 0 ? box[0].lower : box[0].upper)};
}

std::vector<Interval> Cell::hull() const {
  std::vector<Interval> sides;
  std::vector<double> axis(box.size() - 1);
  for (double& entry : axis) {
    entry = 1;
    sides.push_back(range(axis));
    entry = 0;
  }
  return sides;
}

std::size_t Cell::bytes() const {
  return box.capacity() * sizeof(Interval) +
         (support.capacity() + tangent_point.capacity()) * sizeof(double) +
         multipliers.capacity() * sizeof(std::uint16_t);
}

std::vector<Cell> cover(const SearchSpace& space, std::span<const Interval> box) {
  const Matrix coordinates = space.margins().transposed();
  Cell centre{{{1, 1}}};
  for (std::size_t j = 0; j <= space.rank(); ++j) {
    const double typical =
        norm_2(coordinates.row(j)) / std::sqrt(static_cast<double>(coordinates.columns()));
    const double half = std::min(kCentralMargin / typical, std::max(-box[j].lower, box[j].upper));
    centre.box.push_back({-half, half});
  }
  std::vector<Cell> cells{centre};
  for (std::size_t j = 0; j <= space.rank(); ++j) {
    const double half = centre.box[j + 1].upper;
    for (const double end : {box[j].lower, box[j].upper}) {
      if (std::abs(end) <= half) continue;
      Cell cone = centre;
      cone.fixed = j + 1;
      cone.box[j + 1] = {std::copysign(half, end), std::copysign(half, end)};
      const double farthest = std::nextafter(half / std::abs(end), 0.0);
      for (double near = 1; near > farthest; near /= kLayerRatio) {
        cone.box[0] = {std::max(near / kLayerRatio, farthest), near};
        cells.push_back(cone);
      }
    }
  }
  return cells;
}

}  // namespace svmip
