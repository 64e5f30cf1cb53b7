#pragma once

#include "svmip/fit/search_space.hpp"

namespace svmip {

/// The ramp loss with each point counted once. A point's two labels have opposite margins, and
/// ramp(m) + ramp(-m) = 2, so the cost that they share is paid by every rule. Separate envelopes
/// would miss that, and leave a gap that only tiny boxes close.
struct NetCosts {
  /// By example. Of those at one point, at most one has a cost.
  std::vector<double> costs;
  double constant = 0;
};

NetCosts net_costs(const SearchSpace& space);

}  // namespace svmip
