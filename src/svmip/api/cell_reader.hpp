#pragma once

#include <unordered_set>

#include "svmip/api/frame.hpp"
#include "svmip/datafile/records.hpp"

namespace svmip {

/// Appends a frame's cells to one column of a table.
class CellReader {
 public:
  /// For a rule, `marks` are its own, and `known` are the levels of its input, or none if that is
  /// numeric. A truth value then counts as the rule has it: True, TRUE, true or 1.
  explicit CellReader(TableColumn& column, MissingMarks marks = {},
                      const std::vector<std::string>* known = nullptr);
  /// For a column that may hold anything, since nothing will read it.
  static CellReader unused(TableColumn& column);

  void read(double value);
  void read(std::span<const double> values);
  void read(const Categories& cells);
  /// Unlike a feature's levels, labels are never trimmed. Returns the key of each.
  std::vector<std::string> read_labels(const Categories& cells);

 private:
  [[nodiscard]] std::optional<std::string> as_known(const std::string& text) const;
  template <typename Push>
  void push_codes(const Categories& cells, Push push);
  std::vector<std::string> read_levels(const Categories& cells, bool trimmed);

  TableColumn* column_;
  MissingMarks marks_;
  bool for_rule_;
  std::unordered_set<std::string_view> known_;
  std::vector<double> missing_numbers_;
  std::array<std::optional<std::string>, 2> truths_;  // The known levels for 0 and for 1.
  std::size_t rows_ = 0;
  bool unused_ = false;
};

}  // namespace svmip
