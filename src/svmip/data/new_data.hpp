#pragma once

#include "svmip/data/classes.hpp"
#include "svmip/data/preprocessing.hpp"

namespace svmip {

/// A table to predict on, in the features of a trained rule.
struct NewData {
  SparseMatrix x;                    ///< A row for each row of the table.
  std::vector<std::size_t> sources;  ///< The table's column for each input,
  std::optional<std::size_t> label;  ///< and for the label and weight, if it has them.
  std::optional<std::size_t> weight;
};

/// The same preprocessing, in which new levels of the table take the places of forgotten ones.
Preprocessing with_levels_from(Preprocessing preprocessing, const Classes& classes,
                               const Table& table);

/// Matches columns by name if both files have a header, else by position. Missing values are
/// imputed as in training. `needed` is empty, or says for each input whether to read it. The table
/// may lack the others, whose features are then left at 0.
NewData prepare_new_data(const Preprocessing& preprocessing, const Classes& classes,
                         const Table& table, NoticeList& notices, std::vector<bool> needed = {});

}  // namespace svmip
