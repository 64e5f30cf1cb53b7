#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "svmip/data/sparse.hpp"

namespace svmip {

enum class ColumnType { Numeric, Categorical };

/// Cells as read: each is a number, a word or missing. The column's type is decided later.
class TableColumn {
 public:
  /// An empty name means that the file gave none. `position` counts from 0.
  TableColumn(std::string name, std::size_t position);

  void push_number(double value, std::string_view spelling);
  /// A number that has no spelling of its own, or NaN for a missing cell.
  void push_plain(double value) { numbers_.push_back(value); }
  void reserve(std::size_t rows) { numbers_.reserve(rows); }
  void push_word(std::string_view word);
  void push_missing() { numbers_.push_back(NAN); }
  /// A mark for a missing value, in a spelling that could also be meant as a word. Empty if none.
  [[nodiscard]] const std::string& doubtful_mark() const { return doubtful_mark_; }
  void note_doubtful_mark(std::string_view mark) { doubtful_mark_ = mark; }

  /// The heading, or "x3" for an unnamed third column.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool named() const { return named_; }
  void rename(std::string name) { name_ = std::move(name); }
  /// The type, if the file states it.
  [[nodiscard]] std::optional<ColumnType> declared() const { return declared_; }
  void declare(ColumnType type) { declared_ = type; }

  [[nodiscard]] bool is_number(std::size_t i) const { return !std::isnan(numbers_[i]); }
  [[nodiscard]] bool is_word(std::size_t i) const { return i < words_.size() && words_[i] != 0; }
  [[nodiscard]] bool is_missing(std::size_t i) const { return !is_number(i) && !is_word(i); }
  [[nodiscard]] double number(std::size_t i) const { return numbers_[i]; }
  [[nodiscard]] const std::vector<std::string>& vocabulary() const { return vocabulary_; }

  /// The cell as a category: "1", "+1" and "1.0" have one key.
  [[nodiscard]] std::string key(std::size_t i) const;
  /// The cell as the file first spelled it.
  [[nodiscard]] std::string spelling(std::size_t i) const;

 private:
  std::string name_;
  bool named_;
  std::string doubtful_mark_;
  std::optional<ColumnType> declared_;
  std::vector<double> numbers_;       // NaN unless the cell is a number.
  std::vector<std::uint32_t> words_;  // From 1 into the vocabulary; as long as the last word needs.
  std::vector<std::string> vocabulary_;
  std::unordered_map<std::string, std::uint32_t> codes_;
  std::unordered_map<double, std::string> spellings_;  // Of the first few distinct numbers.
};

/// The key that a cell with this text would have.
std::string key_of(std::string_view text);

/// A column that is known to hold the classes, with their keys in order.
struct GivenLabel {
  std::size_t column = 0;
  std::vector<std::string> order;
};

/// A data file as read, or arrays as given, before any choice of label or features.
struct Table {
  std::string path;
  std::string format;  ///< In words, for the user.
  bool has_header = false;
  bool names_are_exact =
      false;  ///< The columns carry a rule's own names, even if those are made up.
  std::vector<TableColumn> columns;
  /// The features of a LIBSVM file, under the file's own indices. Its one column is the label.
  std::optional<SparseMatrix> sparse;
  bool has_index_zero = false;
  std::optional<std::vector<std::string>> na{};  ///< As in ReadOptions.
  std::optional<std::size_t> row_weights{};  ///< A column that the file itself gives as weights.
  std::string id_name{};                     ///< The column of ReadOptions::id, and its cells.
  std::vector<std::string> ids{};
  std::optional<GivenLabel> label{};  ///< Set for a frame.
  std::vector<std::size_t> lines;     ///< Where each row starts in the file.

  [[nodiscard]] std::size_t rows() const { return lines.size(); }
  /// The column with this heading, in the same case or else in any.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  /// The column that an option names by heading or by number. Throws InputError if there is none.
  [[nodiscard]] std::size_t resolve(std::string_view name_or_number, std::string_view option) const;
  /// "column 3 ('age')"
  [[nodiscard]] std::string describe(std::size_t column) const;
  /// "a.csv:12: column 3 ('age')"
  [[nodiscard]] std::string place(std::size_t row, std::size_t column) const;
};

}  // namespace svmip
