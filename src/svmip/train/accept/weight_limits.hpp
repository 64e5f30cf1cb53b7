#pragma once

#include "svmip/problem/svm_model.hpp"

namespace svmip {

/// Holds the weights to a constrained model's limits, once its integers are fixed. A solver may
/// miss such a limit by its tolerance, which a large feature turns into whole margins. On a model
/// with no constraints this does nothing.
class WeightLimits {
 public:
  WeightLimits(const SvmModel& svm, std::span<const double> point);

  /// The model to solve again, in which enforce() has fixed some weights.
  [[nodiscard]] const Model& model() const { return fixed_ ? *fixed_ : svm_.model(); }
  /// Moves the weights into their bounds. If that moves a margin, the weight is fixed there in
  /// model(), and the result is true.
  bool enforce(std::vector<double>& point);
  /// Whether the rows among the weights hold closely enough to leave the objective as it is.
  [[nodiscard]] bool are_kept(std::span<const double> point) const;
  /// With the weights as the point has them, and none that is only rounding.
  [[nodiscard]] Coefficients rule_at(std::span<const double> point) const;

 private:
  const SvmModel& svm_;
  std::optional<Model> fixed_;
  std::vector<double> sizes_;  // The largest magnitude of each feature.
  std::vector<double>
      leverage_;  // How far a unit of each column moves a margin, if it is a weight.
};

}  // namespace svmip
