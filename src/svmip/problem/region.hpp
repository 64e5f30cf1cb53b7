#pragma once

#include <algorithm>
#include <vector>

#include "svmip/problem/problem.hpp"

namespace svmip {

/// Limits within which some optimum under a capped loss is known to lie.
struct Region {
  Loss loss;
  std::vector<Interval> margins;    ///< One for each example.
  std::vector<Interval> weights{};  ///< One for each feature, or none.
  Interval intercept{};

  /// What example i's row needs to be switched off.
  [[nodiscard]] double big_m(std::size_t i) const { return loss.big_m(margins[i].lower); }
  [[nodiscard]] double largest_big_m() const;
  [[nodiscard]] double total_big_m() const;
  [[nodiscard]] bool never_outlier(std::size_t i) const {
    return margins[i].lower > loss.outlier_margin();
  }
  [[nodiscard]] bool always_outlier(std::size_t i) const {
    return margins[i].upper < loss.outlier_margin();
  }

  /// Keeps what lies in both. Both must hold the same optimum.
  void intersect(const Region& other);
};

/// No limits at all.
inline Region open_region(const Problem& problem) {
  return {problem.loss(), std::vector<Interval>(problem.size())};
}

/// An interval widened by enough to cover the tolerances of whoever computed it or will use it.
inline Interval with_room(const Interval& interval) {
  return {interval.lower - kRoomForSolvers * (1 + std::abs(interval.lower)),
          interval.upper + kRoomForSolvers * (1 + std::abs(interval.upper))};
}

/// Limits on the weights and the intercept that keep an optimum, given the objective of some rule.
/// They also keep every better rule that has a non-outlier in each class. Margins are left open.
///
/// Every model of a capped loss gets these bounds, because the cbc program (2.10.8) returns wrong
/// optima on most of them while w is free.
Region bound_coefficients(const Problem& problem, double objective);

/// The same, and the margins too. Not for rSVM, which bounds no margin.
Region derive_region(const Problem& problem, double objective);

}  // namespace svmip
