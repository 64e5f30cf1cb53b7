#include "svmip/data/kernel.hpp"

#include <algorithm>
#include <cmath>

#include "svmip/base/numeric.hpp"

namespace svmip {

namespace {

bool has_no_gaps(SparseRow x) { return x.size() > 0 && x.features.back() + 1 == x.size(); }

double term(const Kernel& kernel, double a, double b) {
  return kernel.type == KernelType::Rbf ? (a - b) * (a - b) : a * b;
}

double from_sum(const Kernel& kernel, double sum) {
  if (kernel.type == KernelType::Rbf) return std::exp(-kernel.gamma * sum);
  return kernel.is_linear() ? sum : std::pow(kernel.gamma * sum + kernel.coef0, kernel.degree);
}

/// The features as rows, if the data is dense enough for that to pay.
Matrix dense_features(const SparseMatrix& x) {
  if (20 * x.nonzeros() < x.rows() * x.columns()) return {};
  Matrix features(x.columns(), x.rows());
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const SparseRow row = x.row(i);
    for (std::size_t k = 0; k < row.size(); ++k) features(row.features[k], i) = row.values[k];
  }
  return features;
}

/// The kernel between example i and each of the first few, summed in the same order as for a pair.
void fill_row(const Kernel kernel, const Matrix& features, std::size_t i, std::span<double> row) {
  const std::size_t size = row.size();
  for (std::size_t k = 0; k < features.rows(); ++k) {
    const std::span<const double> values = features.row(k);
    const double own = values[i];
#pragma omp simd
    for (std::size_t j = 0; j < size; ++j) row[j] += term(kernel, own, values[j]);
  }
  for (double& value : row) value = from_sum(kernel, value);
}

/// Copies the lower triangle to the upper, in tiles that fit the cache.
void mirror(Matrix& matrix) {
  constexpr std::size_t kTile = 32;
  for (std::size_t first = 0; first < matrix.rows(); first += kTile) {
    for (std::size_t j = 0; j < std::min(first + kTile, matrix.rows()); ++j) {
      for (std::size_t i = std::max(first, j + 1); i < std::min(first + kTile, matrix.rows()); ++i)
        matrix(j, i) = matrix(i, j);
    }
  }
}

}  // namespace

double Kernel::operator()(SparseRow a, SparseRow b) const {
  double sum = 0;
  if (a.size() == b.size() && has_no_gaps(a) && has_no_gaps(b)) {
    for (std::size_t k = 0; k < a.size(); ++k) sum += term(*this, a.values[k], b.values[k]);
  } else {
    for_each_pair(a, b, [&](double u, double v) { sum += term(*this, u, v); });
  }
  return from_sum(*this, sum);
}

void Kernel::require_finite(double value) const {
  if (std::isfinite(value)) return;
  throw DataError("the {} overflows on this data; use `scale`, or a smaller `gamma` or `degree`",
                  describe());
}

std::string Kernel::describe() const {
  if (is_linear()) return "linear kernel";
  if (type == KernelType::Rbf) return fmt::format("rbf kernel (gamma {:g})", gamma);
  return fmt::format("poly kernel (gamma {:g}, coef0 {:g}, degree {})", gamma, coef0, degree);
}

Matrix gram_matrix(const Kernel& kernel, const SparseMatrix& x) {
  const std::size_t n = x.rows();
  if (n > kMostKernelExamples) {
    throw DataError(
        "this model on {} examples needs a dense matrix of {:.1f} GB, and the limit is {} "
        "examples; "
        "use `formulation` svm with a soft margin, `kernel` linear or a sample of the rows",
        n, 8e-9 * static_cast<double>(n * n), kMostKernelExamples);
  }
  Matrix gram(n, n);
  const Matrix features = dense_features(x);
  for (std::size_t i = 0; i < n; ++i) {
    const std::span<double> row = gram.row(i).first(i + 1);
    if (features.rows() > 0) {
      fill_row(kernel, features, i, row);
    } else {
      for (std::size_t j = 0; j <= i; ++j) row[j] = kernel(x.row(i), x.row(j));
    }
    kernel.require_finite(norm_1(row));
  }
  mirror(gram);
  return gram;
}

}  // namespace svmip
