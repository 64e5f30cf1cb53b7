#include "svmip/solvers/coin/basis.hpp"

#include <CoinFactorization.hpp>
#include <CoinIndexedVector.hpp>

namespace svmip {
namespace {

/// CoinFactorization drops small numbers by an absolute test, which is all but turned off.
constexpr double kDropped = 1e-30;
constexpr int kOutOfRoom = -99;
constexpr double kMostRoom = 1e4;

/// Gets a right-hand side by its places in the factors, and returns the solution likewise.
template <typename Solve>
std::vector<double> solved(const CoinFactorization& factors, std::span<const double> side,
                           Solve solve) {
  CoinIndexedVector work;
  CoinIndexedVector values;
  for (CoinIndexedVector* each : {&work, &values}) each->reserve(factors.maximumRowsExtra() + 1);
  for (std::size_t k = 0; k < side.size(); ++k) {
    if (std::abs(side[k]) > kDropped) values.insert(static_cast<int>(k), side[k]);
  }
  solve(&work, &values);
  return {values.denseVector(), values.denseVector() + side.size()};
}

}  // namespace

Basis::Basis(const Model& model, const LinearProgram& program)
    : pivots_(model.rows().size()), row_scales_(size()), column_scales_(size()) {
  std::vector<RowId> slacks;
  std::tie(columns_, slacks) = program.basis();
  singular_ = columns_.size() + slacks.size() != size();
  if (singular_ || size() == 0) return;
  std::vector<int> places(model.columns().size(), -1);
  int place = 0;
  for (const ColumnId column : columns_) places[index(column)] = place++;
  for (std::size_t i = 0; i < size(); ++i) {
    for (const Term& term : model.terms(row_at(i))) {
      if (places[index(term.column)] >= 0)
        entries_.push_back({static_cast<int>(i), places[index(term.column)], term.value});
    }
  }
  for (const RowId row : slacks) entries_.push_back({static_cast<int>(row), place++, 1});
  factor();
}

Basis::~Basis() = default;

void Basis::factor() {
  for (const auto& [row, column, value] : entries_)
    row_scales_[row] = std::max(row_scales_[row], std::abs(value));
  for (const auto& [row, column, value] : entries_)
    column_scales_[column] = std::max(column_scales_[column], std::abs(value) / row_scales_[row]);
  std::vector<int> rows;
  std::vector<int> columns;
  std::vector<double> values;
  for (const auto& [row, column, value] : entries_) {
    rows.push_back(row);
    columns.push_back(column);
    values.push_back(value / row_scales_[row] / column_scales_[column]);
  }
  const int order = static_cast<int>(size());
  const int count = static_cast<int>(values.size());
  int status = kOutOfRoom;
  for (int room = 1; status == kOutOfRoom && room < kMostRoom; room *= 4) {
    factors_ = std::make_unique<CoinFactorization>();
    factors_->zeroTolerance(kDropped);
    status = factors_->factorize(order, order, count, 3 * count + 1000, 6 * count + 1000,
                                 rows.data(), columns.data(), values.data(), pivots_.data(), room);
  }
  singular_ = status != 0;
}

std::vector<double> Basis::solve(std::span<const double> side) const {
  std::vector<double> values(size());
  for (std::size_t i = 0; i < size(); ++i) values[i] = side[i] / row_scales_[i];
  const std::vector<double> by_pivot = solved(
      *factors_, values, [&](auto* work, auto* vector) { factors_->updateColumn(work, vector); });
  for (std::size_t j = 0; j < size(); ++j) values[j] = by_pivot[pivots_[j]] / column_scales_[j];
  return values;
}

std::vector<double> Basis::solve_transposed(std::span<const double> side) const {
  std::vector<double> values(size());
  for (std::size_t j = 0; j < size(); ++j) values[pivots_[j]] = side[j] / column_scales_[j];
  values = solved(*factors_, values,
                  [&](auto* work, auto* vector) { factors_->updateColumnTranspose(work, vector); });
  for (std::size_t i = 0; i < size(); ++i) values[i] /= row_scales_[i];
  return values;
}

}  // namespace svmip
