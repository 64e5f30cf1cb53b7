#include "svmip/recognise/low_rank.hpp"

#include <algorithm>

#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

/// What is left of a kernel that was written with twelve digits or more.
constexpr double kRankNoise = 1e-10;

std::span<const double> entries_of(const Matrix& matrix) {
  return {matrix.data(), matrix.rows() * matrix.columns()};
}

std::vector<double> scaled(std::span<const double> values, double factor) {
  std::vector<double> result(values.size());
  add_scaled(result, factor, values);
  return result;
}

/// Takes the outer product from the matrix, and returns the most that rounding has added to an
/// entry.
double subtract(Matrix& matrix, std::span<const double> left, std::span<const double> right) {
  for (std::size_t j = 0; j < matrix.rows(); ++j) add_scaled(matrix.row(j), -left[j], right);
  return kLastDigits * norm_inf(left) * norm_inf(right);
}

}  // namespace

std::optional<LowRank> factor_low_rank(Matrix matrix, std::size_t most) {
  LowRank factors{Matrix(0, matrix.rows()), Matrix(0, matrix.columns())};
  const std::span<const double> entries = entries_of(matrix);
  const double noise = kRankNoise * norm_inf(entries);
  for (;;) {
    const auto pivot =
        std::ranges::max_element(entries, {}, [](double value) { return std::abs(value); });
    const double root = std::sqrt(std::abs(*pivot));
    if (std::abs(*pivot) <= noise) break;
    if (factors.left.rows() == most) return std::nullopt;
    const auto place = static_cast<std::size_t>(pivot - entries.begin());
    std::vector<double> left(matrix.rows());
    for (std::size_t j = 0; j < left.size(); ++j)
      left[j] = matrix(j, place % matrix.columns()) / root;
    const std::vector<double> right = scaled(matrix.row(place / matrix.columns()), root / *pivot);
    factors.error += subtract(matrix, left, right);
    factors.left.append_row(left);
    factors.right.append_row(right);
  }
  factors.error += norm_inf(entries);
  return factors;
}

std::optional<LowRank> factor_low_rank(Matrix matrix, Matrix symmetric, std::size_t most) {
  LowRank factors{Matrix(0, matrix.rows()), Matrix(0, matrix.columns())};
  const double size = norm_inf(entries_of(matrix));
  const double square_size = norm_inf(entries_of(symmetric));
  for (;;) {
    std::size_t pivot = 0;
    for (std::size_t j = 0; j < symmetric.rows(); ++j)
      pivot = symmetric(j, j) > symmetric(pivot, pivot) ? j : pivot;
    if (symmetric(pivot, pivot) <= kRankNoise * square_size) break;
    if (factors.left.rows() == most) return std::nullopt;
    const double factor = 1 / std::sqrt(symmetric(pivot, pivot));
    const std::vector<double> left = scaled(symmetric.row(pivot), factor);
    const std::vector<double> right = scaled(matrix.row(pivot), factor);
    factors.error += subtract(matrix, left, right);
    factors.square_error += subtract(symmetric, left, left);
    factors.left.append_row(left);
    factors.right.append_row(right);
  }
  factors.error += norm_inf(entries_of(matrix));
  factors.square_error += norm_inf(entries_of(symmetric));
  if (factors.error > kSameObjective * size || factors.square_error > kSameObjective * square_size)
    return std::nullopt;
  return factors;
}

}  // namespace svmip
