#pragma once

#include "svmip/data/column_profile.hpp"

namespace svmip {

/// What a column of whole numbers is: a Number, a Category of codes, or an Identifier. Throws
/// DataError where the evidence is split and the answer would change the rule.
ColumnRole role_of_whole_numbers(const LabelledRows& data, std::size_t column);

}  // namespace svmip
