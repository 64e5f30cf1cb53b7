#include "svmip/rule/calibration.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "svmip/base/interval.hpp"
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

/// The chances of an example's label, if it is right and if it is flipped.
std::array<double, 2> chances_of(const NoisyCalibration& fit, const Scored& example) {
  const std::size_t label = example.positive ? 1 : 0;
  const double odds = (example.positive ? 1 : -1) * fit.clean.log_odds(example.value);
  return {logistic(odds) * (1 - fit.flipped[label]), logistic(-odds) * fit.flipped[1 - label]};
}

double log_likelihood_of(const NoisyCalibration& fit, std::span<const Scored> examples) {
  double sum = 0;
  for (const Scored& example : examples) {
    const auto [right, wrong] = chances_of(fit, example);
    sum += example.weight * std::log(std::max(right + wrong, kLastDigits));
  }
  return sum;
}

/// By expectation and maximisation. The true classes for which `flips` holds share one rate.
NoisyCalibration fit_flips(std::span<const Scored> examples, Calibration start,
                           std::array<bool, 2> flips) {
  const std::array<double, 2> labels = softened_labels(examples);
  NoisyCalibration noisy{start};
  std::vector<double> targets(examples.size());
  double rate = kFirstShareFlipped;
  for (int round = 0; round < kMostRounds; ++round) {
    noisy.flipped = {flips[0] ? rate : 0, flips[1] ? rate : 0};
    double flipped = 0;
    double at_risk = 0;
    for (std::size_t i = 0; i < examples.size(); ++i) {
      const double doubt = noisy.doubt(examples[i]);
      const double positive = examples[i].positive ? 1 - doubt : doubt;
      targets[i] = std::lerp(labels[0], labels[1], positive);
      flipped += examples[i].weight * doubt;
      at_risk += examples[i].weight * ((flips[0] ? 1 - positive : 0) + (flips[1] ? positive : 0));
    }
    noisy.clean = fit_targets(examples, targets, noisy.clean);
    if (std::abs(std::exchange(rate, flipped / at_risk) - flipped / at_risk) < kSolverTolerance)
      break;
  }
  noisy.log_likelihood = noisy.clean.slope > 0 && rate < 0.5
                             ? log_likelihood_of(noisy, examples) - kPriceOfNoise
                             : -kInfinity;
  return noisy;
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

std::optional<double> calibration_slope(std::span<const Scored> examples) {
  std::array<Interval, 2> ranges{{{kInfinity, -kInfinity}, {kInfinity, -kInfinity}}};
  std::vector<double> targets;
  for (const auto& [value, positive, weight] : examples) {
    Interval& range = ranges[positive ? 1 : 0];
    range = {std::min(range.lower, value), std::max(range.upper, value)};
    targets.push_back(positive ? 1 : 0);
  }
  if (ranges[0].upper <= ranges[1].lower + kNegligible ||
      ranges[1].upper <= ranges[0].lower + kNegligible)
    return std::nullopt;
  return fit_targets(examples, targets, {}).slope;
}

double NoisyCalibration::doubt(const Scored& example) const {
  const auto [right, wrong] = chances_of(*this, example);
  return wrong > 0 ? wrong / (right + wrong) : 0;
}

NoisyCalibration fit_noisy_calibration(std::span<const Scored> examples) {
  NoisyCalibration best{fit_calibration(examples)};
  best.log_likelihood = log_likelihood_of(best, examples);
  // It starts from the rule's own sense, which flipped labels far out can reverse in a plain fit.
  const Calibration start =
      best.clean.slope > 0.5 ? best.clean : Calibration{2, best.clean.intercept};
  for (const std::array<bool, 2>& flips : {std::array{true, true}, {true, false}, {false, true}}) {
    NoisyCalibration noisy = fit_flips(examples, start, flips);
    if (flips[0] != flips[1]) noisy.log_likelihood -= kPriceOfNoise;  // For the choice of a way.
    if (noisy.log_likelihood > best.log_likelihood) best = noisy;
  }
  return best;
}

}  // namespace svmip
