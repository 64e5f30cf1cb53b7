#pragma once

#include "svmip/problem/problem.hpp"

namespace svmip {

/// The costs with each point counted once. A point's two labels have opposite margins, so under a
/// balanced loss the cost that they share is paid by every rule. Separate envelopes would miss
/// that, and leave a gap that only tiny boxes close.
struct NetCosts {
  /// By example. Of those that are counted as one, at most one has a cost.
  std::vector<double> costs;
  double constant = 0;
};

NetCosts net_costs(const Problem& problem);

}  // namespace svmip
