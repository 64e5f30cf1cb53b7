// The pieces of SQL that SQLite, PostgreSQL and DuckDB all read alike.
#pragma once

#include <map>
#include <span>
#include <string>

namespace svmip::sql {

std::string text(std::string_view value);
std::string number(double value);
std::string name(std::string_view value);
/// A column of the user's table. Without the table's name, SQLite takes an unknown one for a
/// string.
std::string column(std::string_view heading);
std::string as_double(std::string_view expression);
/// In the order given, and within the databases' limits on nesting.
std::string sum(std::span<const std::string> terms);

/// Whether an expression is one of these words, which have no comma. DuckDB would make an IN list a
/// join, of which a few hundred fill the memory.
std::string is_among(std::string_view expression, std::span<const std::string_view> words);

/// The value for the text in `key`, and 0 for any other. Many keys are told apart by one character
/// after another, so that the time for a row hardly grows with their number.
std::string look_up(std::string_view key, const std::map<std::string, double>& values);

}  // namespace svmip::sql
