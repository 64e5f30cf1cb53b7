#include "svmip/rule/points.hpp"

#include <algorithm>

#include "svmip/base/numeric.hpp"

namespace svmip {

WholePoints rounded_to_points(std::span<const double> weights, std::size_t largest) {
  WholePoints whole{{}, norm_inf(weights) / static_cast<double>(largest)};
  for (const double weight : weights)
    whole.points.push_back(weight == 0 ? 0 : static_cast<int>(std::lround(weight / whole.unit)));
  return whole;
}

std::optional<WholePoints> points_of(std::span<const double> weights, std::size_t most) {
  const double largest = norm_inf(weights);
  for (std::size_t top = 1; top <= most; ++top) {
    const double unit = largest / static_cast<double>(top);
    if (std::ranges::all_of(weights, [&](double weight) {
          return weight == 0 ||
                 std::abs(std::remainder(weight, unit)) <= kShortSumRounding * std::abs(weight);
        }))
      return rounded_to_points(weights, top);
  }
  return std::nullopt;
}

std::vector<double> weights_of(const WholePoints& whole) {
  std::vector<double> weights;
  weights.reserve(whole.points.size());
  for (const int points : whole.points) weights.push_back(points * whole.unit);
  return weights;
}

WholePoints with_short_unit(WholePoints whole) {
  constexpr int kBits = 42;  // Which leaves room for totals up to 2048.
  int exponent = 0;
  const double fraction = std::frexp(whole.unit, &exponent);
  whole.unit = std::ldexp(std::ceil(std::ldexp(fraction, kBits)), exponent - kBits);
  return whole;
}

}  // namespace svmip
