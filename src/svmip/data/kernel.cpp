#include "svmip/data/kernel.hpp"

#include <cmath>

namespace svmip {

double Kernel::operator()(SparseRow a, SparseRow b) const {
  double sum = 0;
  if (type == KernelType::Rbf) {
    for_each_pair(a, b, [&](double u, double v) { sum += (u - v) * (u - v); });
    return std::exp(-gamma * sum);
  }
  for_each_pair(a, b, [&](double u, double v) { sum += u * v; });
  return is_linear() ? sum : std::pow(gamma * sum + coef0, degree);
}

std::string Kernel::describe() const {
  if (is_linear()) return "linear kernel";
  if (type == KernelType::Rbf) return fmt::format("rbf kernel (gamma {:g})", gamma);
  return fmt::format("poly kernel (gamma {:g}, coef0 {:g}, degree {})", gamma, coef0, degree);
}

Matrix gram_matrix(const Kernel& kernel, const SparseMatrix& x) {
  const std::size_t n = x.rows();
  if (n > kMostKernelExamples) {
    throw InputError(
        "a kernel on {} examples needs a dense matrix of {:.1f} GB, and the limit is {} examples; "
        "use --kernel linear or a sample of the rows",
        n, 8e-9 * static_cast<double>(n * n), kMostKernelExamples);
  }
  Matrix gram(n, n);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      gram(i, j) = gram(j, i) = kernel(x.row(i), x.row(j));
      if (!std::isfinite(gram(i, j))) {
        throw InputError(
            "the {} overflows on this data; use --scale, or a smaller --gamma or --degree",
            kernel.describe());
      }
    }
  }
  return gram;
}

}  // namespace svmip
