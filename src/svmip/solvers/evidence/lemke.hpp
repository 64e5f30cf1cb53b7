#pragma once

#include <optional>

#include "svmip/base/deadline.hpp"
#include "svmip/base/wide.hpp"

namespace svmip {

/// Find z >= 0 such that w = M z + q >= 0, and z_i w_i = 0 for each i. M is positive semidefinite,
/// and each entry has the size of its mirror image.
class Complementarity {
 public:
  explicit Complementarity(std::size_t size) : size_(size), entries_(size * (size + kExtra)) {}

  Wide& m(std::size_t row, std::size_t column) { return entries_[row * (size_ + kExtra) + column]; }
  Wide& q(std::size_t row) { return m(row, size_); }

  /// By Lemke's method on a dense tableau, which this uses up. Empty if there is no solution, or at
  /// the deadline.
  std::optional<std::vector<Wide>> solve(const Deadline& deadline) &&;

 private:
  /// After M come q, a copy of q that is disturbed against cycling, and the artificial column.
  static constexpr std::size_t kExtra = 3;

  Wide& disturbed(std::size_t row) { return m(row, size_ + 1); }
  std::vector<double> equilibrate();
  std::optional<std::size_t> blocking_row(std::size_t column);
  void pivot(std::size_t row, std::size_t column);

  std::size_t size_;
  std::vector<Wide> entries_;
};

}  // namespace svmip
