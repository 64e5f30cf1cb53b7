#pragma once

#include "svmip/data/kernel.hpp"

namespace svmip {

enum class Terms { Signed, Sizes };

/// Some examples, which must outlive it, laid out so that the kernel between any row and all of
/// them is computed on vector instructions. A row's results do not depend on the threads, or on the
/// other rows.
class KernelPanel {
 public:
  /// Every row, here and below, has its features below `features`.
  KernelPanel(const Kernel& kernel, std::span<const SparseRow> members, std::size_t features,
              unsigned threads = 1);

  /// The kernel between `x` and each member.
  void fill(SparseRow x, std::span<double> values) const;
  /// For each row, the sum over the members of factor times kernel.
  [[nodiscard]] std::vector<double> sums(std::span<const SparseRow> rows,
                                         std::span<const double> factors,
                                         Terms terms = Terms::Signed) const;
  /// Roughly the operations that one value takes.
  [[nodiscard]] double work_of_value() const { return work_of_value_; }

 private:
  template <typename Visit>
  void visit(std::span<const SparseRow> rows, std::size_t first, std::size_t last,
             const Visit& take) const;
  [[nodiscard]] std::vector<double> sparse_sums(SparseRow x) const;
  [[nodiscard]] unsigned threads_for(std::size_t rows) const;

  Kernel kernel_;
  std::vector<SparseRow> members_;
  std::size_t features_;
  unsigned threads_;
  double work_of_value_ = 20;
  // Dense members: row t holds the tile t of them, feature by feature.
  Matrix tiles_;
  // Sparse ones: row k holds the members that have the feature used_[k].
  std::vector<std::uint32_t> used_;
  SparseMatrix holders_;
  std::vector<double> squares_;
};

}  // namespace svmip
