#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "svmip/data/table.hpp"

struct csv_parser;

namespace svmip {

/// Splits lines into cells, with libcsv. A quoted cell may span lines.
class RecordParser {
 public:
  enum class Outcome { Complete, Open, BadQuote };

  explicit RecordParser(char delimiter);
  RecordParser(const RecordParser&) = delete;
  RecordParser& operator=(const RecordParser&) = delete;
  ~RecordParser();

  Outcome feed(std::string_view line);
  /// The trimmed cells of the record just completed. A blank line has none.
  [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }

 private:
  std::string_view collapse_spaces(std::string_view line);

  std::unique_ptr<csv_parser> parser_;
  char delimiter_;
  bool open_ = false;
  std::string collapsed_;
  std::string text_;
  std::vector<std::size_t> ends_;
  std::vector<std::string_view> cells_;
};

bool is_missing_mark(std::string_view cell);

/// A finite number with the given decimal mark.
std::optional<double> parse_cell(std::string_view cell, char decimal);

/// Appends a cell as a number, a word or a missing value.
void push_cell(TableColumn& column, std::string_view cell, char decimal);

/// A cell for a CSV file that we write: quoted as needed, and never run as a formula.
std::string csv_cell(std::string_view text);

}  // namespace svmip
