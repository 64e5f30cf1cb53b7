#pragma once

#include <set>

#include "svmip/data/table.hpp"

namespace svmip {

/// The label of a table whose user has named none, from among the columns that are not `unused`.
/// Throws DataError if two columns have a claim to it.
std::size_t choose_label_column(const Table& table, const std::set<std::size_t>& unused);

/// The rows that have a label. Throws DataError if "NA" could as well be a class as a missing one.
std::vector<std::size_t> rows_with_label(const Table& table, std::size_t column);

}  // namespace svmip
