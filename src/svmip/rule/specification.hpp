// A training problem and its answer as plain data, which files can hold.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "svmip/data/kernel.hpp"

namespace svmip {

class ModelEditor;

/// What the user adds to a formulation.
struct Constraints {
  std::vector<std::pair<std::size_t, Sign>> signs{};  ///< By feature, from 0.
  std::optional<std::size_t> max_features{};
  std::optional<std::size_t> max_outliers{};
  std::function<void(ModelEditor&)> edit{};

  [[nodiscard]] bool any() const { return !signs.empty() || max_features || max_outliers || edit; }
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
