// Examples in memory that the caller owns for the length of a call, as a data frame holds them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace svmip {

/// Examples row by row, in memory that the caller owns for the length of the call.
struct DenseView {
  std::span<const double> values;
  std::size_t columns = 0;
};

/// The same as compressed sparse rows. Row i has the entries from starts[i] up to starts[i + 1],
/// with rising indices from 0.
struct CsrView {
  std::span<const double> values;
  std::span<const std::int32_t> indices;
  std::span<const std::int32_t> starts;
  std::size_t columns = 0;
};

using MatrixView = std::variant<DenseView, CsrView>;

/// A column of categories. Each code is a place among the levels, or negative for a missing cell.
struct Categories {
  std::span<const std::int32_t> codes;
  std::vector<std::string> levels;
  /// Reads the levels as a file's cells, so that they may be numbers, dates or missing marks.
  bool is_text = false;
};

struct FrameColumn {
  std::string name;                                         ///< Empty if it has none.
  std::variant<std::span<const double>, Categories> cells;  ///< A NaN is missing.
};

/// It is treated as a file is: categories get a feature for each level, missing cells are imputed,
/// and a rule finds its columns by name if both have names, and else by position.
struct Frame {
  /// In a DenseView too, a NaN is missing.
  std::variant<std::vector<FrameColumn>, DenseView, CsrView> features;
  /// The classes keep the order of these levels, so of two the second is the positive one.
  std::optional<Categories> labels{};
  std::string label_name = "label";
  std::span<const double> weights{};  ///< Empty, or one for each row.
};

}  // namespace svmip
