#pragma once

#include "svmip/base/matrix.hpp"

namespace svmip {

/// Where most of some points lie.
struct Bulk {
  /// It obeys every linear equation that all the points do, which a median by columns would not.
  std::vector<double> centre;
  /// The points less the centre. Far ones are drawn in, so that they do not set the axes.
  Matrix spread;
};

Bulk find_bulk(const Matrix& points);

}  // namespace svmip
