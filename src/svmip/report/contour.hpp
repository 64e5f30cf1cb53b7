#pragma once

#include <functional>

#include "svmip/report/svg.hpp"

namespace svmip {

/// A function sampled on a rectangle, to draw its level lines by marching squares.
class Surface {
 public:
  /// `cells` along each side. One is exact for an affine function.
  Surface(const Interval& x, const Interval& y, std::size_t cells,
          const std::function<double(Point)>& function);

  [[nodiscard]] std::vector<std::vector<Point>> contours(double level) const;

 private:
  [[nodiscard]] Point corner(std::size_t node) const;

  Interval x_;
  Interval y_;
  std::size_t side_;
  std::vector<double> values_;
};

}  // namespace svmip
