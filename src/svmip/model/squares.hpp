#pragma once

#include <vector>

#include "svmip/base/numeric.hpp"
#include "svmip/model/model.hpp"

namespace svmip {

/// The objective's x'Qx, negated if the model maximises, as a sum of squares of linear forms.
struct Squares {
  std::vector<std::vector<Term>> forms;
  /// The most negative eigenvalue that rounding cannot explain, and a column that it involves.
  /// Zero for a convex objective, singular ones included.
  double negative_eigenvalue = 0;
  ColumnId witness{};

  [[nodiscard]] bool convex() const { return negative_eigenvalue == 0; }
};

/// A sparse Q gives sparse forms. Throws InputError if they would be too many to compute.
Squares sum_of_squares(const Model& model);

}  // namespace svmip
