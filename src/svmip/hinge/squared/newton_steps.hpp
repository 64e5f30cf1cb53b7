#pragma once

#include "svmip/hinge/squared/kinked_quadratic.hpp"

namespace svmip {

/// cost * max(0, shortfall)^2, where the shortfall is target - y (w'x + lift * b).
struct SquaredTerm {
  SparseRow x;
  double y = 1;
  double cost = 0;
  double lift = 1;
  double target = 1;
  double shortfall = 0;

  [[nodiscard]] double curvature() const { return shortfall > 0 ? 2 * cost : 0; }
};

/// Finds the rule that would be best if every term stayed on its side of its target.
class NewtonStep {
 public:
  NewtonStep() = default;
  NewtonStep(const NewtonStep&) = delete;
  NewtonStep& operator=(const NewtonStep&) = delete;
  virtual ~NewtonStep() = default;

  /// `gradient` is that of the terms and of any L2 norm, at `rule`. A term keeps its place from
  /// call to call.
  virtual Coefficients from(const Coefficients& rule, const Coefficients& gradient,
                            std::span<const SquaredTerm> terms, const Deadline& deadline) = 0;
};

/// Roughly the cycles of a whole fit with exact steps. It is infinite if their matrix is too large.
double work_of_exact_steps(const SparseMatrix& x);

/// Exact steps on the whole Hessian if that is affordable, and otherwise coordinate descent.
std::unique_ptr<NewtonStep> make_newton_step(const Problem& problem);

}  // namespace svmip
