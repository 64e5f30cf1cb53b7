#pragma once

#include "svmip/problem/kernel_basis.hpp"
#include "svmip/problem/problem.hpp"

namespace svmip {

/// A problem whose kernel has a low rank, as a linear one on the examples' coordinates in a
/// KernelBasis. Every regulariser has the same value in both.
class Lifted {
 public:
  /// Empty unless the problem has a capped loss and no constraints, and the rank is low enough for
  /// a search over the coordinates to pay.
  static std::optional<Lifted> of(const Problem& problem);

  [[nodiscard]] const Problem& linear() const { return linear_; }
  [[nodiscard]] Coefficients lift(const Coefficients& rule) const;
  /// The same f in terms of alpha: with the rule's own if it has any, or else on the pivots.
  [[nodiscard]] Coefficients lower(Coefficients rule) const;
  /// A bound on the kernel's problem from one on the linear problem. It allows for what the
  /// coordinates lost.
  [[nodiscard]] double lower_bound(double bound) const;

 private:
  Lifted(Problem problem, Problem linear, KernelBasis basis)
      : problem_(std::move(problem)), linear_(std::move(linear)), basis_(std::move(basis)) {}

  Problem problem_;
  Problem linear_;
  KernelBasis basis_;
};

}  // namespace svmip
