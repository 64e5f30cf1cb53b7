// With v the sum of y_i alpha_i x_i, the dual maximises the sum of alpha, less |v|^2 / 2 under L2.
// Under the other two norms, the dual norm of v must be at most 1. The squared hinge also takes
// away alpha_i^2 / (4 C_i) for each example.
#include "svmip/hinge/duality.hpp"

#include <algorithm>

#include "svmip/hinge/squared/kinked_quadratic.hpp"

namespace svmip {
namespace {

/// How far rounding may have moved each entry of v.
std::vector<double> rounding_of_sum(const SparseMatrix& x, std::span<const double> alpha) {
  std::vector<double> errors(x.columns());
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    const SparseRow row = x.row(i);
    const double share = kLastDigits * alpha[i];
    for (std::size_t k = 0; k < row.size() && share != 0; ++k)
      errors[row.features[k]] += share * std::abs(row.values[k]);
  }
  return errors;
}

}  // namespace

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
  add_scaled(v, 1, rounding_of_sum(space.data->x, alpha));
  if (norm != Norm::L1 && norm != Norm::LInfinity) return norm_1(alpha) - dot(v, v) / 2;
  return norm_1(alpha) / std::max(1.0, norm == Norm::L1 ? norm_inf(v) : norm_1(v));
}

double squared_bound(const Problem& problem, std::span<const double> costs,
                     std::vector<double> alpha, std::span<const double> pulls) {
  // Each multiplier is at the top of its own parabola, so they all give up the same share.
  const std::vector<double>& y = problem.data().y;
  const double excess = dot(y, alpha);
  const double share = excess == 0 ? 0 : 2 * std::abs(excess) / (norm_1(alpha) + std::abs(excess));
  SquaredDual dual(problem.quadratic());
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    if (y[i] * excess > 0) alpha[i] *= 1 - share;
    if (alpha[i] > 0) dual.add_multipliers(alpha[i], alpha[i] * alpha[i] / (4 * costs[i]));
  }
  std::vector<double> v = problem.space().combine(alpha);
  add_scaled(v, 1, pulls);
  const std::vector<double> errors = rounding_of_sum(problem.data().x, alpha);
  const std::vector<Slopes> slopes = slopes_of(problem);
  for (std::size_t j = 0; j < v.size(); ++j) dual.add_pull(slopes[j].felt(v[j], errors[j]));
  return dual.bound();
}

double dual_bound(const Problem& problem, std::vector<double> alpha) {
  const Loss& loss = problem.loss();
  double squares = 0;  // Balancing can only lower them.
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    alpha[i] = std::max(alpha[i], 0.0);
    if (loss.has_slack) alpha[i] = std::min(alpha[i], loss.largest_multiplier(problem.costs()[i]));
    squares += loss.ridge(problem.costs()[i]) * alpha[i] * alpha[i] / 2;
  }
  if (loss.squared && problem.linear())
    return squared_bound(problem, problem.costs(), std::move(alpha));
  return dual_bound(problem.space(), problem.norm(), std::move(alpha)) - squares;
}

}  // namespace svmip
