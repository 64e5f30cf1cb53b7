#pragma once

#include <span>

#include "svmip/data/labelled_rows.hpp"

namespace svmip {

/// The first three are the types of a feature, and the others are reasons to leave a column out.
enum class ColumnRole { Number, Truth, Category, Identifier, FreeText, Times, RowNames, Empty };

/// What a column holds. Throws InputError, naming the cell, for a word among numbers and for
/// numbers written with units or thousands separators.
ColumnRole profile_column(const LabelledRows& data, std::size_t column);

/// Throws the InputError for a word where a number is needed.
[[noreturn]] void refuse_word(const Table& table, std::size_t row, std::size_t column);

}  // namespace svmip
