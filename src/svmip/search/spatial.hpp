#pragma once

#include "svmip/formulate/region.hpp"
#include "svmip/solve/solver.hpp"

namespace svmip {

inline constexpr std::size_t kDefaultSearchMemory = 2'000'000'000;

struct SpatialOptions {
  std::size_t memory =
      kDefaultSearchMemory;  ///< For open nodes. Beyond it the search goes depth-first.
  bool wants_region = false;
};

struct SpatialResult {
  Incumbent best;
  double bound = 0;
  std::size_t nodes = 0;
  /// If asked for: what the search had not ruled out when it stopped, and the best rule.
  std::optional<Region> region;
};

/// Branch and bound over (w, b), for a ramp-loss problem that suits_search_space and has no fixed
/// M. `start` is any feasible rule that is no worse than the constant one. The bound is true
/// whenever the search stops.
SpatialResult spatial_search(const Problem& problem, Incumbent start, const SolveOptions& options,
                             SpatialOptions spatial = {});

}  // namespace svmip
