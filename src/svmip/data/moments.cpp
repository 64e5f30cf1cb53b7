#include "svmip/data/moments.hpp"

#include <cmath>

namespace svmip {

ColumnMoments moments_of(const SparseMatrix& x) {
  std::vector<double> means(x.columns());
  std::vector<double> spreads(x.columns());
  const auto n = static_cast<double>(x.rows());
  for (std::size_t i = 0; i < x.rows(); ++i) x.row(i).add_to(means, 1 / n);
  std::vector<double> zeros(x.columns(), n);
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const SparseRow row = x.row(i);
    for (std::size_t k = 0; k < row.size(); ++k) {
      spreads[row.features[k]] += std::pow(row.values[k] - means[row.features[k]], 2);
      --zeros[row.features[k]];
    }
  }
  for (std::size_t j = 0; j < x.columns(); ++j)
    spreads[j] = std::sqrt((spreads[j] + zeros[j] * means[j] * means[j]) / n);
  return {std::move(means), std::move(spreads)};
}

}  // namespace svmip
