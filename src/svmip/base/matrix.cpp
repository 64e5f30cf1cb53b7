#include "svmip/base/matrix.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/SVD>
#include <algorithm>

#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

Eigen::MatrixXd to_eigen(const Matrix& matrix, std::size_t rows) {
  Eigen::MatrixXd result = Eigen::MatrixXd::Zero(static_cast<Eigen::Index>(rows),
                                                 static_cast<Eigen::Index>(matrix.columns()));
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    for (std::size_t j = 0; j < matrix.columns(); ++j) {
      result(static_cast<Eigen::Index>(i), static_cast<Eigen::Index>(j)) = matrix(i, j);
    }
  }
  return result;
}

void append(Spectrum& spectrum, double value, const Eigen::MatrixXd& vectors, Eigen::Index column) {
  spectrum.values.push_back(value);
  spectrum.vectors.append_row({vectors.col(column).data(), spectrum.vectors.columns()});
}

}  // namespace

Matrix Matrix::transposed() const {
  Matrix result(columns_, rows_);
  for (std::size_t i = 0; i < rows_; ++i) {
    for (std::size_t j = 0; j < columns_; ++j) result(j, i) = (*this)(i, j);
  }
  return result;
}

std::vector<double> Matrix::times(std::span<const double> vector) const {
  std::vector<double> result(rows_);
  for (std::size_t i = 0; i < rows_; ++i) result[i] = dot(row(i), vector);
  return result;
}

Matrix Matrix::times(const Matrix& right) const {
  Matrix result(rows_, right.columns_);
  for (std::size_t i = 0; i < rows_; ++i) {
    for (std::size_t k = 0; k < columns_; ++k)
      add_scaled(result.row(i), (*this)(i, k), right.row(k));
  }
  return result;
}

Matrix without_span(Matrix rows, const Matrix& others) {
  if (others.rows() == 0) return rows;
  const Matrix basis = singular_decompose(others).vectors;
  for (std::size_t i = 0; i < rows.rows(); ++i) {
    for (std::size_t k = 0; k < others.rows(); ++k)
      add_scaled(rows.row(i), -dot(rows.row(i), basis.row(k)), basis.row(k));
  }
  return rows;
}

std::vector<double> solve_damped(const Matrix& a, double factor, std::vector<double> side) {
  if (a.rows() == 0) return side;
  const Eigen::Map<const Eigen::MatrixXd> turned(a.data(), static_cast<Eigen::Index>(a.columns()),
                                                 static_cast<Eigen::Index>(a.rows()));
  const bool wide = a.rows() < a.columns();
  const Eigen::Index size = wide ? turned.cols() : turned.rows();
  Eigen::MatrixXd square = Eigen::MatrixXd::Identity(size, size);
  if (wide) square.selfadjointView<Eigen::Lower>().rankUpdate(turned.transpose(), factor);
  if (!wide) square.selfadjointView<Eigen::Lower>().rankUpdate(turned, factor);
  square.diagonal() *= 1 + kShortSumRounding;
  std::vector<double> small = wide ? a.times(side) : side;
  Eigen::Map<Eigen::VectorXd> solution(small.data(), size);
  solution = square.llt().solve(solution).eval();
  if (!wide) return small;
  for (std::size_t i = 0; i < a.rows(); ++i) add_scaled(side, -factor * small[i], a.row(i));
  return side;
}

bool solve_definite(std::span<double> square, std::span<double> side, std::size_t sides) {
  const auto size = static_cast<Eigen::Index>(side.size() / sides);
  Eigen::Map<Eigen::MatrixXd> turned(square.data(), size, size);
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>, Eigen::Upper> factors(turned);
  for (std::size_t k = 0; k < sides && factors.info() == Eigen::Success; ++k) {
    Eigen::Map<Eigen::VectorXd> solution(side.data() + k * (side.size() / sides), size);
    solution = factors.solve(solution);
  }
  return factors.info() == Eigen::Success;
}

Spectrum eigen_decompose(const Matrix& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
      to_eigen(symmetric, symmetric.rows()));
  Spectrum spectrum{{}, Matrix(0, symmetric.columns())};
  for (Eigen::Index k = solver.eigenvalues().size() - 1; k >= 0; --k) {
    append(spectrum, solver.eigenvalues()(k), solver.eigenvectors(), k);
  }
  return spectrum;
}

Spectrum singular_decompose(const Matrix& matrix) {
  Spectrum spectrum{{}, Matrix(0, matrix.columns())};
  if (matrix.columns() == 0) return spectrum;
  // Zero rows make a wide matrix square, so that the null space gets its vectors too.
  const Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::HouseholderQRPreconditioner> solver(
      to_eigen(matrix, std::max(matrix.rows(), matrix.columns())), Eigen::ComputeFullV);
  for (Eigen::Index k = 0; k < solver.singularValues().size(); ++k) {
    append(spectrum, solver.singularValues()(k), solver.matrixV(), k);
  }
  return spectrum;
}

}  // namespace svmip
