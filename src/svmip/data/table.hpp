#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "svmip/base/choices.hpp"
#include "svmip/base/outputs.hpp"
#include "svmip/data/sparse.hpp"
#include "svmip/data/spelling.hpp"

namespace svmip {

/// A truth value is a feature of 0 or 1, which may also be spelt as a word.
enum class ColumnType { Number, Truth, Category };
inline constexpr std::array<Named<ColumnType>, 3> kColumnTypeNames{
    {{"number", ColumnType::Number},
     {"truth", ColumnType::Truth},
     {"category", ColumnType::Category}}};

/// The cells that stand for a missing value, besides the empty one. Unset for the usual marks.
using MissingMarks = std::optional<std::vector<std::string>>;

/// Cells as they are written. What they mean depends on the column's type, which is decided later.
class TableColumn {
 public:
  /// An empty name means that the file gave none. `position` counts from 0. A cell that is one of
  /// the user's own `marks` is kept as an empty one.
  TableColumn(std::string name, std::size_t position, MissingMarks marks = {});

  void push(std::string_view text, char decimal = '.');
  /// A number that has no spelling of its own, or NaN for an empty cell.
  void push(double value);
  void reserve(std::size_t rows) { numbers_.reserve(rows); }

  /// The heading, or "x3" for an unnamed third column.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool named() const { return named_; }
  void rename(std::string name) { name_ = std::move(name); }
  /// With its outer blanks, if it had any.
  [[nodiscard]] const std::string& heading() const { return heading_; }
  void set_heading(std::string_view heading) { heading_ = heading; }

  /// The type, if the file or the frame states it.
  [[nodiscard]] std::optional<ColumnType> declared() const { return declared_; }
  void declare(ColumnType type) { declared_ = type; }

  /// With a decimal point, whatever the file had.
  [[nodiscard]] std::string text(std::size_t i) const;
  [[nodiscard]] bool is_number(std::size_t i) const { return !std::isnan(numbers_[i]); }
  [[nodiscard]] double number(std::size_t i) const { return numbers_[i]; }
  /// Whether the cell is empty or a usual mark. Among words, a mark may yet prove to be a name.
  [[nodiscard]] bool looks_missing(std::size_t i) const {
    return !is_number(i) && (written(i).empty() || (!marks_ && is_usual_mark(written(i))));
  }
  [[nodiscard]] bool is_word(std::size_t i) const { return !is_number(i) && !looks_missing(i); }
  /// All the cells that have a spelling of their own, run together.
  [[nodiscard]] std::string_view all_text() const { return text_; }

 private:
  [[nodiscard]] std::string_view written(std::size_t i) const;

  std::string name_;
  std::string heading_;
  bool named_;
  MissingMarks marks_;
  std::optional<ColumnType> declared_;
  std::vector<double> numbers_;  // NaN unless the cell spells a number.
  std::string text_;
  std::vector<std::size_t> ends_;  // In the text. It is as long as the last spelling needs.
};

/// A column that is known to hold the classes, with their labels in order.
struct GivenLabel {
  std::size_t column = 0;
  std::vector<std::string> order;
};

/// A data file as read, or arrays as given, before any choice of label or features.
struct Table {
  std::string path;
  Sources sources;
  std::string format;  ///< In words, for the user.
  bool has_header = false;
  bool names_are_exact =
      false;  ///< The columns carry a rule's own names, even if those are made up.
  std::vector<TableColumn> columns;
  /// The features of a LIBSVM file, under the file's own indices. Its one column is the label.
  std::optional<SparseMatrix> sparse;
  bool has_index_zero = false;
  bool new_levels = true;  ///< As in ReadOptions. Only a file is refused for them.
  MissingMarks na{};       ///< As in ReadOptions.
  std::optional<std::size_t> row_weights{};  ///< A column that the file itself gives as weights.
  std::string id_name{};                     ///< The column of ReadOptions::id, and its cells.
  std::vector<std::string> ids{};
  std::optional<GivenLabel> label{};  ///< Set for a frame.
  std::vector<std::size_t> lines;     ///< Where each row starts in the file.

  [[nodiscard]] std::size_t rows() const { return lines.size(); }
  /// The column with each heading, in the same case or else in any.
  [[nodiscard]] std::vector<std::optional<std::size_t>> find_all(
      std::span<const std::string_view> names) const;
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
    return find_all({&name, 1}).front();
  }
  /// The column that an option names by heading or by number. Throws InputError if there is none.
  [[nodiscard]] std::size_t resolve(std::string_view name_or_number, std::string_view option) const;
  /// "column 3 ('age')"
  [[nodiscard]] std::string describe(std::size_t column) const;
  /// "a.csv:12: column 3 ('age')"
  [[nodiscard]] std::string place(std::size_t row, std::size_t column) const;
};

}  // namespace svmip
