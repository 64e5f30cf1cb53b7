#pragma once

#include "svmip/data/dataset.hpp"
#include "svmip/problem/constraints.hpp"

namespace svmip {

/// Leaves out of a linear problem the features that no example has, if there are more features
/// than nonzeros. Their weights are 0 in any case, and the solve then takes memory by the nonzeros.
class UsedFeatures {
 public:
  /// Narrows the data and the constraints.
  UsedFeatures(Dataset& data, const Options& problem, Constraints& constraints);

  /// Puts weights of the narrow problem back in their places.
  void widen(std::vector<double>& weights) const;

 private:
  std::size_t features_;
  std::vector<std::size_t> kept_;  // Empty if nothing was left out.
};

}  // namespace svmip
