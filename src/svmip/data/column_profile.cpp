#include "svmip/data/column_profile.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/ranges.h>
#include <functional>
#include <regex>
#include <set>
#include "svmip/base/error.hpp"
#include "svmip/base/strings.hpp"
#include "svmip/data/identifiers.hpp"

namespace svmip {
namespace {

/// "1,234.50", "$5", "12%", "(3.5)", or a number with a typographic minus or space.
bool is_formatted_number(std::string word) {
  if (word.starts_with('(') && word.ends_with(')')) word = word.substr(1, word.size() - 2);
  if (word.ends_with('-')) word.pop_back();
  for (const std::string_view mark : {",", ".", "'", " ", "$", "%", "\u20AC", "\u00A3", "\u00A5",
                                      "\u2212", "\u2013", "\u00A0", "\u202F", "\u2019"}) {
    for (std::size_t at = word.find(mark); at != std::string::npos; at = word.find(mark, at)) {
      word.erase(at, mark.size());
    }
  }
  return parse_number(word).has_value();
}

bool is_true_or_false(const TableColumn& cells, std::size_t row) {
  if (cells.is_number(row))
    return (cells.number(row) == 0 || cells.number(row) == 1) && !is_padded(cells.text(row));
  const std::string word = lower_case(cells.text(row));
  return cells.looks_missing(row) || word == "true" || word == "false";
}

/// R and pandas write row names under an empty heading, which pandas reads back as "Unnamed: 0".
/// R's packages also head them "rownames".
bool holds_row_names(const Table& table, std::size_t column) {
  const TableColumn& cells = table.columns[column];
  constexpr std::array kHeadings{"unnamed: 0", "rownames", "row.names", "row_names", "rowname"};
  return table.has_header && column == 0 &&
         (!cells.named() || std::ranges::count(kHeadings, lower_case(cells.name())) > 0);
}

/// "10:30", "2024-01-31", "31/1/24" or "31-Jan-2024", perhaps with a time after it.
bool is_date_or_time(const std::string& word) {
  static const std::regex kForm(
      R"(\d{1,2}:\d\d.*|(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|\d{1,2}[- ][A-Za-z]{3,9}[- ]\d{2,4}|[A-Za-z]{3,9} \d{1,2}, \d{4})([T ]\d{1,2}:\d\d.*)?)");
  return word.size() < 40 && std::regex_match(word, kForm);
}

bool holds_no_number(const Table& table, std::size_t row) {
  return std::ranges::none_of(table.columns,
                              [&](const TableColumn& each) { return each.is_number(row); });
}

/// A word in the first cell, as in "Total" or "Source: ...", where the other rows have numbers.
bool holds_total(const Table& table, std::size_t row) {
  return row > 0 && table.columns[0].is_word(row) && table.columns[0].is_number(row - 1);
}

[[noreturn]] void refuse_markers(const Table& table, std::span<const std::size_t> word_rows,
                                 std::size_t numbers, std::size_t column) {
  std::set<std::string> words;
  for (const std::size_t row : word_rows) words.insert(excerpt(table.columns[column].text(row)));
  throw DataError(
      "{}: the column holds '{}' in {} and numbers in {}; if that stands for a missing value use "
      "`na` {}, and otherwise `categorical` or `drop`",
      table.place(word_rows.front(), column), fmt::join(words, "' or '"),
      count_of(word_rows.size(), "cell"), numbers, fmt::join(words, ","));
}

}  // namespace

void refuse_word(const Table& table, std::size_t row, std::size_t column) {
  const std::string word = table.columns[column].text(row);
  Message remedy(
      "correct it, name it with `na` if it means missing, or use `categorical` or `drop`");
  if (parse_number(word)) {
    remedy = Message("give a finite number, or write NA or nothing if the value is missing");
  } else if (is_formatted_number(word)) {
    remedy = Message(
        "write numbers without units or thousands separators, set the decimal mark with "
        "`decimal`, or use `categorical` or `drop`");
  } else if (row == 0 && table.has_header && holds_no_number(table, row)) {
    remedy = Message(
        "if this line gives the units, remove it, and if it has the headings, under a title, use "
        "`skip` {}",
        table.lines[row] - 1);
  } else if (row + 1 == table.rows() && holds_total(table, row)) {
    remedy = Message("if this line is a footer, remove it");
  } else if (row == 0 && !table.has_header) {
    remedy = Message("correct it, or use `header` yes if this line holds the column names");
  }
  throw DataError("{}: '{}' is not a number, in a numeric column; {}", table.place(row, column),
                  excerpt(word), remedy);
}

ColumnRole profile_column(const LabelledRows& data, std::size_t column) {
  const auto& [table, rows, class_of] = data;
  if (holds_row_names(table, column)) return ColumnRole::RowNames;
  const TableColumn& cells = table.columns[column];
  const bool nominal = cells.declared() == ColumnType::Category;
  std::size_t numbers = 0;
  bool whole = true;
  std::vector<std::size_t> word_rows;
  for (const std::size_t row : rows) {
    if (cells.is_number(row)) {
      ++numbers;
      whole = whole && cells.number(row) == std::floor(cells.number(row));
    } else if (nominal ? !cells.text(row).empty() : cells.is_word(row)) {
      word_rows.push_back(row);
    }
  }
  const std::size_t words = word_rows.size();
  if (numbers + words == 0) return ColumnRole::Empty;
  if (nominal && words == 0) return ColumnRole::Category;
  if (!nominal && std::ranges::all_of(rows, std::bind_front(is_true_or_false, std::cref(cells))))
    return ColumnRole::Truth;
  if (words == 0)
    return whole && !cells.declared() ? role_of_whole_numbers(data, column) : ColumnRole::Number;

  std::unordered_set<std::string> levels;
  std::size_t distinct_words = 0;
  std::size_t formatted = 0;
  bool times = !nominal && numbers == 0;
  for (const std::size_t row : rows) {
    if (cells.looks_missing(row) || !levels.insert(lower_case(key_of(cells.text(row)))).second ||
        cells.is_number(row))
      continue;
    ++distinct_words;
    if (is_formatted_number(cells.text(row))) ++formatted;
    times = times && is_date_or_time(cells.text(row));
  }
  if (times) return ColumnRole::Times;
  // Numbers and words can share a categorical column ("2", "4", "more"), but only if words are
  // common there and are not a few markers among many different numbers.
  const bool codes =
      std::ranges::any_of(levels, is_padded) && whole && 10 * levels.size() <= numbers;
  if (codes && !cells.declared()) return ColumnRole::Category;
  const bool strays = 10 * words <= numbers || (words <= 2 && numbers >= words);
  const bool markers = distinct_words <= 3 && levels.size() > 10;
  if (!nominal &&
      (cells.declared() == ColumnType::Number || strays || 2 * formatted > distinct_words))
    refuse_word(table, word_rows.front(), column);
  if (!nominal && markers) refuse_markers(table, word_rows, numbers, column);
  const bool free_text = levels.size() >= 8 && 10 * levels.size() >= 7 * (numbers + words);
  return free_text ? ColumnRole::FreeText : ColumnRole::Category;
}

}  // namespace svmip
