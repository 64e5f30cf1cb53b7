#pragma once

#include "svmip/modelfile/model_file.hpp"

namespace svmip {

/// The partner of a row or a column that has none, and of one that only a format made necessary.
inline constexpr std::size_t kUnmatched = -1;
inline constexpr std::size_t kFormatOnly = -2;

/// One of two models, as it was before a writer split its ranged rows, moved its constant to a
/// column, or added a row that says nothing.
struct MatchedModel {
  explicit MatchedModel(const ModelFile& file);

  const Model& model;
  double constant;
  std::vector<Row> rows;
  std::vector<bool> unnamed;              ///< For each row.
  std::vector<std::size_t> row_partners;  ///< Positions in the other model.
  std::vector<std::size_t> column_partners;
};

/// Pairs rows and columns by name, and those that are left by their content.
void match_models(MatchedModel& first, MatchedModel& second);

/// As stated, but whole for an integer column.
Interval effective_bounds(const Model& model, ColumnId id);

}  // namespace svmip
