#include "svmip/data/label_column.hpp"

#include <algorithm>
#include <map>

#include "svmip/base/error.hpp"
#include "svmip/base/strings.hpp"
#include "svmip/data/classes.hpp"
#include "svmip/data/level_choice.hpp"

namespace svmip {
namespace {

/// Whether the column has a few values that repeat, as classes do and measurements do not.
bool could_be_classes(const Table& table, std::size_t column) {
  constexpr std::size_t kMostNumbered = 10;
  const TableColumn& cells = table.columns[column];
  std::set<std::string> values;
  for (std::size_t i = 0; i < table.rows(); ++i) {
    if (cells.looks_missing(i)) continue;
    values.insert(key_of(cells.text(i)));
    if (cells.number(i) > std::floor(cells.number(i)) ||
        values.size() > (cells.is_number(i) ? kMostNumbered : kMostClasses))
      return false;
  }
  return values.size() >= 2 && 2 * values.size() <= table.rows();
}

bool is_blank_column(const Table& table, std::size_t column) {
  for (std::size_t i = 0; i < table.rows(); ++i) {
    if (!table.columns[column].looks_missing(i)) return false;
  }
  return !table.columns[column].named();
}

}  // namespace

std::size_t choose_label_column(const Table& table, const std::set<std::size_t>& unused) {
  if (table.label) return table.label->column;
  std::size_t last = table.columns.size() - 1;
  while (last > 0 && (unused.contains(last) || is_blank_column(table, last))) --last;
  const auto headed = [&](std::initializer_list<std::string_view> names) {
    std::vector<std::size_t> found;
    for (const std::string_view name : names) {
      const std::optional<std::size_t> column = table.find(name);
      if (column && !unused.contains(*column)) found.push_back(*column);
    }
    return found;
  };
  // "class" and "y" are features as often as not: a passenger's class, or a coordinate.
  std::vector<std::size_t> claims = headed({"label", "target"});
  if (claims.empty()) {
    claims = headed({"class", "y"});
    if (table.find("x")) {
      std::erase_if(claims, [&](std::size_t j) {
        return j == table.find("y") && !could_be_classes(table, j);
      });
    }
    if (std::ranges::count(claims, last) == 0) claims.push_back(last);
  }
  const std::size_t first = claims.front();
  if (claims.size() == 1) return first;
  std::erase_if(claims, [&](std::size_t j) { return !could_be_classes(table, j); });
  if (claims.size() > 1) {
    throw DataError("{}: the label could be {} or {}; name it with `label`", table.path,
                    table.describe(claims[0]), table.describe(claims[1]));
  }
  // A heading that does not fit may be a numeric target, which the last column must not hide.
  const std::vector<std::size_t> named = headed({"label", "target", "class", "y"});
  return !claims.empty() && std::ranges::count(named, claims.front()) > 0 ? claims.front() : first;
}

std::vector<std::size_t> rows_with_label(const Table& table, std::size_t column) {
  const TableColumn& cells = table.columns[column];
  std::vector<std::size_t> rows;
  std::map<std::string, std::vector<std::size_t>> marked;
  for (std::size_t i = 0; i < table.rows(); ++i) {
    if (!cells.looks_missing(i)) {
      rows.push_back(i);
    } else if (const std::string mark = cells.text(i); !mark.empty()) {
      marked[mark].push_back(i);
    }
  }
  if (marked.empty()) return rows;
  std::set<std::string> distinct;
  for (const std::size_t row : rows) distinct.insert(cells.text(row));
  const std::vector<std::string> words(distinct.begin(), distinct.end());
  const bool can_be_name = !std::ranges::all_of(
      words, [](const std::string& word) { return truth_of(word) || parse_cell(word); });
  for (const auto& [mark, own] : marked) {
    const bool doubtful = mark == "NA" && can_be_name;
    if (cells.declared() == ColumnType::Category || is_name_among(mark, words, table) ||
        (doubtful && words.size() == 1)) {
      rows.insert(rows.end(), own.begin(), own.end());
    } else if (doubtful && 10 * own.size() > table.rows()) {
      throw DataError(
          "{}: 'NA' in {} could be a class or a missing label; use `na` '' if it is a class, or "
          "`na` NA if it is missing",
          table.place(own.front(), column), count_of(own.size(), "row"));
    }
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace svmip
