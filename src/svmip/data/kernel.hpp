#pragma once

#include <array>
#include <string>

#include "svmip/base/choices.hpp"
#include "svmip/base/matrix.hpp"
#include "svmip/base/named.hpp"
#include "svmip/data/sparse.hpp"

namespace svmip {

/// As in LIBSVM: a'b, exp(-gamma |a - b|^2) or (gamma a'b + coef0)^degree.
struct Kernel {
  KernelType type = KernelType::Linear;
  double gamma = 1;
  int degree = 3;
  double coef0 = 0;

  [[nodiscard]] bool is_linear() const { return type == KernelType::Linear; }
  double operator()(SparseRow a, SparseRow b) const;
  /// Throws DataError if a value of it has overflowed.
  void require_finite(double value) const;
  /// "rbf kernel (gamma 0.5)"
  [[nodiscard]] std::string describe() const;
};

/// Most examples in a Gram matrix, which then takes 3.2 GB.
inline constexpr std::size_t kMostKernelExamples = 20'000;

/// Throws InputError, before allocating, for more examples than the limit. Exported models hold
/// these numbers, so unlike a KernelPanel's they do not depend on the vector instructions.
Matrix gram_matrix(const Kernel& kernel, const SparseMatrix& x);

}  // namespace svmip
