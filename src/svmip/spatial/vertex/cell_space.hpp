#pragma once

#include "svmip/spatial/vertex/cell.hpp"

namespace svmip {

/// The coordinates of a RuleSpace that cells are made of: those on which some margin depends.
///
/// The rest are hidden. They are t, and the directions in which the data does not vary, of which
/// each one-hot column gives one. Only the regulariser sees them, so it is minimised over them, and
/// a cell stands for its points with any hidden values in the root box.
class CellSpace {
 public:
  /// For the rules whose objective is at most `objective`.
  CellSpace(const RuleSpace& space, double objective);
  /// As box() and seen() gave them.
  CellSpace(const RuleSpace& space, std::vector<Interval> box, std::vector<std::size_t> seen);

  [[nodiscard]] const RuleSpace& space() const { return space_; }
  [[nodiscard]] const std::vector<Interval>& box() const { return box_; }
  /// Places in a point of the RuleSpace. The intercept is the last that is seen.
  [[nodiscard]] const std::vector<std::size_t>& seen() const { return seen_; }
  [[nodiscard]] const std::vector<std::size_t>& hidden() const { return hidden_; }
  /// How many of the features are independent.
  [[nodiscard]] std::size_t features() const { return seen_.size() - 1; }
  [[nodiscard]] bool hides_weights() const { return features() < space_.rank(); }

  /// The entries of a row of the RuleSpace on the coordinates that are seen.
  [[nodiscard]] std::vector<double> on_seen(std::span<const double> row) const;
  /// The values that the hidden part of a row takes.
  [[nodiscard]] Interval hidden_range(std::span<const double> row) const;
  /// The values that a row takes on a cell.
  [[nodiscard]] Interval range(const Cell& cell, std::span<const double> row) const;
  /// Rows r with r'z >= 0 wherever the signs can hold, z being a cell's coordinates.
  [[nodiscard]] const Matrix& signs() const { return signs_; }
  /// Trims from a cell what breaks those. False if nothing is left.
  bool keep_signs(Cell& cell) const;
  /// The smallest box of the RuleSpace around a cell.
  [[nodiscard]] std::vector<Interval> hull(const Cell& cell) const;
  /// Cells that cover the root box: a central box, and a cone through each of its faces.
  [[nodiscard]] std::vector<Cell> cover() const;

 private:
  const RuleSpace& space_;
  std::vector<Interval> box_;
  std::vector<std::size_t> seen_;
  std::vector<std::size_t> hidden_;
  Matrix signs_;
};

}  // namespace svmip
