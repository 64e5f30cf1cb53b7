#pragma once

#include "svmip/formulate/svm_model.hpp"

namespace svmip {

/// A problem's model with the user's constraints. The usual bounds and big-M values assume that any
/// rule is allowed, so here they are derived by arguments that hold whatever was added.
class ConstrainedModel {
 public:
  explicit ConstrainedModel(const Problem& problem);

  [[nodiscard]] const SvmModel& generated() const { return generated_; }
  /// What the problem means: indicators, and no derived bound. The user's columns come last.
  [[nodiscard]] const Model& exact() const { return exact_; }
  /// The least that the user's columns can cost, within their bounds.
  [[nodiscard]] double least_added_cost() const;

  /// The model with bounds that keep an optimum, given the objective of a feasible point, or
  /// infinity. Each indicator is lowered whose M is below `largest_big_m`.
  [[nodiscard]] Model confined(double objective, double largest_big_m) const;
  /// The same with every indicator lowered. Throws InputError, saying what is needed, if some M
  /// cannot be derived.
  [[nodiscard]] Model lowered(double objective) const;
  /// Moves a feasible point into the bounds derived from its own objective.
  void recentre(std::vector<double>& point) const;

 private:
  [[nodiscard]] bool constrains_intercept() const;
  [[nodiscard]] double budget(double objective) const;
  [[nodiscard]] Region region(double budget) const;

  SvmModel generated_;
  Model exact_;
};

/// Whether no column can lower the linear cost for ever, so that a convex model is not unbounded.
bool has_cost_floor(const Model& model);

}  // namespace svmip
