#include "svmip/rule/decision_rule.hpp"

#include "svmip/base/numeric.hpp"

namespace svmip {

double DecisionRule::value(SparseRow x) const {
  if (kernel.is_linear()) return x.dot(weights) + intercept;
  double sum = intercept;
  for (std::size_t j = 0; j < coefficients.size(); ++j)
    sum += coefficients[j] * kernel(support.row(j), x);
  return sum;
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

LinearFormula in_data_units(const DecisionRule& rule, const Preprocessing& preprocessing) {
  LinearFormula formula{rule.weights, rule.intercept};
  for (std::size_t j = 0; j < preprocessing.scale.size(); ++j) {
    formula.weights[j] /= preprocessing.scale[j];
    formula.intercept -= formula.weights[j] * preprocessing.offset[j];
  }
  return formula;
}

}  // namespace svmip
