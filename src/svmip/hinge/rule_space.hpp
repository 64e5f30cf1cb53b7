#pragma once

#include <optional>

#include "svmip/hinge/kink_problem.hpp"
#include "svmip/problem/problem.hpp"

namespace svmip {

/// All that is chosen in a RuleSpace, rather than derived.
struct Axes {
  std::vector<double> middle{};
  std::vector<double> scale{};  ///< Of each feature.
  Matrix rows{};                ///< Orthonormal, one for each u.

  static void transfer(auto& archive, auto& self) { archive(self.middle, self.scale, self.rows); }
};

Axes principal_axes(const Problem& problem);

/// A linear-kernel problem in coordinates fit for searching. A point is (u, beta, t): u gives w on
/// the principal axes of the scaled data, beta is the decision value at the middle of the data, and
/// t, for regularisers that need it, stands above the regulariser.
///
/// Only the description of the regulariser differs between formulations:
///   L2: a Hessian.  L1, GSVM2: a sum of |row'u|.  L-infinity: t >= |row'u|.  GSVM1: t >= cuts.
class RuleSpace {
 public:
  explicit RuleSpace(const Problem& problem) : RuleSpace(problem, principal_axes(problem)) {}
  RuleSpace(const Problem& problem, Axes axes);

  [[nodiscard]] const Axes& axes() const { return axes_; }
  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] std::size_t rank() const { return to_weights_.columns(); }
  [[nodiscard]] std::size_t dimension() const { return margins_.columns(); }
  [[nodiscard]] bool has_epigraph() const { return dimension() > rank() + 1; }
  /// Row i times a point is example i's margin.
  [[nodiscard]] const Matrix& margins() const { return margins_; }
  [[nodiscard]] const std::vector<double>& middle() const { return axes_.middle; }
  /// This times u is w.
  [[nodiscard]] const Matrix& to_weights() const { return to_weights_; }
  [[nodiscard]] const Matrix& hessian() const { return hessian_; }
  /// L1 and GSVM2: the regulariser is the weighted sum of |row'x| over these rows of unit length.
  [[nodiscard]] const Matrix& absolute_rows() const { return absolute_rows_; }
  [[nodiscard]] const std::vector<double>& absolute_weights() const { return absolute_weights_; }
  /// L-infinity: t is at least the regulariser where row'x >= 0 for each of these.
  [[nodiscard]] const Matrix& epigraph_rows() const { return epigraph_rows_; }
  /// The problem's signs and limits hold where row'x >= side for each of these rows of unit length.
  [[nodiscard]] const Matrix& sign_rows() const { return sign_rows_; }
  [[nodiscard]] const std::vector<double>& sign_sides() const { return sign_sides_; }
  /// GSVM1 only: w costs the least |alpha|_1 with generators'(y alpha) = to_generators u.
  [[nodiscard]] const Matrix& generators() const { return generators_; }
  [[nodiscard]] const Matrix& to_generators() const { return to_generators_; }
  [[nodiscard]] bool needs_cuts() const { return problem_.norm() == Norm::Gsvm1; }

  /// Adds the regulariser, exactly within `box` if one is given. `cuts` are rows c with c'x >= 0.
  void add_regulariser(KinkProblem& kinks, std::span<const Interval> box, const Matrix& cuts) const;
  /// Adds a penalty for each unit by which a sign is missed.
  void add_signs(KinkProblem& kinks, double penalty) const;
  /// Adds the tail of example i, with that penalty beyond its wall.
  void add_tail(KinkProblem& kinks, std::size_t i, double penalty) const;
  /// The regulariser at a point, or for GSVM1 its t.
  [[nodiscard]] double regulariser(std::span<const double> point) const;
  /// No rule whose regulariser is within `budget` has direction'u above this.
  [[nodiscard]] double largest_along(std::span<const double> direction, double budget) const;
  /// Holds every rule with at most this objective, or one with the same w that is no worse.
  [[nodiscard]] std::vector<Interval> box(double objective) const;

  /// Whether every w has a point. Then the two calls below apply.
  [[nodiscard]] bool spans_all_weights() const { return problem_.traits().of_f_alone; }
  [[nodiscard]] std::vector<double> point_of(const Coefficients& rule) const;
  /// Gives a row of margins() to the next example that the data set has gained. The axes stay.
  void add_next_example();

  /// The rule at a point, without alpha.
  [[nodiscard]] Coefficients rule_at(std::span<const double> point) const;
  /// Rows that, times a point, give each weight and last the intercept. Where GSVM1's data are
  /// collinear, w is not a function of this kind and only the intercept's row is given.
  [[nodiscard]] Matrix coefficient_rows() const;

 private:
  void add_limits();
  void describe_regulariser(const Matrix& rows, const Matrix& axes, std::span<const double> scale);

  Problem problem_;
  Axes axes_;
  Matrix to_weights_;
  std::vector<double> centre_;
  Matrix margins_;
  Matrix hessian_;
  Matrix absolute_rows_;
  std::vector<double> absolute_weights_;
  Matrix epigraph_rows_;
  Matrix sign_rows_;
  std::vector<double> sign_sides_;
  Matrix generators_;
  Matrix to_generators_;
  Matrix dual_;  // largest_along() is a norm of this times the direction.
};

/// The values that normal'x takes on a box.
inline Interval range_on(std::span<const double> normal, std::span<const Interval> box) {
  Interval range{0, 0};
  for (std::size_t j = 0; j < normal.size(); ++j) {
    const double a = normal[j] * box[j].lower;
    const double b = normal[j] * box[j].upper;
    range.lower += a < b ? a : b;
    range.upper += a < b ? b : a;
  }
  return range;
}

}  // namespace svmip
