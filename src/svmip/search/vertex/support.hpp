#pragma once

#include <optional>

#include "svmip/fit/gsvm1_cuts.hpp"
#include "svmip/search/vertex/cell.hpp"

namespace svmip {

/// Affine functions that are nowhere above a regulariser, apart from its sum of absolute values,
/// which the vertex bound takes as terms. One thread's working state.
class Support {
 public:
  explicit Support(const SearchSpace& space);

  /// Moves a cell's support towards one that is high at `point`, and no further than changes it by
  /// about `swing` across the cell. Returns the higher of the two functions' values at the point.
  double move_towards(std::span<const double> point, double swing, Cell& cell);

 private:
  void set_tangent(std::span<const double> point, std::span<double> affine) const;
  void set_best_cut(std::span<const double> point);

  const SearchSpace& space_;
  Matrix weight_rows_;
  Matrix cuts_;  // Rows c with c'x >= 0, which hold t above the regulariser.
  std::optional<Gsvm1Cuts> gsvm1_;
  std::size_t calls_ = 0;
  std::vector<double> target_;
};

}  // namespace svmip
