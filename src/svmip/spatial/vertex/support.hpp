#pragma once

#include <optional>

#include "svmip/hinge/gsvm1_cuts.hpp"
#include "svmip/spatial/vertex/cell_space.hpp"

namespace svmip {

/// Whether the vertex bound takes a regulariser's absolute values as terms, and needs no Support.
inline bool has_absolute_terms(const CellSpace& cells) {
  return cells.space().absolute_rows().rows() > 0 && !cells.hides_weights();
}

/// Affine functions of the coordinates that are seen, which are nowhere above a regulariser. One
/// thread's working state.
class Support {
 public:
  explicit Support(const CellSpace& cells);

  /// Moves a cell's support towards one that is high at `point`, and no further than changes it by
  /// about `swing` across the cell. Returns the higher of the two functions' values at the point.
  double move_towards(std::span<const double> point, double swing, Cell& cell);

 private:
  void set_tangent(std::span<const double> point, std::span<double> affine) const;
  void renew_cut(std::span<const double> point);
  std::size_t highest_cut(std::span<const double> point);
  void set_best_cut(std::span<const double> point);
  void set_least_over_hidden(std::span<const double> point);

  const CellSpace& cells_;
  const RuleSpace& space_;
  Matrix weight_rows_;  // Under L2: times a point, the shortest w that has its margins.
  Matrix cuts_;         // Rows c with c'x >= 0, which hold t above the regulariser.
  std::optional<Gsvm1Cuts> gsvm1_;
  std::vector<std::vector<float>> cut_columns_;  // GSVM1's, by coordinate.
  std::vector<float> heights_;
  std::size_t calls_ = 0;
  std::size_t cuts_made_ = 0;
  std::vector<double> target_;

  // A piecewise linear regulariser, and the same as a function of the hidden coordinates alone.
  KinkProblem whole_;
  KinkProblem slice_;
  KinkSolver solver_;
  std::vector<double> hidden_point_;
  std::vector<double> row_;
};

}  // namespace svmip
