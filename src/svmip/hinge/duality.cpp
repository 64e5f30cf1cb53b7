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

Stretch best_stretch(double linear, double square, std::span<const double> costs,
                     std::span<const double> shortfalls) {
  std::vector<std::pair<double, double>> kinks;  // The factor that meets a margin, and its pull.
  double slope = linear;
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const double margin = 1 - shortfalls[i];
    if (margin < 1) slope -= costs[i] * margin;
    if (margin < 1 && margin > 0.5) kinks.emplace_back(1 / margin, costs[i] * margin);
  }
  std::ranges::sort(kinks);
  Stretch best;
  for (const auto& [factor, pull] : kinks) {
    if (slope + square * (best.factor + factor) >= 0) break;
    best.factor = factor;
    slope += pull;
  }
  best.objective = best.factor * (linear + square * best.factor);
  for (std::size_t i = 0; i < costs.size(); ++i)
    best.objective += costs[i] * std::max(0.0, 1 - best.factor * (1 - shortfalls[i]));
  return best;
}

double dual_bound(const FeatureSpace& space, Norm norm, std::vector<double> alpha) {
  balance(space.data->y, alpha);
  if (!space.kernel.is_linear()) {
    const std::vector<double> f = space.kernel_sums(alpha);
    double square = 0;
    double length = 0;  // Its square is at least the sum of the terms' sizes.
    for (std::size_t i = 0; i < alpha.size(); ++i) {
      square += space.data->y[i] * alpha[i] * f[i];
      length += alpha[i] * std::sqrt(space.diagonal(i));
    }
    square += kLastDigits * length * length;
    return norm_1(alpha) - square / 2;
  }
  // Each entry of v is taken to be as large as the rounding of its sum allows.
  std::vector<double> v = space.combine(alpha);
  for (double& entry : v) entry = std::abs(entry);
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    const SparseRow x = space.data->x.row(i);
    const double share = kLastDigits * alpha[i];
    if (share == 0) continue;
    for (std::size_t k = 0; k < x.size(); ++k) v[x.features[k]] += share * std::abs(x.values[k]);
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
