#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <algorithm>
#include <array>
#include "svmip/data/classes.hpp"
#include "svmip/data/preprocessing.hpp"
#include "svmip/data/table.hpp"

namespace svmip {

/// Splits lines into cells, as RFC 4180 has it but with blanks allowed around a quoted cell. Such a
/// cell may span lines.
class RecordParser {
 public:
  enum class Outcome { Complete, Open, BadQuote };

  explicit RecordParser(char delimiter, char quote = '"') : delimiter_(delimiter), quote_(quote) {}

  Outcome feed(std::string_view line);
  /// The trimmed cells of the record just completed. A blank line has none. They are valid only
  /// as long as the line that was fed.
  [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }

 private:
  void split_plain(std::string_view line);
  Outcome split_quoted(std::string_view line);
  [[nodiscard]] char separator() const { return delimiter_ == ' ' ? '\t' : delimiter_; }
  std::string_view collapse_spaces(std::string_view line);

  char delimiter_;
  char quote_;
  bool open_ = false;  // Within a quoted cell.
  std::string collapsed_;
  std::string text_;
  std::vector<std::size_t> ends_;
  std::vector<std::string_view> cells_;
};

/// The cells that stand for a missing value, besides the empty one. Unset for the usual marks.
using MissingMarks = std::optional<std::vector<std::string>>;

inline constexpr std::array kUsualMarks{"?", "na", "n/a", "#n/a", "null", "nan"};

/// The usual marks count in any letter case, and the user's own only as they are written.
bool is_missing_mark(std::string_view cell, const MissingMarks& marks = {});
/// The usual marks in their commonest spellings.
std::vector<std::string> exact_missing_marks();
/// Whether any level or label of the training data passes the test.
template <typename Test>
bool has_name(const Preprocessing& trained, const Classes& classes, Test test) {
  return std::ranges::any_of(
             trained.inputs,
             [&](const InputColumn& each) { return std::ranges::any_of(each.levels, test); }) ||
         std::ranges::any_of(
             classes.all, [&](const Class& each) { return std::ranges::any_of(each.keys, test); });
}

/// Those for further data. What training read as a name, such as "Na", must be read as one again.
MissingMarks marks_for(const Preprocessing& trained, const Classes& classes);

/// A finite number with the given decimal mark.
std::optional<double> parse_cell(std::string_view cell, char decimal);

/// Appends a cell as a number, a word or a missing value.
void push_cell(TableColumn& column, std::string_view cell, char decimal,
               const MissingMarks& marks = {});

/// A cell for a CSV file that we write: quoted as needed, and never run as a formula.
std::string csv_cell(std::string_view text);

}  // namespace svmip
