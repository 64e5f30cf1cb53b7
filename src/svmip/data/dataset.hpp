#pragma once

#include <vector>

#include "svmip/base/ids.hpp"
#include "svmip/base/tail.hpp"
#include "svmip/data/sparse.hpp"

namespace svmip {

/// Two classes of numeric examples, ready for a formulation.
struct Dataset {
  SparseMatrix x;
  std::vector<double> y;        ///< +1 or -1.
  std::vector<double> weights;  ///< Positive. An example's cost is C times its weight.
  std::vector<ExampleId> ids;
  /// These two come only from a model file. Without tails, a fixed M is the same for all examples.
  /// Without generators, GSVM1 makes w of the examples themselves.
  std::vector<Tail> tails{};
  SparseMatrix generators{};

  [[nodiscard]] std::size_t size() const { return y.size(); }
  [[nodiscard]] std::size_t features() const { return x.columns(); }

  void append(SparseRow row, double label, double weight, ExampleId id) {
    x.append_row(row);
    y.push_back(label);
    weights.push_back(weight);
    ids.push_back(id);
  }

  /// Appends a dense example, numbered after the last.
  void add(std::span<const double> values, double label, double weight = 1) {
    for (std::size_t j = 0; j < values.size(); ++j) x.push(j, values[j]);
    x.end_row();
    y.push_back(label);
    weights.push_back(weight);
    ids.push_back(ExampleId{ids.empty() ? 1 : number(ids.back()) + 1});
  }
};

}  // namespace svmip
