// With v the sum of y_i alpha_i x_i, the dual maximises the sum of alpha, less |v|^2 / 2 under L2.
// Under the other two norms, the dual norm of v must be at most 1.
#include "svmip/hinge/duality.hpp"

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
  if (!space.kernel.is_linear()) {
    double square = 0;
    for (std::size_t i = 0; i < alpha.size(); ++i) {
      for (std::size_t j = 0; j < alpha.size() && alpha[i] != 0; ++j) {
        const double term = alpha[i] * alpha[j] * space.gram(i, j);
        square += space.data->y[i] * space.data->y[j] * term + kLastDigits * std::abs(term);
      }
    }
    return norm_1(alpha) - square / 2;
  }
  // Each entry of v is taken to be as large as the rounding of its sum allows.
  std::vector<double> v = space.combine(alpha);
  for (double& entry : v) entry = std::abs(entry);
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    const SparseRow x = space.data->x.row(i);
    for (std::size_t k = 0; k < x.size() && alpha[i] != 0; ++k)
      v[x.features[k]] += kLastDigits * alpha[i] * std::abs(x.values[k]);
  }
  if (norm != Norm::L1 && norm != Norm::LInfinity) return norm_1(alpha) - dot(v, v) / 2;
  return norm_1(alpha) / std::max(1.0, norm == Norm::L1 ? norm_inf(v) : norm_1(v));
}

double dual_bound(const Problem& problem, std::vector<double> alpha) {
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    alpha[i] = std::max(alpha[i], 0.0);
    if (problem.loss().has_slack) alpha[i] = std::min(alpha[i], problem.costs()[i]);
  }
  return dual_bound(problem.space(), problem.norm(), std::move(alpha));
}

}  // namespace svmip
