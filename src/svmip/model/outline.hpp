// A model by its families: the rows, or the columns, whose names differ only in their indices.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "svmip/base/interval.hpp"

namespace svmip {

struct FamilyOutline {
  std::string name;
  std::size_t count = 0;
  std::string example;  ///< Its first member's name.
  /// Its members' senses, such as "<=", or their types and bounds, such as "continuous >= 0".
  std::string form;
  std::optional<Interval> values;  ///< The range of its right-hand sides, or of its costs.
};

/// The coefficients that a family of rows has on a family of columns.
struct FamilyBlock {
  std::size_t rows = 0;  ///< The positions of the two in the Outline.
  std::size_t columns = 0;
  std::size_t positive = 0;
  std::size_t negative = 0;
  Interval sizes;

  /// "+", "-" or "+-"
  [[nodiscard]] std::string signs() const {
    return negative == 0 ? "+" : positive == 0 ? "-" : "+-";
  }
};

struct Outline {
  std::vector<FamilyOutline> rows;
  std::vector<FamilyOutline> columns;
  std::vector<FamilyBlock> blocks;  ///< In the order of their rows, and then of their columns.
};

}  // namespace svmip
