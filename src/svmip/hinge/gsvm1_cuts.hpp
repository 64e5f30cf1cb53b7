#pragma once

#include "svmip/hinge/kink_solver.hpp"
#include "svmip/hinge/rule_space.hpp"

namespace svmip {

/// GSVM1's regulariser as a function of w: the least sum of |alpha| that makes w of the examples.
/// It is found from the dual, max v'w over |x_i'v| <= 1, whose solution is also a cut.
class Gsvm1Cuts {
 public:
  explicit Gsvm1Cuts(const RuleSpace& space);

  /// The regulariser at a point. It sets cut() and alpha().
  double measure(std::span<const double> point);
  /// A row c with c'x >= 0 wherever t is at least the regulariser, tight at the measured point.
  [[nodiscard]] const std::vector<double>& cut() const { return cut_; }
  [[nodiscard]] std::vector<double> alpha() const;
  [[nodiscard]] double work() const { return solver_.work(); }

 private:
  const RuleSpace& space_;
  Matrix no_hessian_;
  KinkProblem dual_;
  KinkSolver solver_;
  std::vector<double> v_;
  double length_ = 0;
  std::vector<double> cut_;
};

}  // namespace svmip
