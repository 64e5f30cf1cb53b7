// On an interval of its margin, each example's loss gives way to its convex envelope e_i. For any
// multipliers a, with f = sum of y_i a_i K_i and the intercept's own a chosen so that y'a = 0,
//   sum of min(e_i(m) + a_i m) - |f|^2 / 2
// is a bound on every rule within the intervals. So the ascent may stop anywhere. Each minimum is
// piecewise linear in a_i, and a step moves one pair as in sequential minimal optimisation.
#pragma once

#include "svmip/spatial/gram/gram_problem.hpp"

namespace svmip {

/// Multipliers to start from. Infinity stands for the slope of the envelope, whatever that is then.
using Multipliers = std::vector<float>;

/// One thread's working state.
class GramDual {
 public:
  explicit GramDual(const GramProblem& gram);

  /// Sets every interval. They are finite, and one of a given-up example ends at the outliers'
  /// margin.
  void confine(std::span<const Interval> margins);
  /// Ascends from `start` and leaves the result there. It ends at `goal`, after `steps`, or once no
  /// margin is off by more than `tolerance`. Returns a bound that allows for rounding.
  double solve(Multipliers& start, double goal, double tolerance, std::size_t steps,
               const Deadline& deadline);
  /// Raises the lower end of an undecided example's interval, at most to the outliers' margin, over
  /// what no rule below `incumbent` can have. Returns that end.
  double probe(std::size_t example, Multipliers& start, double incumbent);

  // These three are about the last solve.
  [[nodiscard]] bool converged() const { return converged_; }
  /// A margin that only the tolerance keeps below a corner of its envelope is at that corner.
  [[nodiscard]] std::vector<double> margins() const;
  [[nodiscard]] double objective(std::span<const double> margins) const;

 private:
  /// base + slope * max(0, corner - margin), within the range.
  struct Term {
    Interval range;
    double corner = 0;
    double base = 0;
    double slope = 0;
  };

  void set_term(std::size_t i, Interval range);
  void aim(std::size_t i);
  void load(const Multipliers& start);
  void store(Multipliers& start) const;
  /// The value, less what rounding may have added to it.
  double evaluate();
  [[nodiscard]] double next_break(std::size_t i, double direction) const;
  double step(double most_gain);
  void move_scores(std::size_t up, std::size_t down, double move);

  const GramProblem& gram_;
  std::vector<Term> terms_;
  std::vector<double> alpha_;
  std::vector<double> scores_;
  // The decision value that each example asks for if y a is to rise, and if it is to fall.
  std::vector<double> rising_;
  std::vector<double> falling_;
  std::int32_t place_mask_;
  std::size_t up_ = 0;  // The example that gains most by rising.
  double intercept_ = 0;
  double value_ = 0;
  // What has gone into the scores since they were computed afresh: sizes, and steps.
  double travel_ = 0;
  double steps_ = 0;
  bool converged_ = false;
};

}  // namespace svmip
