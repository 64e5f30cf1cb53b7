#pragma once

#include <optional>

#include "svmip/model/model.hpp"

namespace svmip {

/// A chain of bounds that ends in one which cannot hold.
struct Contradiction {
  std::vector<RowId> rows;  ///< All that it uses, the last first.
  std::vector<std::size_t> sets;
  /// The model's own bounds that it uses: -1 for a column's lower one, and 1 for its upper one.
  std::vector<Term> bounds;
  std::optional<ColumnId> column;  ///< Set if this has no value left, and not the last row.
  Interval reach;                  ///< What is left of that column, or of that row's terms.
};

/// Narrows the columns by one row or set after another, with integers rounded, for a time that is
/// linear in the model's size. A contradiction proves that every point misses a row or a bound by
/// more than `feasibility`. Quadratic rows and those with an indicator are passed over.
std::optional<Contradiction> propagate(const Model& model, double feasibility);

}  // namespace svmip
