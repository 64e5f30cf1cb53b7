#pragma once

#include <span>

#include "svmip/data/table.hpp"

namespace svmip {

enum class ColumnRole { Numeric, LikelyId, Categorical, FreeText, Times, RowNames, Empty };

/// What a column holds in the given rows. Throws InputError, naming the cell, for a word among
/// numbers and for numbers written with units or thousands separators.
ColumnRole profile_column(const Table& table, std::size_t column,
                          std::span<const std::size_t> rows);

/// Throws the InputError for a word where a number is needed.
[[noreturn]] void refuse_word(const Table& table, std::size_t row, std::size_t column);

}  // namespace svmip
