#include "svmip/datafile/records.hpp"

#include <csv.h>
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

RecordParser::RecordParser(char delimiter, char quote)
    : parser_(std::make_unique<csv_parser>()), delimiter_(delimiter), quote_(quote) {
  csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(delimiter == ' ' ? '\t' : delimiter));
  csv_set_quote(parser_.get(), static_cast<unsigned char>(quote));
  csv_set_blk_size(parser_.get(), 1U << 16U);
}

RecordParser::~RecordParser() { csv_free(parser_.get()); }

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
    end = line.find(delimiter_ == ' ' ? '\t' : delimiter_);
    cells_.push_back(trim_cell(line.substr(0, end)));
  }
  if (std::ranges::all_of(cells_, &std::string_view::empty)) cells_.clear();
}

RecordParser::Outcome RecordParser::feed(std::string_view line) {
  if (delimiter_ == ' ') line = collapse_spaces(line);
  // libcsv goes byte by byte, and most lines have nothing for it to do.
  if (!open_ && line.find(quote_) == std::string_view::npos) {
    split_plain(line);
    return Outcome::Complete;
  }
  if (!open_) {
    text_.clear();
    ends_.clear();
  }
  open_ = true;
  const auto on_cell = [](void* cell, std::size_t size, void* context) {
    auto& self = *static_cast<RecordParser*>(context);
    if (size > 0) self.text_.append(static_cast<const char*>(cell), size);
    self.ends_.push_back(self.text_.size());
  };
  const auto on_end = [](int, void* context) {
    static_cast<RecordParser*>(context)->open_ = false;
  };
  for (const std::string_view part : {line, std::string_view("\n")}) {
    if (csv_parse(parser_.get(), part.data(), part.size(), on_cell, on_end, this) != part.size()) {
      csv_fini(parser_.get(), nullptr, nullptr, nullptr);
      open_ = false;
      return Outcome::BadQuote;
    }
  }
  if (open_) return Outcome::Open;
  cells_.clear();
  std::size_t start = 0;
  for (const std::size_t end : ends_) {
    cells_.push_back(trim_cell(std::string_view(text_).substr(start, end - start)));
    start = end;
  }
  if (std::ranges::all_of(cells_, &std::string_view::empty)) cells_.clear();
  return Outcome::Complete;
}

bool is_missing_mark(std::string_view cell, const MissingMarks& marks) {
  if (cell.empty()) return true;
  if (marks) return std::ranges::count(*marks, cell) > 0;
  return cell.size() <= 4 && std::ranges::count(kUsualMarks, lower_case(cell)) > 0;
}

std::vector<std::string> exact_missing_marks() {
  return {"?", "NA", "N/A", "n/a", "#N/A", "NULL", "null"};
}

MissingMarks marks_for(const Preprocessing& trained, const Classes& classes) {
  const bool clash = has_name(trained, classes, [](const std::string& name) {
    return !name.empty() && is_missing_mark(name);
  });
  return trained.na || !clash ? trained.na : exact_missing_marks();
}

std::optional<double> parse_cell(std::string_view cell, char decimal) {
  std::string respelled;
  if (decimal != '.') {
    if (contains(cell, ".")) return std::nullopt;
    respelled = cell;
    std::ranges::replace(respelled, decimal, '.');
    cell = respelled;
  }
  const std::optional<double> value = parse_number(cell);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

void push_cell(TableColumn& column, std::string_view cell, char decimal,
               const MissingMarks& marks) {
  const std::optional<double> value = parse_cell(cell, decimal);
  // The user's own marks may be numbers, such as -999, which a file may spell as -999.0.
  const auto is_same_number = [&](const std::string& mark) { return parse_number(mark) == value; };
  if (value && !(marks && std::ranges::any_of(*marks, is_same_number)))
    return column.push_number(*value, cell);
  if (!value && !is_missing_mark(cell, marks)) return column.push_word(cell);
  column.push_missing();
  static const MissingMarks kPlain = exact_missing_marks();
  if (!marks && !is_missing_mark(cell, kPlain) && cell != "NaN" && cell != "nan")
    column.note_doubtful_mark(cell);
}

std::string csv_cell(std::string_view text) {
  const bool formula = text.find_first_of("=+-@\t\r") == 0 && !parse_cell(text, '.');
  std::string cell = fmt::format("{}{}", formula ? "'" : "", text);
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
  std::string quoted(2 * cell.size() + 2, '\0');
  quoted.resize(csv_write(quoted.data(), quoted.size(), cell.data(), cell.size()));
  return quoted;
}

}  // namespace svmip
