#include "svmip/problem/blocks.hpp"

#include <algorithm>

namespace svmip {

void declare_weights(const FeatureSpace& space, Model& model) {
  for (std::size_t j = 0; j < space.data->features(); ++j)
    model.add_column({fmt::format("w_{}", j + 1), -kInfinity});
}

void append_linear_score(const FeatureSpace& space, std::size_t i, double factor,
                         std::vector<Term>& terms) {
  const SparseRow x = space.data->x.row(i);
  for (std::size_t k = 0; k < x.size(); ++k)
    append_entry(terms, x.features[k], factor * x.values[k]);
}

double largest_linear_score(const FeatureSpace& space, std::span<const double> limits) {
  double largest = 0;
  for (std::size_t i = 0; i < space.data->size(); ++i) {
    const SparseRow x = space.data->x.row(i);
    double sum = 0;
    for (std::size_t k = 0; k < x.size(); ++k) sum += std::abs(x.values[k]) * limits[x.features[k]];
    largest = std::max(largest, sum);
  }
  return largest;
}

}  // namespace svmip
