#pragma once

#include <vector>

#include "svmip/base/rule_results.hpp"
#include "svmip/data/kernel.hpp"
#include "svmip/data/preprocessing.hpp"

namespace svmip {

/// A decision value for preprocessed features. Above zero means the positive class.
struct DecisionRule {
  Kernel kernel{};
  std::vector<double> weights{};  ///< Linear kernel: one for each feature, or for each of these.
  std::vector<std::uint32_t> features{};
  SparseMatrix support{};              ///< Other kernels: the examples that the rule keeps,
  std::vector<double> coefficients{};  ///< and the factor on each.
  double intercept = 0;
  double unit_margin = 1;  ///< The margin that training asked for: 1, or rSVM's r.

  [[nodiscard]] std::size_t feature_of(std::size_t weight) const {
    return features.empty() ? weight : features[weight];
  }
  [[nodiscard]] double weight_of(std::size_t feature) const;
  /// One for each of so many features.
  [[nodiscard]] std::vector<double> all_weights(std::size_t count) const;

  /// Under a kernel, many rows at once are far quicker than one at a time.
  [[nodiscard]] std::vector<double> values(std::span<const SparseRow> rows) const;
  [[nodiscard]] double value(SparseRow x) const { return values({&x, 1}).front(); }
};

/// The same linear rule, with every row on its boundary clearly in the negative class. `objective`
/// is what it costs, and `total_cost` the price of a unit of loss on every example.
DecisionRule with_ties_broken(DecisionRule rule, double objective, double total_cost);

/// A linear rule for features that are not scaled.
DecisionRule unscaled(DecisionRule rule, const Preprocessing& preprocessing);
/// The same, with a weight for every feature.
LinearFormula in_data_units(const DecisionRule& rule, const Preprocessing& preprocessing);

}  // namespace svmip
