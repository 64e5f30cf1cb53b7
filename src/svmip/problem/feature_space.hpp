#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "svmip/data/dataset.hpp"
#include "svmip/data/kernel_panel.hpp"
#include "svmip/rule/specification.hpp"

namespace svmip {

/// What computing a kernel may take.
struct KernelMeans {
  unsigned threads = 1;
  std::size_t memory = 2'000'000'000;  ///< Bytes, for rows that are kept.
};

/// The examples as a kernel sees them.
class FeatureSpace {
 public:
  /// Throws DataError if the kernel overflows.
  FeatureSpace(std::shared_ptr<const Dataset> examples, const Kernel& chosen, KernelMeans allowed);

  std::shared_ptr<const Dataset> data;
  Kernel kernel;
  KernelMeans means;

  /// Made on first use, and empty under the linear kernel. Throws DataError if it is too large.
  [[nodiscard]] const Matrix& gram() const;
  /// Whether that has been made, for all the examples that there are now.
  [[nodiscard]] bool has_gram() const { return gram_rows_ == data->size(); }
  /// The kernel between an example and itself.
  [[nodiscard]] double diagonal(std::size_t i) const;

  /// f at every example, or the sum of the sizes of its terms.
  [[nodiscard]] std::vector<double> scores(const Coefficients& rule,
                                           Terms terms = Terms::Signed) const;
  /// The same under a non-linear kernel, at the examples from `first` on.
  [[nodiscard]] std::vector<double> kernel_sums(std::span<const double> alpha,
                                                std::size_t first = 0,
                                                Terms terms = Terms::Signed) const;
  /// What each alpha_j multiplies is its sign times this row: y_j x_j, or a generator.
  [[nodiscard]] const SparseMatrix& generators() const {
    return data->generators.rows() > 0 ? data->generators : data->x;
  }
  [[nodiscard]] double sign_of(std::size_t j) const {
    return data->generators.rows() > 0 ? 1 : data->y[j];
  }
  /// The w that alpha makes of those.
  [[nodiscard]] std::vector<double> combine(std::span<const double> alpha) const;
  /// "xi_17" for the example whose id is 17.
  [[nodiscard]] std::string name(std::string_view role, std::size_t example) const;

 private:
  mutable std::mutex making_;
  mutable Matrix gram_;
  mutable std::atomic<std::size_t> gram_rows_ = 0;
};

}  // namespace svmip
