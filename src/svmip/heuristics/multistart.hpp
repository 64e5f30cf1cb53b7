// heuristics/ finds good rules, and proves nothing about them.
#pragma once

#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

struct HeuristicEffort {
  std::size_t starts = 200;
  double work = 4e9;  ///< Operations after which no further start is made: about a second.
};

/// A good rule under a capped loss with no fixed M: the best descent from the plain hinge rule
/// and from hinge rules of small random subsets, improved by moving single examples in or out.
/// It is never worse than the constant rule, if that is feasible. Unless the deadline cuts it
/// short, the result depends only on the problem and the seed.
Incumbent find_good_rule(const Problem& problem, HingeFitter& fitter, const SolveOptions& options,
                         HeuristicEffort effort = {});

}  // namespace svmip
