#include <algorithm>
#include <map>
#include <utility>

#include "svmip/datafile/layout.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/datafile/records.hpp"

namespace svmip {
namespace {

std::string describe(const Layout& layout) {
  std::string text = fmt::format("{}-separated, {}", name_of(kDelimiterNames, layout.delimiter),
                                 layout.header ? "header" : "no header");
  if (layout.decimal == ',') text += ", decimal commas";
  if (layout.quote == '\'') text += ", single quotes";
  if (layout.skip > 0) text += fmt::format(", {} skipped", count_of(layout.skip, "line"));
  return text;
}

/// A heading that comes again gets ".2", ".3" and so on.
void add_columns(Table& table, std::vector<std::string_view> headings, const Layout& layout) {
  if (layout.row_names) headings.insert(headings.begin(), "");
  while (headings.size() > layout.width && headings.back().empty()) headings.pop_back();
  std::map<std::string_view, int> seen;
  for (const std::string_view heading : headings) {
    const int count = ++seen[heading];
    const bool repeated = count > 1 && !heading.empty();
    table.columns.emplace_back(
        repeated ? fmt::format("{}.{}", heading, count) : std::string(heading),
        table.columns.size(), table.na);
  }
}

/// Databases and pandas keep the blanks around a heading, so SQL needs them.
void keep_padded_headings(Table& table, std::string_view line, const Layout& layout) {
  RecordParser parser(layout.delimiter, layout.quote, RecordParser::Blanks::Keep);
  if (parser.feed(line) != RecordParser::Outcome::Complete || layout.row_names) return;
  for (std::size_t j = 0; j < std::min(table.columns.size(), parser.cells().size()); ++j) {
    const std::string_view heading = parser.cells()[j];
    if (heading != trim(heading) && trim(heading) == table.columns[j].name())
      table.columns[j].set_heading(heading);
  }
}

void add_row(Table& table, const std::vector<std::string_view>& cells, const Layout& layout,
             InputFile& input) {
  const std::size_t width = table.columns.size();
  std::size_t used = cells.size();
  while (used > width && cells[used - 1].empty()) --used;
  if (used < width && trim(input.peek(256)).empty() && table.rows() > 0) {
    input.fail(
        "the last row has {} but the table has {}; remove it if it is a footer, or else mend it",
        count_of(used, "field"), count_of(width, "column"));
  }
  if (used != width && table.rows() == 0 && layout.header && used == layout.width) {
    input.fail("this row has {} but the line above it has {}; if that is a title, use `skip` {}",
               count_of(used, "field"), width, input.line_number() - 1);
  }
  if (used != width) {
    input.fail(
        "this row has {} but the table has {}; mend the row, quote cells that hold a {}, or set "
        "`delimiter`",
        count_of(used, "field"), count_of(width, "column"),
        name_of(kDelimiterNames, layout.delimiter));
  }
  for (std::size_t j = 0; j < width; ++j) table.columns[j].push(cells[j], layout.decimal);
}

}  // namespace

Table read_delimited(InputFile& input, std::string_view sample, const ReadOptions& options) {
  const Layout layout = guess_layout(input.path(), sample, options);
  Table table;
  table.format = describe(layout);
  table.has_header = layout.header;
  table.path = input.path();
  table.na = options.na;
  std::optional<std::size_t> id;
  RecordParser parser(layout.delimiter, layout.quote);
  std::size_t empty_rows = 0;
  std::size_t first_line = 0;  // Of the record being read, or 0 between records.
  for (std::string_view line; input.next(line);) {
    if (input.line_number() <= layout.skip) continue;
    if (first_line == 0) first_line = input.line_number();
    const RecordParser::Outcome outcome = parser.feed(line);
    if (outcome == RecordParser::Outcome::Open) continue;
    if (outcome == RecordParser::Outcome::BadQuote) break;
    const std::size_t row_line = std::exchange(first_line, 0);
    if (table.columns.size() == 1 &&
        trim(line) == "\"\"") {  // A lone missing value, as pandas writes it.
      table.columns.front().push("");
      if (id) table.ids.emplace_back();
      table.lines.push_back(row_line);
      continue;
    }
    if (parser.cells().empty()) {
      if (!trim(line).empty()) ++empty_rows;
      continue;
    }
    if (table.columns.empty()) {
      add_columns(table,
                  layout.header ? parser.cells() : std::vector<std::string_view>(layout.width),
                  layout);
      id = find_id(table, options);
      if (layout.header) {
        keep_padded_headings(table, line, layout);
        continue;
      }
    }
    add_row(table, parser.cells(), layout, input);
    if (id) table.ids.emplace_back(parser.cells()[*id]);
    table.lines.push_back(row_line);
  }
  if (first_line != 0) {
    throw DataError(
        "{}:{}: a quotation mark is stray or never closed; put the whole cell in quotes, and "
        "double "
        "those inside it",
        input.path(), first_line);
  }
  if (empty_rows > 0)
    table.format += fmt::format(", {} of empty cells skipped", count_of(empty_rows, "row"));
  return table;
}

}  // namespace svmip
