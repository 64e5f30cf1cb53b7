#pragma once

#include <optional>

#include "svmip/model/model.hpp"

namespace svmip {

/// A chain of bounds that ends in one which cannot hold.
struct Contradiction {
  std::vector<RowId> rows;         ///< All that it uses, the last first.
  std::optional<ColumnId> column;  ///< Set if this has no value left, and not the last row.
  Interval reach;                  ///< What is left of that column, or of that row's terms.
};

/// Narrows the columns by one row after another, with integers rounded, for a time that is linear
/// in the model's size. Every row is allowed a solver's tolerance, so a contradiction is a proof.
/// Quadratic rows, those with an indicator, and sets are passed over.
std::optional<Contradiction> propagate(const Model& model);

}  // namespace svmip
