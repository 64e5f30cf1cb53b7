#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace svmip {

/// A dense row-major matrix.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), values_(rows * columns) {}

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  double& operator()(std::size_t i, std::size_t j) { return values_[i * columns_ + j]; }
  double operator()(std::size_t i, std::size_t j) const { return values_[i * columns_ + j]; }
  std::span<double> row(std::size_t i) { return {values_.data() + i * columns_, columns_}; }
  [[nodiscard]] std::span<const double> row(std::size_t i) const {
    return {values_.data() + i * columns_, columns_};
  }
  [[nodiscard]] const double* data() const { return values_.data(); }

  void append_row(std::span<const double> values) {
    values_.insert(values_.end(), values.begin(), values.end());
    ++rows_;
  }

  static void transfer(auto& archive, auto& self) {
    archive(self.rows_, self.columns_, self.values_);
  }

  [[nodiscard]] Matrix transposed() const;
  [[nodiscard]] std::vector<double> times(std::span<const double> vector) const;
  [[nodiscard]] Matrix times(const Matrix& right) const;

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<double> values_;
};

/// The part of each row that is orthogonal to the rows of `others`, which are independent.
Matrix without_span(Matrix rows, const Matrix& others);

/// The x with (I + factor A'A) x = `side`, by Cholesky on the smaller of A'A and AA'.
std::vector<double> solve_damped(const Matrix& a, double factor, std::vector<double> side);

/// Replaces `side` with the x for which `square` times x is `side`, by Cholesky in place. It reads
/// the start of each row up to the diagonal. False unless the matrix is positive definite. Several
/// sides go end to end.
bool solve_definite(std::span<double> square, std::span<double> side, std::size_t sides = 1);

/// Values in descending order, each with its unit vector as a row of `vectors`.
struct Spectrum {
  std::vector<double> values;
  Matrix vectors;
};

Spectrum eigen_decompose(const Matrix& symmetric);

/// The singular values and a full set of right singular vectors, one for each column.
Spectrum singular_decompose(const Matrix& matrix);

}  // namespace svmip
