#pragma once

#include "svmip/data/dataset.hpp"

namespace svmip {

/// Preprocessed examples of two or more classes, in ascending order of id.
struct Examples {
  SparseMatrix x;
  std::vector<std::uint32_t> class_of;
  std::vector<double> weights;
  std::vector<ExampleId> ids;
  std::size_t ids_used = 0;  ///< The highest id given out, perhaps to a row that was left out.

  static Examples of(const Dataset& data);

  [[nodiscard]] std::size_t size() const { return ids.size(); }
  void append(SparseRow row, std::size_t class_index, double weight, ExampleId id);
  /// The examples of two classes.
  [[nodiscard]] Dataset pair(std::size_t negative, std::size_t positive) const;
};

}  // namespace svmip
