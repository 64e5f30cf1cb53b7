#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <algorithm>
#include <array>
#include "svmip/data/table.hpp"

namespace svmip {

/// Splits lines into cells, as RFC 4180 has it but with blanks allowed around a quoted cell. Such a
/// cell may span lines.
class RecordParser {
 public:
  enum class Outcome { Complete, Open, BadQuote };

  enum class Blanks { Trim, Keep };

  explicit RecordParser(char delimiter, char quote = '"', Blanks blanks = Blanks::Trim)
      : delimiter_(delimiter), quote_(quote), trims_(blanks == Blanks::Trim) {}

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
  bool trims_;
  bool open_ = false;  // Within a quoted cell.
  std::string collapsed_;
  std::string text_;
  std::vector<std::size_t> ends_;
  std::vector<std::string_view> cells_;
};

/// A cell for a CSV file that we write: quoted as needed, and never run as a formula.
std::string csv_cell(std::string_view text);

}  // namespace svmip
