#include "svmip/rule/decision_rule.hpp"

#include "svmip/base/numeric.hpp"
#include "svmip/data/kernel_panel.hpp"

namespace svmip {

double DecisionRule::weight_of(std::size_t feature) const {
  if (features.empty()) return weights[feature];
  // A search with no branches, which a processor could not predict.
  std::size_t at = 0;
  for (std::size_t left = features.size(); left > 1; left -= left / 2)
    at += left / 2 * static_cast<std::size_t>(features[at + left / 2] <= feature);
  return static_cast<double>(features[at] == feature) * weights[at];
}

std::vector<double> DecisionRule::all_weights(std::size_t count) const {
  std::vector<double> all(count);
  for (std::size_t k = 0; k < weights.size(); ++k) all[feature_of(k)] = weights[k];
  return all;
}

std::vector<double> DecisionRule::values(std::span<const SparseRow> rows) const {
  std::vector<double> sums(rows.size());
  if (!kernel.is_linear())
    sums = KernelPanel(kernel, support.all_rows(), support.columns()).sums(rows, coefficients);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const SparseRow& x = rows[i];
    if (kernel.is_linear() && features.empty()) sums[i] = x.dot(weights);
    for (std::size_t k = 0; k < x.size() && !features.empty(); ++k)
      sums[i] += x.values[k] * weight_of(x.features[k]);
    sums[i] += intercept;
  }
  return sums;
}

DecisionRule with_ties_broken(DecisionRule rule, double objective, double total_cost) {
  const double shift =
      kTieBreak * std::min(rule.unit_margin, 1.0);  // A fixed M does not grow with r.
  if (!rule.kernel.is_linear() || (norm_inf(rule.weights) == 0 && std::abs(rule.intercept) > shift))
    return rule;
  // At a large C even this shift would cost something. Stretched by as much, the rule keeps its
  // margins, and its objective grows by that share at most twice.
  if (shift * total_cost > kSameObjective / 4 * std::abs(objective)) {
    for (double& weight : rule.weights) weight *= 1 + kTieBreak;
    rule.intercept *= 1 + kTieBreak;
  }
  rule.intercept -= shift;
  return rule;
}

DecisionRule unscaled(DecisionRule rule, const Preprocessing& preprocessing) {
  for (std::size_t k = 0; k < rule.weights.size() && !preprocessing.scale.empty(); ++k) {
    rule.weights[k] /= preprocessing.scale[rule.feature_of(k)];
    rule.intercept -= rule.weights[k] * preprocessing.offset[rule.feature_of(k)];
  }
  return rule;
}

LinearFormula in_data_units(const DecisionRule& rule, const Preprocessing& preprocessing) {
  const DecisionRule plain = unscaled(rule, preprocessing);
  return {plain.all_weights(preprocessing.features()), plain.intercept};
}

}  // namespace svmip
