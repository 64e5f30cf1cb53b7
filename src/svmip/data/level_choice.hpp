#pragma once

#include "svmip/base/message.hpp"
#include "svmip/data/labelled_rows.hpp"
#include "svmip/data/levels.hpp"

namespace svmip {

enum class LetterCase { Infer, Matters };

/// The levels of a category. Spellings that differ only in case are one level, and "NA" is a
/// missing value, unless the table shows otherwise. A notice says where it does.
Levels choose_levels(const LabelledRows& data, std::size_t column, LetterCase letter_case,
                     NoticeList& notices);

/// Whether a usual mark is more likely a name like the other `words` of its column.
bool is_name_among(const std::string& mark, std::span<const std::string> words, const Table& table);

}  // namespace svmip
