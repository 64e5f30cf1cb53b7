#pragma once

#include "svmip/problem/region.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

/// Shrinks a region by minimising each margin over the big-M model's linear relaxation, cut off at
/// the incumbent's objective, in rounds until they gain little or time is up.
void tighten_by_lp(const Problem& problem, const Incumbent& incumbent, Region& region,
                   const Deadline& deadline);

/// A region that holds an optimum of a problem with no fixed M, as small as the time allows: by the
/// spatial search where that applies, and by LP. The incumbent may improve on the way.
Region tighten(const Problem& problem, Incumbent& incumbent, const SolveOptions& options);

}  // namespace svmip
