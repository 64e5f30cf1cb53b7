#pragma once

#include "svmip/hinge/rule_space.hpp"
#include "svmip/hinge/shortest_point.hpp"

namespace svmip {

/// The margins of a linear 0-1 problem as half-spaces in (w, b). Their shortest point is the hard
/// margin under the L2 norm, and a guide to it under the others. Threads share it.
struct HalfSpaces {
  explicit HalfSpaces(const RuleSpace& space);

  [[nodiscard]] ShortestPoint origin() const { return {rows, sides}; }
  /// At a point.
  [[nodiscard]] double regulariser(const ShortestPoint& shortest) const;
  /// No rule that lies in the point's active half-spaces has a smaller regulariser.
  [[nodiscard]] double least_regulariser(const ShortestPoint& shortest) const;
  /// Nearly the same, far sooner, and with no proof.
  [[nodiscard]] double estimate(const ShortestPoint& shortest) const;
  /// More half-spaces than this are entered in a row only if rounding makes them cycle.
  [[nodiscard]] std::size_t most_steps() const { return 100 + 20 * rows.columns(); }

  Problem problem;
  std::vector<double> costs;  ///< With each point counted once.
  /// y_i times the example's offset from the middle, and last y_i times a large number. That makes
  /// b nearly free in the length of a point, as it is in the regulariser. The rows of any signs
  /// follow.
  Matrix rows;
  std::vector<double> sides;
  std::vector<double> lengths;  ///< Of the offsets.
  double largest_offset = 0;    ///< In the dual norm.
};

}  // namespace svmip
