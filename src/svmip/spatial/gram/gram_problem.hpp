#pragma once

#include "svmip/hinge/net_costs.hpp"

namespace svmip {

/// A capped loss under the L2 regulariser, stated by the products of its examples. Threads share
/// it. The intercept comes last, as an example of the label 1 that has no length and no cost.
class GramProblem {
 public:
  explicit GramProblem(Problem given);

  /// The examples, without the intercept.
  [[nodiscard]] std::size_t size() const { return problem.size(); }
  /// The products of i with those examples.
  [[nodiscard]] const double* row(std::size_t i) const {
    return i < size() ? gram_->row(i).data() : zeros_.data();
  }
  /// Margins that hold every rule with at most this objective, or one with the same f that is no
  /// worse.
  [[nodiscard]] std::vector<Interval> root(double objective) const;

  const Problem problem;
  NetCosts net;
  std::vector<double> labels;
  std::vector<double> squares;  ///< The diagonal,
  std::vector<double> lengths;  ///< and its roots.
  /// The most roundings in a product, or in a sum over all the examples.
  double roundings = 0;

 private:
  std::shared_ptr<const Matrix> linear_;
  const Matrix* gram_;
  std::vector<double> zeros_;
};

}  // namespace svmip
