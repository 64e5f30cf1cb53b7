#pragma once

#include <unordered_map>

#include "svmip/data/dataset.hpp"
#include "svmip/problem/constraints.hpp"
#include "svmip/rule/decision_rule.hpp"

namespace svmip {

/// Leaves out of a linear problem the features that no example has, if there are more features
/// than nonzeros. Their weights are 0 in any case, and the solve then takes memory by the nonzeros.
class UsedFeatures {
 public:
  /// Narrows the data and the constraints.
  UsedFeatures(Dataset& data, const Options& problem, Constraints& constraints);

  /// One more row in the narrow problem's terms. Features that are new to it come last.
  SparseMatrix narrowed(SparseRow x);
  /// The weights of a rule in those terms, and back.
  [[nodiscard]] std::vector<double> narrowed(const DecisionRule& rule) const;
  [[nodiscard]] DecisionRule widened(DecisionRule rule) const;

 private:
  std::size_t place_of(std::size_t feature);

  std::size_t features_;
  std::vector<std::uint32_t> kept_;  // Empty if nothing was left out.
  std::unordered_map<std::size_t, std::size_t> places_;
};

}  // namespace svmip
