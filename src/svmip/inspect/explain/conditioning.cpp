#include <algorithm>

#include "svmip/inspect/explain/explain.hpp"
#include "svmip/solvers/coin/basis.hpp"

namespace svmip {
namespace {

/// Above this, a solver's tolerance of 1e-6 can change the first digit of a value.
constexpr double kWellConditioned = 1e6;
constexpr int kEstimateSteps = 5;
constexpr std::size_t kMostBlamed = 10;
/// Of the largest share in the blame.
constexpr double kLeastBlame = 0.05;

Model linear_remainder(const Model& model, std::span<const double> point) {
  Model fixed = fix_integers(model, point);
  const auto hold = [&](std::span<const QuadraticTerm> terms) {
    for (const QuadraticTerm& term : terms) {
      for (const ColumnId id : {term.first, term.second})
        fixed.column(id).lower = fixed.column(id).upper = point[index(id)];
    }
  };
  hold(fixed.quadratic());
  for (const QuadraticRow& part : fixed.quadratic_rows()) hold(part.terms);
  // The point is feasible only to a tolerance that is looser than Clp's.
  for (std::size_t i = 0; i < fixed.rows().size(); ++i) {
    Row& row = fixed.row(row_at(i));
    const double value = activity(fixed, row_at(i), point);
    double shift = std::max(row.lower - value, 0.0) - std::max(value - row.upper, 0.0);
    for (const QuadraticTerm& term : fixed.quadratic(row_at(i))) shift += term.at(point);
    row.lower -= shift;
    row.upper -= shift;
  }
  fixed.minimise();
  return fixed;
}

std::size_t place_of_largest(std::span<const double> values) {
  return static_cast<std::size_t>(
      std::ranges::max_element(values, {}, [](double value) { return std::abs(value); }) -
      values.begin());
}

/// Hager's estimate of the 1-norm of the inverse (1984), with the two vectors that attain it.
struct Inverse {
  explicit Inverse(const Basis& basis) {
    // Uneven, so that it has a part along the difference of two like rows.
    std::vector<double> side(basis.size());
    for (std::size_t i = 0; i < side.size(); ++i)
      side[i] = 1 + std::sin(static_cast<double>(i)) / 2;
    for (int step = 0; step < kEstimateSteps; ++step) {
      std::vector<double> x = basis.solve(side);
      if (!(norm_1(x) > norm * norm_1(side))) return;
      norm = norm_1(x) / norm_1(side);
      by_column = x;
      for (double& value : x) value = value < 0 ? -1 : 1;
      by_row = basis.solve_transposed(x);
      std::ranges::fill(side, 0);
      side[place_of_largest(by_row)] = 1;
    }
  }

  double norm = 0;
  std::vector<double> by_column;  // B times this is nearly 0,
  std::vector<double> by_row;     // and so is this times B.
};

/// The places with a large share, the largest first.
std::vector<std::size_t> most_blamed(std::span<const double> shares) {
  std::vector<std::size_t> places;
  const double least = kLeastBlame * norm_inf(shares);
  for (std::size_t k = 0; k < shares.size(); ++k) {
    if (std::abs(shares[k]) > least) places.push_back(k);
  }
  std::ranges::stable_sort(places, std::greater{},
                           [&](std::size_t k) { return static_cast<float>(std::abs(shares[k])); });
  places.resize(std::min(places.size(), kMostBlamed));
  return places;
}

}  // namespace

std::optional<Conditioning> find_conditioning(const Model& model, std::span<const double> point,
                                              const Deadline& deadline) {
  const Model linear = linear_remainder(model, point);
  if (linear.nonzeros() == 0) return Conditioning();
  LinearProgram program(linear);
  if (program.solve(deadline) != Status::Optimal) return std::nullopt;
  const Basis basis(linear, program);
  if (basis.singular()) return std::nullopt;
  std::vector<double> row_sizes(basis.size());
  std::vector<double> column_sizes(basis.size());
  for (const auto& [row, column, value] : basis.entries()) {
    row_sizes[row] = std::max(row_sizes[row], std::abs(value));
    column_sizes[column] += std::abs(value);
  }
  const Inverse inverse(basis);
  const double norm = norm_inf(column_sizes);
  Conditioning result{norm * inverse.norm, {}, {}};
  if (result.number < kWellConditioned) return result;
  // Either some entries are large, or some rows nearly cancel.
  const bool large = norm > inverse.norm;
  for (const std::size_t i : most_blamed(large ? row_sizes : inverse.by_row))
    result.rows.push_back(linear.rows()[i].name);
  for (const std::size_t k : most_blamed(
           std::span(large ? column_sizes : inverse.by_column).first(basis.columns().size())))
    result.columns.push_back(linear.column(basis.columns()[k]).name);
  return result;
}

}  // namespace svmip
