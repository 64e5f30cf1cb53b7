#include "svmip/spatial/vertex/cell.hpp"

#include <algorithm>

namespace svmip {

Interval Cell::range(std::span<const double> normal) const {
  const std::span<const Interval> sides = std::span(box).subspan(1);
  double magnitude = 0;
  for (std::size_t j = 0; j < sides.size(); ++j)
    magnitude += std::abs(normal[j]) * std::max(-sides[j].lower, sides[j].upper);
  const Interval scaled = range_on(normal, sides);
  const double lower = scaled.lower - kShortSumRounding * magnitude;
  const double upper = scaled.upper + kShortSumRounding * magnitude;
  return {lower / (lower < 0 ? box[0].lower : box[0].upper),
          upper / (upper > 0 ? box[0].lower : box[0].upper)};
}

std::size_t Cell::bytes() const {
  return box.capacity() * sizeof(Interval) +
         (support.capacity() + tangent_point.capacity()) * sizeof(double) + multipliers.capacity() +
         tail_multipliers.capacity() * sizeof(tail_multipliers[0]);
}

}  // namespace svmip
