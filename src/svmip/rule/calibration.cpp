#include "svmip/rule/calibration.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "svmip/base/tolerances.hpp"

namespace svmip {
namespace {

constexpr int kMostNewtonSteps = 100;
constexpr int kMostRounds = 60;
constexpr double kFirstShareFlipped = 0.1;
/// A few flipped labels in the far tail say little, so a share must earn this much log-likelihood.
constexpr double kPriceOfNoise = 1;

double softplus(double x) { return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))); }

/// Logistic regression of `targets` on the values, by Newton's method with halved steps.
Calibration fit_targets(std::span<const Scored> examples, std::span<const double> targets,
                        Calibration fit) {
  const auto cost = [&](const Calibration& at) {
    double sum = 0;
    for (std::size_t i = 0; i < examples.size(); ++i) {
      const double odds = at.log_odds(examples[i].value);
      sum += examples[i].weight * (softplus(odds) - targets[i] * odds);
    }
    return sum;
  };
  double least = cost(fit);
  for (int step = 0; step < kMostNewtonSteps; ++step) {
    std::array<double, 2> gradient{};
    std::array<double, 3> curvature{kSameObjective, 0, kSameObjective};
    for (std::size_t i = 0; i < examples.size(); ++i) {
      const auto& [value, positive, weight] = examples[i];
      const double p = fit.probability(value);
      gradient[0] += weight * (p - targets[i]) * value;
      gradient[1] += weight * (p - targets[i]);
      curvature[0] += weight * p * (1 - p) * value * value;
      curvature[1] += weight * p * (1 - p) * value;
      curvature[2] += weight * p * (1 - p);
    }
    const double determinant = curvature[0] * curvature[2] - curvature[1] * curvature[1];
    Calibration move{(curvature[1] * gradient[1] - curvature[2] * gradient[0]) / determinant,
                     (curvature[1] * gradient[0] - curvature[0] * gradient[1]) / determinant};
    const auto moved = [&] {
      return Calibration{fit.slope + move.slope, fit.intercept + move.intercept};
    };
    double next = cost(moved());
    for (int halvings = 0; !(next <= least) && halvings < 30; ++halvings) {
      move = {move.slope / 2, move.intercept / 2};
      next = cost(moved());
    }
    if (!(next <= least)) break;
    fit = moved();
    if (std::exchange(least, next) - next <= kNegligible * next) break;
  }
  return fit;
}

/// Platt's targets, which lie short of 0 and 1 by as much as one more example could show.
std::array<double, 2> softened_labels(std::span<const Scored> examples) {
  const auto positives = static_cast<double>(std::ranges::count(examples, true, &Scored::positive));
  return {1 / (static_cast<double>(examples.size()) - positives + 2),
          (positives + 1) / (positives + 2)};
}

double log_likelihood_of(const NoisyCalibration& fit, std::span<const Scored> examples) {
  double sum = 0;
  for (const auto& [value, positive, weight] : examples) {
    const double right = logistic((positive ? 1 : -1) * fit.clean.log_odds(value));
    sum += weight * std::log(std::max(std::lerp(right, 1 - right, fit.flipped), kLastDigits));
  }
  return sum;
}

}  // namespace

Calibration fit_calibration(std::span<const Scored> examples) {
  const std::array<double, 2> labels = softened_labels(examples);
  std::vector<double> targets;
  double positive = 0;
  double all = 0;
  for (const Scored& example : examples) {
    positive += example.weight * targets.emplace_back(labels[example.positive ? 1 : 0]);
    all += example.weight;
  }
  const Calibration flat{0, std::log(positive / (all - positive))};
  const auto [lowest, highest] = std::ranges::minmax(examples, {}, &Scored::value);
  if (highest.value - lowest.value <= kFeasibilityTolerance) return flat;
  const Calibration fit = fit_targets(examples, targets, flat);
  return fit.slope > 0 ? fit : flat;
}

double NoisyCalibration::doubt(const Scored& example) const {
  if (flipped == 0) return 0;
  return logistic(std::log(flipped / (1 - flipped)) -
                  (example.positive ? 1 : -1) * clean.log_odds(example.value));
}

NoisyCalibration fit_noisy_calibration(std::span<const Scored> examples) {
  NoisyCalibration plain{fit_calibration(examples)};
  plain.log_likelihood = log_likelihood_of(plain, examples);
  const std::array<double, 2> labels = softened_labels(examples);
  // It starts from the rule's own sense, which flipped labels far out can reverse in a plain fit.
  NoisyCalibration noisy{
      plain.clean.slope > 0.5 ? plain.clean : Calibration{2, plain.clean.intercept},
      kFirstShareFlipped};
  std::vector<double> targets(examples.size());
  for (int round = 0; round < kMostRounds; ++round) {
    double flipped = 0;
    double all = 0;
    for (std::size_t i = 0; i < examples.size(); ++i) {
      const double doubt = noisy.doubt(examples[i]);
      targets[i] = std::lerp(labels[0], labels[1], examples[i].positive ? 1 - doubt : doubt);
      flipped += examples[i].weight * doubt;
      all += examples[i].weight;
    }
    noisy.clean = fit_targets(examples, targets, noisy.clean);
    if (std::abs(std::exchange(noisy.flipped, flipped / all) - flipped / all) < kSolverTolerance)
      break;
  }
  noisy.log_likelihood = log_likelihood_of(noisy, examples) - kPriceOfNoise;
  return noisy.clean.slope > 0 && noisy.flipped < 0.5 && noisy.log_likelihood > plain.log_likelihood
             ? noisy
             : plain;
}

}  // namespace svmip
