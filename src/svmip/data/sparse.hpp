#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace svmip {

/// A view of one row's nonzeros, in ascending order of feature.
struct SparseRow {
  std::span<const std::uint32_t> features;
  std::span<const double> values;

  [[nodiscard]] std::size_t size() const { return values.size(); }

  [[nodiscard]] double dot(std::span<const double> dense) const {
    double sum = 0;
    for (std::size_t k = 0; k < size(); ++k) sum += values[k] * dense[features[k]];
    return sum;
  }

  void add_to(std::span<double> dense, double factor) const {
    for (std::size_t k = 0; k < size(); ++k) dense[features[k]] += factor * values[k];
  }
};

/// Calls visit(a_j, b_j) for each feature that is nonzero in either row.
template <typename Visit>
void for_each_pair(SparseRow a, SparseRow b, Visit visit) {
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < a.size() || j < b.size()) {
    const bool in_a = j == b.size() || (i < a.size() && a.features[i] <= b.features[j]);
    const bool in_b = i == a.size() || (j < b.size() && b.features[j] <= a.features[i]);
    visit(in_a ? a.values[i] : 0.0, in_b ? b.values[j] : 0.0);
    i += in_a ? 1 : 0;
    j += in_b ? 1 : 0;
  }
}

/// Rows of nonzeros, built one row at a time.
class SparseMatrix {
 public:
  SparseMatrix() = default;
  explicit SparseMatrix(std::size_t columns) : columns_(columns) {}

  [[nodiscard]] std::size_t rows() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::size_t nonzeros() const { return values_.size(); }
  /// The size of the largest entry.
  [[nodiscard]] double largest() const { return largest_; }
  [[nodiscard]] SparseRow row(std::size_t i) const {
    const std::size_t size = starts_[i + 1] - starts_[i];
    return {{features_.data() + starts_[i], size}, {values_.data() + starts_[i], size}};
  }

  [[nodiscard]] std::vector<SparseRow> all_rows() const {
    std::vector<SparseRow> all(rows());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = row(i);
    return all;
  }

  void reserve(std::size_t nonzeros) {
    features_.reserve(nonzeros);
    values_.reserve(nonzeros);
  }
  /// Adds to the open row, in ascending order of feature. The matrix widens to fit.
  void push(std::size_t feature, double value) {
    if (feature >= columns_) columns_ = feature + 1;
    if (value == 0) return;
    features_.push_back(static_cast<std::uint32_t>(feature));
    values_.push_back(value);
    largest_ = std::max(largest_, std::abs(value));
  }
  void end_row() { starts_.push_back(values_.size()); }

  void append_row(SparseRow row) {
    if (row.size() > 0) columns_ = std::max<std::size_t>(columns_, row.features.back() + 1);
    features_.insert(features_.end(), row.features.begin(), row.features.end());
    values_.insert(values_.end(), row.values.begin(), row.values.end());
    for (const double value : row.values) largest_ = std::max(largest_, std::abs(value));
    end_row();
  }

  bool operator==(const SparseMatrix&) const = default;

 private:
  std::size_t columns_ = 0;
  std::vector<std::size_t> starts_{0};
  std::vector<std::uint32_t> features_;
  std::vector<double> values_;
  double largest_ = 0;
};

}  // namespace svmip
