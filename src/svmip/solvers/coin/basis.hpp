#pragma once

#include "svmip/solvers/coin/linear_program.hpp"

class CoinFactorization;

namespace svmip {

/// The square matrix B at which a LinearProgram stopped, in the model's own scale. Its first
/// columns are the model's basic ones, and the rest are those of slacks.
class Basis {
 public:
  struct Entry {
    int row;
    int column;
    double value;
  };

  Basis(const Model& model, const LinearProgram& program);
  Basis(const Basis&) = delete;
  Basis& operator=(const Basis&) = delete;
  ~Basis();

  /// If it is, nothing can be solved.
  [[nodiscard]] bool singular() const { return singular_; }
  [[nodiscard]] std::size_t size() const { return pivots_.size(); }
  [[nodiscard]] const std::vector<ColumnId>& columns() const { return columns_; }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  /// The x with B x = side.
  [[nodiscard]] std::vector<double> solve(std::span<const double> side) const;
  /// The y with B'y = side.
  [[nodiscard]] std::vector<double> solve_transposed(std::span<const double> side) const;

 private:
  void factor();

  std::vector<ColumnId> columns_;
  std::vector<Entry> entries_;
  std::vector<int> pivots_;  // The row of each column.
  std::vector<double> row_scales_;
  std::vector<double> column_scales_;
  std::unique_ptr<CoinFactorization> factors_;
  bool singular_ = false;
};

}  // namespace svmip
