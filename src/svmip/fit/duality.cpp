// With v the sum of y_i alpha_i x_i, the dual maximises the sum of alpha, less |v|^2 / 2 under L2.
// Under the other two norms, the dual norm of v must be at most 1.
#include "svmip/fit/duality.hpp"

#include <algorithm>

namespace svmip {

void balance(std::span<const double> y, std::span<double> alpha) {
  const double excess = dot(y, alpha);
  double left = std::abs(excess);
  // Taking it from the smallest ones leaves most of those that sit at their cost there.
  std::vector<std::size_t> heavier;
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    if (alpha[i] > 0 && y[i] * excess > 0) heavier.push_back(i);
  }
  std::ranges::stable_sort(heavier, {}, [&](std::size_t i) { return alpha[i]; });
  for (const std::size_t i : heavier) {
    const double taken = std::min(left, alpha[i]);
    alpha[i] -= taken;
    left -= taken;
  }
}

double dual_bound(const FeatureSpace& space, Norm norm, std::vector<double> alpha) {
  balance(space.data->y, alpha);
  const std::vector<double> v = space.combine(alpha);
  if (norm != Norm::L1 && norm != Norm::LInfinity) return norm_1(alpha) - dot(v, v) / 2;
  return norm_1(alpha) / std::max(1.0, norm == Norm::L1 ? norm_inf(v) : norm_1(v));
}

}  // namespace svmip
