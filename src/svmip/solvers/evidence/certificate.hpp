// solvers/evidence/ is what every verdict on a model rests on. Any multipliers of the rows give a
// lower bound, and this file computes it, so nothing about how they were found has to be trusted.
// Infeasibility and unboundedness are positive bounds on the two models of alternatives.hpp.
#pragma once

#include "svmip/base/wide.hpp"
#include "svmip/model/model.hpp"

namespace svmip {

/// A point near the optimum of a convex minimisation, and multipliers that are meant to prove it.
struct Certificate {
  std::vector<Wide> point;
  std::vector<Wide> multipliers;  ///< One for each row. A positive one presses on the lower side.

  [[nodiscard]] std::vector<double> rounded_point() const;
};

/// The slope of the Lagrangian along a column.
struct ReducedCost {
  Wide value;
  double rounding = 0;       ///< How far the last digits of the model's entries could move it.
  double largest_entry = 0;  ///< In the rows that have a multiplier.
};

/// Sets to 0 each multiplier that presses on a side which its row lacks.
void drop_false_multipliers(const Model& model, Certificate& certificate);

std::vector<ReducedCost> reduced_costs(const Model& model, const Certificate& certificate);

/// A lower bound on a convex minimisation with no indicators, whose integers are relaxed. It may be
/// minus infinity.
///
/// Each reduced cost is charged for as far as its column can go in any point as good as this one.
/// Where nothing limits a column, that is as far as doubles can follow it, and a reduced cost
/// within the rounding of the entries counts as 0. The bound is then lowered by all that this
/// rounding is worth at the point.
double checked_bound(const Model& model, Certificate certificate);

}  // namespace svmip
