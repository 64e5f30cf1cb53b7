#include "svmip/base/sparse_factors.hpp"

#include <Eigen/SparseCholesky>
#include <algorithm>

namespace svmip {
namespace {

using Sparse = Eigen::SparseMatrix<double, Eigen::ColMajor, Eigen::Index>;

Eigen::Map<const Eigen::VectorXd> as_vector(std::span<const double> values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

std::vector<double> values_of(const Eigen::VectorXd& vector) {
  return {vector.begin(), vector.end()};
}

}  // namespace

struct SparseFactors::State : Eigen::SimplicialLDLT<Sparse> {
  Sparse matrix;
  std::vector<double> pivots;

  /// Its pattern is known before its values.
  [[nodiscard]] const Sparse& strictly_lower() const { return m_matrix; }
};

SparseFactors::SparseFactors(std::size_t size, std::span<const Entry> entries)
    : state_(std::make_unique<State>()) {
  const auto order = static_cast<Eigen::Index>(size);
  std::vector<Eigen::Triplet<double, Eigen::Index>> triplets;
  triplets.reserve(size + entries.size());
  for (Eigen::Index k = 0; k < order; ++k) triplets.emplace_back(k, k, 0);
  for (const auto& [row, column, value] : entries)
    triplets.emplace_back(std::max(row, column), std::min(row, column), value);
  state_->matrix.resize(order, order);
  state_->matrix.setFromTriplets(triplets.begin(), triplets.end());
  state_->analyzePattern(state_->matrix);
}

SparseFactors::~SparseFactors() = default;

double SparseFactors::work() const {
  const Sparse& lower = state_->strictly_lower();
  double work = 0;
  for (Eigen::Index k = 0; k < lower.outerSize(); ++k)
    work += std::pow(lower.outerIndexPtr()[k + 1] - lower.outerIndexPtr()[k], 2);
  return work;
}

bool SparseFactors::factor(std::span<const double> diagonal) {
  Sparse sum = state_->matrix;
  sum.diagonal() += as_vector(diagonal);
  state_->factorize(sum);
  if (state_->info() != Eigen::Success) return false;
  state_->pivots = values_of(state_->vectorD());
  return true;
}

std::vector<double> SparseFactors::solve(std::span<const double> side) const {
  return values_of(state_->solve(as_vector(side)));
}

std::vector<double> SparseFactors::times(std::span<const double> vector) const {
  return values_of(state_->matrix.selfadjointView<Eigen::Lower>() * as_vector(vector));
}

std::span<const double> SparseFactors::pivots() const { return state_->pivots; }

std::vector<SparseFactors::Entry> SparseFactors::lower() const {
  const auto entry = [&](Eigen::Index row, Eigen::Index column, double value) {
    return Entry{static_cast<std::size_t>(state_->permutationPinv().indices()[row]),
                 static_cast<std::size_t>(column), value};
  };
  std::vector<Entry> entries;
  for (Eigen::Index k = 0; k < state_->matrix.outerSize(); ++k) {
    entries.push_back(entry(k, k, 1));
    for (Sparse::InnerIterator each(state_->strictly_lower(), k); each; ++each)
      entries.push_back(entry(each.row(), k, each.value()));
  }
  return entries;
}

}  // namespace svmip
