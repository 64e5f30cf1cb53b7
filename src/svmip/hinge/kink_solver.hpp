#pragma once

#include "svmip/base/deadline.hpp"
#include "svmip/hinge/active_basis.hpp"
#include "svmip/hinge/kink_problem.hpp"

namespace svmip {

/// Minimises a KinkProblem by an active-set method: it moves along the kinks that it sits on, and
/// crosses as many others in a step as pays. With no Hessian this is a long-step simplex method.
///
/// Nothing that it returns has to be trusted. The minorant comes from multipliers clamped to their
/// bounds, so it is valid however early or inexactly the method stops.
class KinkSolver {
 public:
  explicit KinkSolver(std::size_t dimension);

  /// Starts from `x`, on the kinks that pass through it, and leaves the minimiser there.
  void solve(const KinkProblem& problem, std::span<double> x, const Deadline& deadline = {});
  /// Moves `x` exactly on to its kinks, which solve() shifts by 1e-9 to break ties.
  void snap(const KinkProblem& problem, std::span<double> x);

  /// For each kink, between 0 and its weight.
  [[nodiscard]] const std::vector<double>& multipliers() const { return multipliers_; }
  [[nodiscard]] const Minorant& minorant() const { return minorant_; }
  /// Roughly the floating-point operations so far: a measure of effort that repeats exactly.
  [[nodiscard]] double work() const { return work_; }
  /// Moves along a line so far.
  [[nodiscard]] std::size_t steps() const { return steps_; }

 private:
  struct Crossing {
    double step;
    std::size_t kink;
  };

  void start(std::span<const double> x);
  void update_gradient(std::span<const double> x);
  bool choose_direction();
  void apply_inverse_hessian(std::span<double> reduced);
  bool release_kink();
  bool line_search(std::span<double> x);
  void find_crossings(double slope, double limit);
  bool activate(std::size_t kink);
  void set_side(std::size_t kink, double side);
  void certify(std::span<const double> x);

  const KinkProblem* problem_ = nullptr;
  ActiveBasis basis_;
  std::vector<std::size_t> active_;
  std::vector<double> residuals_;  // offset - normal'x
  std::vector<double> sides_;      // +1 where the kink costs, -1 where it does not, 0 on it.
  std::vector<double> rates_;      // normal'direction
  std::vector<double> multipliers_;
  std::vector<double> shifts_;
  std::vector<Crossing> crossings_;
  std::vector<double> slope_;  // Of the linear part and the kinks that cost.
  std::vector<double> gradient_;
  std::vector<double> direction_;
  std::vector<double> reduced_;
  std::vector<double> scratch_;
  Matrix factor_;
  Minorant minorant_;
  double noise_ = 0;  // Gradients this small are rounding.
  double work_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace svmip
