#include "svmip/datafile/records.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

/// Spreadsheets and web pages leave no-break spaces around cells.
std::string_view trim_cell(std::string_view cell) {
  constexpr std::string_view kNoBreak = "\u00A0";
  cell = trim(cell);
  while (cell.starts_with(kNoBreak)) cell = trim(cell.substr(kNoBreak.size()));
  while (cell.ends_with(kNoBreak)) cell = trim(cell.substr(0, cell.size() - kNoBreak.size()));
  return cell;
}

}  // namespace

std::string_view RecordParser::collapse_spaces(std::string_view line) {
  collapsed_.clear();
  bool quoted = open_;
  for (const char c : trim(line)) {
    if (c == quote_) quoted = !quoted;
    if (quoted || (c != ' ' && c != '\t')) {
      collapsed_ += c;
    } else if (!collapsed_.ends_with('\t')) {
      collapsed_ += '\t';
    }
  }
  return collapsed_;
}

void RecordParser::split_plain(std::string_view line) {
  cells_.clear();
  for (std::size_t end = 0; end != std::string_view::npos; line.remove_prefix(end + 1)) {
    end = line.find(separator());
    cells_.push_back(trims_ ? trim_cell(line.substr(0, end)) : line.substr(0, end));
  }
  if (std::ranges::all_of(cells_, &std::string_view::empty)) cells_.clear();
}

/// Appends the cells to `text_`, and where each ends to `ends_`.
RecordParser::Outcome RecordParser::split_quoted(std::string_view line) {
  constexpr std::size_t kNone = std::string_view::npos;
  for (;;) {
    while (open_) {
      const std::size_t quote = line.find(quote_);
      text_ += line.substr(0, quote);
      if (quote == kNone) {
        text_ += '\n';
        return Outcome::Open;
      }
      line.remove_prefix(quote + 1);
      open_ = line.starts_with(quote_);  // Two quotes stand for one.
      if (open_) {
        text_ += quote_;
        line.remove_prefix(1);
      } else if (!trim(line.substr(0, line.find(separator()))).empty()) {
        return Outcome::BadQuote;
      }
    }
    const std::size_t end = line.find(separator());
    const std::string_view cell = line.substr(0, end);
    if (const std::size_t quote = cell.find(quote_); quote != kNone) {
      if (!trim(cell.substr(0, quote)).empty()) return Outcome::BadQuote;
      line.remove_prefix(quote + 1);
      open_ = true;
      continue;
    }
    text_ += cell;
    ends_.push_back(text_.size());
    if (end == kNone) return Outcome::Complete;
    line.remove_prefix(end + 1);
  }
}

RecordParser::Outcome RecordParser::feed(std::string_view line) {
  if (delimiter_ == ' ') line = collapse_spaces(line);
  if (!open_ && line.find(quote_) == std::string_view::npos) {
    split_plain(line);
    return Outcome::Complete;
  }
  if (!open_) {
    text_.clear();
    ends_.clear();
  }
  if (const Outcome outcome = split_quoted(line); outcome != Outcome::Complete) return outcome;
  cells_.clear();
  std::size_t start = 0;
  for (const std::size_t end : ends_) {
    const std::string_view cell = std::string_view(text_).substr(start, end - start);
    cells_.push_back(trims_ ? trim_cell(cell) : cell);
    start = end;
  }
  if (std::ranges::all_of(cells_, &std::string_view::empty)) cells_.clear();
  return Outcome::Complete;
}

std::string csv_cell(std::string_view text) {
  const bool formula = text.find_first_of("=+-@\t\r") == 0 && !parse_cell(text, '.');
  std::string cell = fmt::format("{}{}", formula ? "'" : "", text);
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace svmip
