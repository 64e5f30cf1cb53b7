#pragma once

#include <vector>

#include "svmip/base/rule_results.hpp"
#include "svmip/data/kernel.hpp"
#include "svmip/data/preprocessing.hpp"

namespace svmip {

/// A decision value for preprocessed features. Above zero means the positive class.
struct DecisionRule {
  Kernel kernel;
  std::vector<double> weights;       ///< Linear kernel: one for each feature.
  SparseMatrix support;              ///< Other kernels: the examples that the rule keeps,
  std::vector<double> coefficients;  ///< and the factor on each.
  double intercept = 0;
  double unit_margin = 1;  ///< The margin that training asked for: 1, or rSVM's r.

  [[nodiscard]] double value(SparseRow x) const;
};

/// The same linear rule, with every row on its boundary clearly in the negative class. `objective`
/// is what it costs, and `total_cost` the price of a unit of loss on every example.
DecisionRule with_ties_broken(DecisionRule rule, double objective, double total_cost);

LinearFormula in_data_units(const DecisionRule& rule, const Preprocessing& preprocessing);

}  // namespace svmip
