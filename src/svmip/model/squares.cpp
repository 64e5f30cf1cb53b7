#include "svmip/model/squares.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "svmip/base/error.hpp"
#include "svmip/base/matrix.hpp"
#include "svmip/base/sparse_factors.hpp"

namespace svmip {
namespace {

/// Up to this size, a block is dense whatever its entries.
constexpr std::size_t kSmallBlock = 50;
constexpr std::size_t kLargestDenseBlock = 5000;

/// The terms of Q, grouped so that no two groups share a column.
std::map<std::size_t, std::vector<QuadraticTerm>> linked_blocks(const Model& model) {
  std::vector<std::size_t> parent(model.columns().size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](ColumnId column) {
    std::size_t at = index(column);
    while (parent[at] != at) at = parent[at] = parent[parent[at]];
    return at;
  };
  for (const QuadraticTerm& term : model.quadratic()) parent[root(term.second)] = root(term.first);
  std::map<std::size_t, std::vector<QuadraticTerm>> blocks;
  for (const QuadraticTerm& term : model.quadratic()) blocks[root(term.first)].push_back(term);
  return blocks;
}

/// A linked block of Q, scaled to a unit diagonal so that a large entry cannot hide the curvature
/// of a small one.
struct Block {
  Block(const std::vector<QuadraticTerm>& terms, double sign) {
    std::map<ColumnId, std::size_t> place;
    for (const QuadraticTerm& term : terms) {
      for (const ColumnId column : {term.first, term.second}) {
        if (place.emplace(column, columns.size()).second) columns.push_back(column);
      }
      entries.push_back({place[term.first], place[term.second], sign * term.value});
    }
    scales.assign(size(), 1);
    for (const auto& [a, b, value] : entries) {
      if (a == b) scales[a] = std::sqrt(std::abs(value));
    }
    for (auto& [a, b, value] : entries) value /= scales[a] * scales[b];
  }

  [[nodiscard]] std::size_t size() const { return columns.size(); }
  [[nodiscard]] Term term(std::size_t place, double value) const {
    return {columns[place], value * scales[place]};
  }

  void note(double eigenvalue, double largest, Squares& squares) const {
    if (eigenvalue >= std::min(squares.negative_eigenvalue, -kNegativeCurvature * largest)) return;
    squares.negative_eigenvalue = eigenvalue;
    squares.witness = columns.front();
  }

  std::vector<ColumnId> columns;
  std::vector<double> scales;
  std::vector<SparseFactors::Entry> entries;
};

/// Eigenvectors give the fewest squares.
void add_dense(const Block& block, Squares& squares) {
  Matrix q(block.size(), block.size());
  for (const auto& [a, b, value] : block.entries) q(a, b) = q(b, a) = value;
  const Spectrum spectrum = eigen_decompose(q);
  const double largest = norm_inf(spectrum.values);
  block.note(spectrum.values.back(), largest, squares);
  for (std::size_t k = 0; k < block.size() && spectrum.values[k] > kShortSumRounding * largest;
       ++k) {
    std::vector<Term>& form = squares.forms.emplace_back();
    for (std::size_t j = 0; j < block.size(); ++j)
      form.push_back(block.term(j, std::sqrt(spectrum.values[k]) * spectrum.vectors(k, j)));
  }
}

/// The least shift of the diagonal that makes every pivot positive is the negative of the least
/// eigenvalue, if that is below 0.
void add_sparse(const Block& block, SparseFactors& factors, Squares& squares) {
  const auto is_definite = [&](double shift) {
    return factors.factor(std::vector(block.size(), shift)) &&
           std::ranges::all_of(factors.pivots(), [](double pivot) { return pivot > 0; });
  };
  Interval shift{0, kLastDigits};
  while (!is_definite(shift.upper) && std::isfinite(shift.upper))
    shift = {shift.upper, 4 * shift.upper};
  std::vector<double> row_sums(block.size());
  for (const auto& [a, b, value] : block.entries) {
    row_sums[a] += std::abs(value);
    if (a != b) row_sums[b] += std::abs(value);
  }
  if (shift.upper > kNegativeCurvature) {
    for (int halving = 0; halving < 12; ++halving) {
      const double middle = std::midpoint(shift.lower, shift.upper);
      (is_definite(middle) ? shift.upper : shift.lower) = middle;
    }
    block.note(-shift.upper, norm_inf(row_sums), squares);
    if (!squares.convex() || !is_definite(shift.upper)) return;
  }
  const std::size_t first = squares.forms.size();
  squares.forms.resize(first + block.size());
  for (const auto& [row, k, value] : factors.lower())
    squares.forms[first + k].push_back(block.term(row, std::sqrt(factors.pivots()[k]) * value));
}

void add_block(const Block& block, Squares& squares) {
  const std::size_t size = block.size();
  if (size <= kSmallBlock ||
      (size <= kLargestDenseBlock && 10 * block.entries.size() > size * size))
    return add_dense(block, squares);
  SparseFactors factors(size, block.entries);
  if (factors.work() > std::pow(kLargestDenseBlock, 3) / 3) {
    throw InputError(
        "the quadratic objective links {} columns, and its factors would be larger than those of a "
        "dense one on {}, which is svmip's limit; use another `solver`",
        size, kLargestDenseBlock);
  }
  add_sparse(block, factors, squares);
}

}  // namespace

Squares sum_of_squares(const Model& model) {
  Squares squares;
  for (const auto& [root, block] : linked_blocks(model)) {
    add_block(Block(block, model.header().sense == Sense::Minimise ? 1 : -1), squares);
  }
  return squares;
}

}  // namespace svmip
