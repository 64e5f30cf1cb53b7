// How SQL reads a column as `predict` does, whatever type the database holds it in.
#pragma once

#include "svmip/data/preprocessing.hpp"

namespace svmip::sql {

/// For a number or a truth value, that value, or NULL if the cell holds neither. For a category, a
/// text that is the same for all spellings of a level. A missing cell gives the rule's fill.
std::string read_cell(const InputColumn& input, const MissingMarks& marks);

/// 1 or 0 for an item of a number that read_cell gave, and NULL for NULL.
std::string item_of(std::string_view cell, const Thresholds& items, std::size_t k);

/// The texts that read_cell gives for a level.
std::vector<std::string> keys_of(const Levels& levels, std::size_t level);

}  // namespace svmip::sql
