#pragma once

#include <memory>
#include <vector>

#include "svmip/model/model.hpp"
#include "svmip/problem/feature_space.hpp"
#include "svmip/problem/formulation.hpp"

namespace svmip {

/// The part of a model that defines f and charges for it. Its columns come first in the model.
class Regulariser {
 public:
  Regulariser() = default;
  Regulariser(const Regulariser&) = delete;
  Regulariser& operator=(const Regulariser&) = delete;
  virtual ~Regulariser() = default;

  /// Adds its columns, rows and objective to an empty model.
  virtual void declare(Model& model) const = 0;
  /// Takes back from what it declared anything that holds only without constraints.
  virtual void admit_constraints(Model& /*model*/) const {}
  /// Appends `factor` times f(x_i), in those columns.
  virtual void append_score(std::size_t i, double factor, std::vector<Term>& terms) const = 0;
  /// From and to the values of those columns.
  [[nodiscard]] virtual Coefficients read(std::span<const double> values) const = 0;
  virtual void write(const Coefficients& rule, std::span<double> values) const = 0;

  [[nodiscard]] virtual double value(const Coefficients& rule) const = 0;
  /// The same, for a caller that has f at every example.
  [[nodiscard]] virtual double value_given(const Coefficients& rule,
                                           std::span<const double> /*scores*/) const {
    return value(rule);
  }
  /// The rule with f = 0.
  [[nodiscard]] virtual Coefficients zero() const = 0;

  /// If value(rule) <= budget, then |f(x_i) - f(x_j)| <= radius(budget) * distance(i, j).
  /// The distance obeys the triangle inequality.
  [[nodiscard]] virtual double distance(std::size_t i, std::size_t j) const = 0;
  [[nodiscard]] virtual double radius(double budget) const { return budget; }

  /// The most that each |w_j| can be within the budget. Empty if the model has no free w.
  [[nodiscard]] virtual std::vector<double> largest_weights(double budget) const = 0;
  /// The most that |f| can be at any example within the budget.
  [[nodiscard]] virtual double largest_score(double budget) const = 0;
  /// Bounds the columns so that weight j stays in the interval.
  virtual void confine_weight(std::size_t j, const Interval& interval, Model& model) const {
    Column& weight = model.column(column_at(j));
    weight.lower = std::max(weight.lower, interval.lower);
    weight.upper = std::min(weight.upper, interval.upper);
  }
};

using MakeRegulariser = std::unique_ptr<Regulariser>(const FeatureSpace&,
                                                     const std::vector<double>& costs);

/// Of w, under the linear kernel; of alpha; and of f at the examples.
MakeRegulariser make_l2, make_l1, make_l_infinity;
MakeRegulariser make_l2_in_alpha, make_gsvm1, make_rsvm;
MakeRegulariser make_gsvm2;

}  // namespace svmip
