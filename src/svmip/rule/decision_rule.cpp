#include "svmip/rule/decision_rule.hpp"

namespace svmip {

double DecisionRule::value(SparseRow x) const {
  if (kernel.is_linear()) return x.dot(weights) + intercept;
  double sum = intercept;
  for (std::size_t j = 0; j < coefficients.size(); ++j)
    sum += coefficients[j] * kernel(support.row(j), x);
  return sum;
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
