#include "svmip/data/examples.hpp"

namespace svmip {

Examples Examples::of(const Dataset& data) {
  Examples examples{data.x, {}, data.weights, data.ids};
  for (const double y : data.y) examples.class_of.push_back(y > 0 ? 1 : 0);
  examples.ids_used = data.ids.empty() ? 0 : static_cast<std::size_t>(number(data.ids.back()));
  return examples;
}

void Examples::append(SparseRow row, std::size_t class_index, double weight, ExampleId id) {
  x.append_row(row);
  class_of.push_back(static_cast<std::uint32_t>(class_index));
  weights.push_back(weight);
  ids.push_back(id);
}

Dataset Examples::pair(std::size_t negative, std::size_t positive) const {
  Dataset data{SparseMatrix(x.columns()), {}, {}, {}};
  std::size_t nonzeros = 0;
  for (std::size_t i = 0; i < size(); ++i)
    nonzeros += class_of[i] == negative || class_of[i] == positive ? x.row(i).size() : 0;
  data.x.reserve(nonzeros);
  for (std::size_t i = 0; i < size(); ++i) {
    if (class_of[i] == negative || class_of[i] == positive)
      data.append(x.row(i), class_of[i] == positive ? 1 : -1, weights[i], ids[i]);
  }
  return data;
}

}  // namespace svmip
