// lpsvm and linfsvm have a dual with a multiplier alpha_i for each example, from 0 to its cost.
// With v the sum of y_i alpha_i x_i, the dual norm of v is at most 1, and the sum of y_i alpha_i is
// 0.
#pragma once

#include "svmip/base/deadline.hpp"
#include "svmip/hinge/duality.hpp"

namespace svmip {

/// A rule and multipliers, with the basis that they suggest. Most examples rest at a bound of
/// alpha, and most features at a weight of 0, or of the largest size, so solves leave those out.
struct LpPoint {
  explicit LpPoint(const Problem& problem);

  Coefficients rule;
  std::vector<double> alpha;
  std::vector<bool> on_margin;  ///< By example: its alpha is in the basis.
  std::vector<bool> free;       ///< By feature: its weight does not rest, and so its v_j is fixed.

  /// The rest follows from the above, by survey().
  std::vector<double> shortfalls;
  std::vector<double> v;
  Stretch stretch;
  double bound = 0;

  void survey(const Problem& problem, std::span<const double> costs);
  /// Whether the stretched rule is as near to the bound as a gap of 0 asks.
  [[nodiscard]] bool is_optimal() const {
    return bound >= (1 - kSameObjective / 2) * stretch.objective;
  }
  /// Each weight that is not chosen as a share of the largest, and 0 for the others.
  [[nodiscard]] std::vector<double> shares(const std::vector<bool>& chosen) const;
  /// How far each example, or each feature, is from wanting to move. It is negative for one that
  /// does, and minus infinity for one that does not rest.
  [[nodiscard]] std::vector<double> example_slacks(std::span<const double> costs) const;
  [[nodiscard]] std::vector<double> feature_slacks(Norm norm) const;
};

/// Adds to `chosen` all that do not rest, and `count` more, from the least slack up. Returns how
/// many of the new ones want to move.
std::size_t choose_least(std::span<const double> slacks, std::size_t count,
                         std::vector<bool>& chosen);

struct Approach {
  double work = 0;
  bool is_enough = false;  ///< The point is optimal, and a vertex would cost more than it did.
};

/// Moves the point near to the optimum by a first-order method, for as long as that is expected to
/// be quicker than the simplex method.
Approach approach_optimum(const Problem& problem, std::span<const double> costs, LpPoint& point,
                          const Deadline& deadline);

}  // namespace svmip
