// A training problem and its answer as plain data, which files can hold.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "svmip/data/kernel.hpp"

namespace svmip {

class ModelEditor;

/// The weight of `feature`, less that of `other`, has this sign.
struct SignAgainst {
  std::size_t feature = 0;
  Sign sign = Sign::NonNegative;
  std::size_t other = 0;
};

/// What the user adds to a formulation.
struct Constraints {
  std::vector<std::pair<std::size_t, Sign>> signs{};  ///< By feature, from 0.
  std::optional<std::size_t> max_features{};
  std::optional<std::size_t> max_outliers{};
  std::function<void(ModelEditor&)> edit{};
  std::optional<std::size_t> max_columns{};

  /// These two follow from the rest and the data's categories, and are not stored.
  std::vector<SignAgainst> level_signs{};
  std::vector<std::size_t> column_of{};  ///< For each feature. Empty if each is a column.

  [[nodiscard]] bool has_budget() const { return max_features || max_columns; }
  [[nodiscard]] bool any() const { return !signs.empty() || has_budget() || max_outliers || edit; }
};

struct ProblemOptions {
  std::string formulation = "milpsvm-rl";
  double c = 1;
  Kernel kernel{};
  Margin margin = Margin::Soft;
  std::optional<double> big_m{};  ///< One fixed M, which is then part of the problem.
  Constraints constraints{};
  std::optional<double> cap{};  ///< Of the ramp, in place of its usual one.
};

/// A rule in the terms of its training problem. Its decision value is f(x) + b.
struct Coefficients {
  std::vector<double> w{};      ///< f(x) = w'x. Always set under the linear kernel.
  std::vector<double> alpha{};  ///< f(x) = sum of y_j alpha_j K(x_j, x), if the model has alpha.
  double b = 0;
  double r = 1;  ///< The margin asked of each example. Only rSVM chooses it.
};

/// A pair of classes' last answer, from which a later solve can start.
struct Hint {
  Coefficients rule;
  std::vector<double> multipliers{};  ///< Of the examples. Empty if unknown.
};

}  // namespace svmip
