#pragma once

#include <memory>
#include <span>
#include <vector>

namespace svmip {

/// The factors L D L' of a sparse symmetric matrix plus a diagonal that may change, in an order
/// that keeps L sparse. There is no pivoting, so the sum should be definite or quasi-definite.
class SparseFactors {
 public:
  struct Entry {
    std::size_t row;
    std::size_t column;
    double value;
  };

  /// Each entry off the diagonal is given once, and stands for its mirror image too.
  SparseFactors(std::size_t size, std::span<const Entry> entries);
  SparseFactors(const SparseFactors&) = delete;
  SparseFactors& operator=(const SparseFactors&) = delete;
  ~SparseFactors();

  /// About how many operations `factor` takes.
  [[nodiscard]] double work() const;
  /// False if a pivot is 0.
  bool factor(std::span<const double> diagonal);

  [[nodiscard]] std::vector<double> solve(std::span<const double> side) const;
  /// The product with the matrix alone, without the diagonal.
  [[nodiscard]] std::vector<double> times(std::span<const double> vector) const;
  [[nodiscard]] std::span<const double> pivots() const;
  /// L, by columns and with its unit diagonal first in each. The rows are those of the matrix.
  [[nodiscard]] std::vector<Entry> lower() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace svmip
