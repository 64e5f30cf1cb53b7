// A conflict is a set of examples whose margins no rule meets together, unless its regulariser is
// too large for it to beat the best rule. Under the 0-1 loss, a better rule pays for one example of
// each conflict, so conflicts that share no example add up to a bound. Each one found leaves less
// for the regulariser, which makes the next easier to find.
#pragma once

#include <cstdint>
#include <optional>

#include "svmip/hinge/half_spaces.hpp"

namespace svmip {

enum class Fixing : std::uint8_t { Free, Kept, GivenUp };

/// A part of the search space: the rules that meet the margins of the kept examples, and pay for
/// those given up.
struct Selection {
  std::vector<Fixing> fixings;
  std::vector<std::vector<std::size_t>> conflicts{};  ///< Its last bound's, for the next to shrink.
  double bound = 0;

  [[nodiscard]] std::size_t bytes() const;
  static void transfer(auto& archive, auto& self) {
    archive(self.fixings, self.conflicts, self.bound);
  }
};

/// Bounds selections. One thread's working state.
class ConflictBound {
 public:
  explicit ConflictBound(const HalfSpaces& spaces);

  /// Raises the selection's bound, at most to `cutoff`, and keeps the examples that no rule below
  /// the cutoff can give up. Returns an example to decide next, if any conflict is left.
  std::optional<std::size_t> solve(Selection& selection, double cutoff, const Deadline& deadline);

  /// Of a rule that satisfies all the examples outside the last selection's conflicts.
  [[nodiscard]] const std::vector<double>& margins() const { return margins_; }
  /// That rule's objective.
  [[nodiscard]] double objective() const { return objective_; }

 private:
  bool satisfy(ShortestPoint& shortest, std::span<const std::size_t> open, double budget);
  double take_conflict(Selection& selection);
  double pack(Selection& selection, double cutoff, const Deadline& deadline);
  void measure();

  const HalfSpaces& spaces_;
  ShortestPoint base_;  // Of the kept examples alone.
  ShortestPoint trial_;
  std::vector<std::size_t> kept_;
  std::vector<std::size_t> open_;
  std::vector<double> costs_;  // What the conflicts have left of each.
  std::vector<double> margins_;
  double objective_ = kInfinity;
};

}  // namespace svmip
