#pragma once

#include "svmip/data/preprocessing.hpp"

namespace svmip {

/// A table to predict on, in the features of a trained rule.
struct NewData {
  SparseMatrix x;                    ///< A row for each row of the table.
  std::optional<std::size_t> label;  ///< The table's label column, if it has one.
};

/// Matches columns by name if both files have a header, else by position. Missing values are
/// imputed as in training.
NewData prepare_new_data(const Preprocessing& preprocessing, const Table& table, Notices& notices);

}  // namespace svmip
