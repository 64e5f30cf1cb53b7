// What the options say of a training problem, and its answer as plain data that files can hold.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "svmip/base/options.hpp"
#include "svmip/data/kernel.hpp"

namespace svmip {

/// Whether it matters which features a rule uses, and which columns.
inline bool counts_features(const Options& options) {
  return options.max_features || options.max_thresholds;
}
inline bool counts_columns(const Options& options) {
  return options.max_columns || !options.at_most_one.empty();
}
inline bool has_budget(const Options& options) {
  return counts_features(options) || counts_columns(options);
}
inline bool limits_weights(const Options& options) {
  return !options.signs.empty() || has_budget(options) || options.points;
}
inline bool has_constraints(const Options& options) {
  return limits_weights(options) || options.max_outliers || options.edit;
}

inline Kernel kernel_of(const Options& options) {
  return {options.kernel, options.gamma.value_or(1), options.degree, options.coef0};
}

/// A rule in the terms of its training problem. Its decision value is f(x) + b.
struct Coefficients {
  std::vector<double> w{};      ///< f(x) = w'x. Always set under the linear kernel.
  std::vector<double> alpha{};  ///< f(x) = sum of y_j alpha_j K(x_j, x), if the model has alpha.
  double b = 0;
  double r = 1;  ///< The margin asked of each example. Only rSVM chooses it.

  /// With f and b multiplied, and the same margin.
  [[nodiscard]] Coefficients times(double factor) const {
    Coefficients other = *this;
    for (double& value : other.w) value *= factor;
    for (double& value : other.alpha) value *= factor;
    other.b *= factor;
    return other;
  }
};

/// A pair of classes' last answer, from which a later solve can start.
struct Hint {
  Coefficients rule;
  std::vector<double> multipliers{};  ///< Of the examples. Empty if unknown.
};

}  // namespace svmip
