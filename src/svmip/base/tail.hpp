#pragma once

#include "svmip/base/interval.hpp"

namespace svmip {

/// What a fixed M adds to an example's capped loss. From the shortfall `start` on the example pays
/// a second hinge, and no rule may let it pass `wall`.
struct Tail {
  double start = kInfinity;
  double wall = kInfinity;
};

}  // namespace svmip
