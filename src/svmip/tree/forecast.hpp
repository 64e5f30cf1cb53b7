#pragma once

#include <deque>

#include "svmip/problem/problem.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

/// Forecasts when a branch and bound will end. In these searches, each doubling of the time takes
/// about the same amount off the gap.
class Forecast {
 public:
  /// Notes the gap between the objective and the bound, at a time no earlier than the last.
  void add(double seconds, double gap);
  /// The time that the trend of the last two doublings needs to close this share of the gap.
  /// Infinite if the gap has not moved, and empty until there is a trend.
  [[nodiscard]] std::optional<double> seconds_to_close(double share) const;

 private:
  struct Sample {
    double seconds;
    double gap;
  };

  std::deque<Sample> samples_;
};

/// How a kind of search was measured to end.
struct Convergence {
  /// The share of the gap that closes at the trend's pace. The rest goes all at once.
  double gradual_share;
  /// A gap that is worth fewer outliers than this can close at any moment.
  double small_gap;
  /// A forecast can be too long, so it must pass the time left by this factor.
  double clearly_too_long = 10;
};

inline constexpr Convergence kConvergenceOfCells{1, 20};
inline constexpr Convergence kConvergenceOfExamples{0.4, 20};

/// Follows a proof, adds the time left to its progress, and ends it once it is out of reach.
class ProofWatch {
 public:
  /// The proof is given `trial` seconds in any case. After that it ends if it would clearly pass
  /// the time that is left, and either the options allow giving up or that time would add little to
  /// the bound. `incumbent` is the objective of the rule that it starts from.
  ProofWatch(const Problem& problem, const SolveOptions& options, Convergence convergence,
             double incumbent, double trial);
  ProofWatch(const ProofWatch&) = delete;
  ProofWatch& operator=(const ProofWatch&) = delete;

  /// To solve with, while this lives.
  [[nodiscard]] const SolveOptions& options() const { return watched_; }

 private:
  void follow(Progress progress);
  [[nodiscard]] bool is_small(double gap) const;
  [[nodiscard]] bool out_of_reach(double seconds_left) const;

  const Problem& problem_;
  const SolveOptions& given_;
  Convergence convergence_;
  double trial_;
  Patience patience_;
  Forecast forecast_;
  SolveOptions watched_;
};

}  // namespace svmip
