#pragma once

#include <array>
#include <cmath>

#include "svmip/rule/metrics.hpp"

namespace svmip {

inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

inline double logit(double probability) { return std::log(probability) - std::log1p(-probability); }

/// Where a rule's decision values lie on its training examples. The rules of different folds differ
/// most in these two, so their values are compared in standard units.
struct ValueScale {
  double mean = 0;
  double spread = 0;  ///< The standard deviation, or 0 for a constant rule.

  [[nodiscard]] double standard(double value) const {
    return spread > 0 ? (value - mean) / spread : 0;
  }
};

/// Turns a decision value into the odds of the positive class.
struct Calibration {
  double slope = 0;  ///< Never below 0, so that it keeps the rule's order.
  double intercept = 0;

  [[nodiscard]] double log_odds(double value) const { return slope * value + intercept; }
  [[nodiscard]] double probability(double value) const { return logistic(log_odds(value)); }
  /// For a rule's own values, from a calibration of standard ones.
  [[nodiscard]] Calibration on(const ValueScale& scale) const {
    return {scale.spread > 0 ? slope / scale.spread : 0, log_odds(scale.standard(0))};
  }
};

/// Platt's method (1999). The values should come from rules that did not train on their examples.
Calibration fit_calibration(std::span<const Scored> examples);

/// The slope of a logistic regression on values that are log-odds. Unset if they are all the same,
/// or separate the classes.
std::optional<double> calibration_slope(std::span<const Scored> examples);

/// The odds of the true class, where a share of the labels has been flipped at random.
struct NoisyCalibration {
  Calibration clean;
  std::array<double, 2> flipped{};  ///< Of the true negatives, and of the true positives.
  double log_likelihood = 0;

  /// The probability that this example's label is one of the flipped.
  [[nodiscard]] double doubt(const Scored& example) const;
};

/// The likeliest of no flips, flips both ways, and flips one way.
NoisyCalibration fit_noisy_calibration(std::span<const Scored> examples);

}  // namespace svmip
