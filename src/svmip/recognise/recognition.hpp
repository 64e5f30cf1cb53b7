// recognise/ finds a classifier in anybody's model, so that svmip's own search can solve it.
#pragma once

#include "svmip/base/results.hpp"
#include "svmip/problem/problem.hpp"
#include "svmip/recognise/layout.hpp"

namespace svmip {

/// A model as one of svmip's own problems. The model's objective is a constant plus a unit times
/// the problem's, but for an allowance.
class Recognition {
 public:
  /// Empty if the model trains no classifier that the search takes. That is quick to see in most.
  static std::optional<Recognition> of(const Model& model);

  [[nodiscard]] const Problem& problem() const { return problem_.value(); }
  [[nodiscard]] const ClassifierLayout& layout() const { return layout_; }
  /// Empty if the layout is only a part of the model.
  [[nodiscard]] std::optional<Recognised> summary() const;
  /// How the model's weights are scaled in the problem. Empty if it has a kernel in their place.
  [[nodiscard]] std::optional<Preprocessing> features() const;

  /// These two are for the model as a minimisation.
  [[nodiscard]] double objective_of(double own) const { return constant_ + unit_ * own; }
  [[nodiscard]] double bound_from(double own) const;
  /// The rule in the model's columns. It has to be checked, and NaN stands where a solver must
  /// find the value.
  [[nodiscard]] std::vector<double> point_of(const Coefficients& rule) const;

 private:
  Recognition(NormalForm form, ClassifierLayout layout)
      : form_(std::move(form)), layout_(std::move(layout)) {}

  void drop_outlier_limit();
  bool read_losses(Dataset& data, Options& options);
  bool read_features(const std::vector<QuadraticTerm>& quadratic, Dataset& data);
  void bound_weights(const Dataset& data);
  bool read_kernel(const std::vector<QuadraticTerm>& quadratic, double most_objective,
                   Dataset& data);
  void read_constraints(Options& options, Constraints& constraints);
  bool build(const std::vector<QuadraticTerm>& quadratic);

  NormalForm form_;
  ClassifierLayout layout_;
  std::optional<Problem> problem_;
  Norm norm_ = Norm::L1;
  bool has_kernel_ = false;
  std::vector<double> scales_;  // Each weight of the problem, or alpha, over the model's.
  double constant_ = 0;
  double unit_ = 1;
  double margin_error_ = 0;        // As a share of the margin.
  double objective_error_ = 0;     // In the model's units,
  double most_bound_ = kInfinity;  // and the objective up to which those two hold.
};

}  // namespace svmip
