#include "svmip/model/squares.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "svmip/base/error.hpp"
#include "svmip/base/matrix.hpp"

namespace svmip {
namespace {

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

void add_block(Squares& squares, const std::vector<QuadraticTerm>& block, double sign) {
  std::map<ColumnId, std::size_t> place;
  std::vector<ColumnId> columns;
  for (const QuadraticTerm& term : block) {
    for (const ColumnId column : {term.first, term.second}) {
      if (place.emplace(column, columns.size()).second) columns.push_back(column);
    }
  }
  const std::size_t size = columns.size();
  if (size > kLargestQuadraticBlock) {
    throw InputError("the quadratic objective links {} columns, and svmip factors {} at most", size,
                     kLargestQuadraticBlock);
  }
  // A unit diagonal keeps a large entry from hiding the curvature of a small one.
  std::vector<double> scale(size, 1.0);
  for (const QuadraticTerm& term : block) {
    if (term.first == term.second) scale[place[term.first]] = std::sqrt(std::abs(term.value));
  }
  Matrix q(size, size);
  for (const QuadraticTerm& term : block) {
    const std::size_t a = place[term.first];
    const std::size_t b = place[term.second];
    q(a, b) = q(b, a) = sign * term.value / (scale[a] * scale[b]);
  }
  const Spectrum spectrum = eigen_decompose(q);
  const double largest = norm_inf(spectrum.values);
  if (spectrum.values.back() <
      std::min(squares.negative_eigenvalue, -kNegativeCurvature * largest)) {
    squares.negative_eigenvalue = spectrum.values.back();
    squares.witness = columns.front();
  }
  for (std::size_t k = 0; k < size && spectrum.values[k] > kShortSumRounding * largest; ++k) {
    std::vector<Term>& form = squares.forms.emplace_back();
    for (std::size_t j = 0; j < size; ++j) {
      form.push_back(
          {columns[j], std::sqrt(spectrum.values[k]) * spectrum.vectors(k, j) * scale[j]});
    }
  }
}

}  // namespace

Squares sum_of_squares(const Model& model) {
  Squares squares;
  for (const auto& [root, block] : linked_blocks(model)) {
    add_block(squares, block, model.header().sense == Sense::Minimise ? 1 : -1);
  }
  return squares;
}

}  // namespace svmip
