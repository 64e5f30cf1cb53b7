#include "svmip/problem/rounding.hpp"

#include <algorithm>

namespace svmip {
namespace {

/// Of a term, and of its part in the sum.
constexpr double kTermRounding = 2 * std::numeric_limits<double>::epsilon();

/// No score's terms add up to more than this in size.
double largest_terms(const FeatureSpace& space, const Coefficients& rule) {
  if (space.kernel.is_linear()) return norm_1(rule.w) * space.data->x.largest();
  const auto features = static_cast<double>(space.data->features());
  const double product = features * space.data->x.largest() * space.data->x.largest();
  const Kernel& kernel = space.kernel;
  return norm_1(rule.alpha) *
         (kernel.type == KernelType::Rbf
              ? 1
              : std::pow(kernel.gamma * product + std::abs(kernel.coef0), kernel.degree));
}

/// What the regulariser gains from a unit of error in example i's score.
double price_of_score(const Problem& problem, const Coefficients& rule, std::size_t i) {
  if (problem.traits().sums_scores) return 1;
  return problem.quadratic() && !problem.linear() ? std::abs(rule.alpha[i]) : 0;
}

/// The multiple of a rule in which every example that nearly meets its margin clears it.
Incumbent clear_of_jump(const Problem& problem, Coefficients rule) {
  const std::vector<double> margins = problem.margins(rule);
  const std::vector<double> sizes = problem.space().scores(rule, Terms::Sizes);
  double factor = 1;
  for (std::size_t i = 0; i < margins.size(); ++i) {
    if (std::abs(margins[i] - 1) > kSolverTolerance) continue;
    const double terms = sizes[i] + std::abs(rule.b);
    factor = std::max(factor, (1 + kClearOfJump + 4 * kTermRounding * terms) / margins[i]);
  }
  rule = rule.times(factor);
  const double objective = problem.objective(rule);
  return {std::move(rule), objective};
}

}  // namespace

double rounding_cost(const Problem& problem, const Coefficients& rule, double harmless) {
  const FeatureSpace& space = problem.space();
  const double largest_error = kTermRounding * (largest_terms(space, rule) + std::abs(rule.b));
  // The mean shortfall of any rule that beats the constant one is at most 1.
  const double slope = problem.loss().squared ? 2 : 1;
  const double prices = (problem.loss().has_slack ? slope * norm_1(problem.costs()) : 0) +
                        static_cast<double>(problem.size()) + norm_1(rule.alpha);
  if (largest_error <= kNegligible && largest_error * prices <= harmless) return 0;

  const std::vector<double> margins = problem.margins(rule);
  const std::vector<double> sizes = space.scores(rule, Terms::Sizes);
  const Loss& loss = problem.loss();

  double sum = 0;
  for (std::size_t i = 0; i < margins.size(); ++i) {
    const double terms = sizes[i];
    if (problem.costs()[i] == 0 || terms == 0) continue;
    const double error = kTermRounding * (terms + std::abs(rule.b));
    const double shortfall = rule.r - margins[i];
    sum += price_of_score(problem, rule, i) * error +
           problem.costs()[i] * (loss.cost(shortfall + error, problem.tail(i)) -
                                 loss.cost(shortfall, problem.tail(i)));
  }
  return sum;
}

Incumbent stretched(const Problem& problem, const Coefficients& rule) {
  if (problem.loss().jumps()) return clear_of_jump(problem, rule);
  Incumbent cheapest;
  double least = kInfinity;
  for (const double stretch : {0.0, 1e-14, 1e-12, 1e-10, 1e-8, 1e-6, 3e-5}) {
    Coefficients longer = rule.times(1 + stretch);
    const double objective = problem.objective(longer);
    if (objective < kInfinity) {
      const double cost =
          objective + rounding_cost(problem, longer, kLeastGain * std::abs(objective));
      if (!cheapest.found() || (cost < kInfinity && !gap_closed(least, cost, 0))) {
        cheapest = {std::move(longer), objective};
        least = cost;
      }
    }
    if (problem.traits().chooses_margin) break;  // Its alphas are at their limits.
  }
  return cheapest;
}

}  // namespace svmip
