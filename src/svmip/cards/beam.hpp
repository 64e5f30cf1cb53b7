#pragma once

#include "svmip/problem/problem.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

/// A good card with no proof, for a problem that suits the card search. It grows the most promising
/// sets of items side by side, and then swaps their items. Unless the deadline cuts it short, the
/// result depends only on the problem. At the deadline it completes its best set item by item.
Incumbent find_good_card(const Problem& problem, const SolveOptions& options);

/// The same with ever more sets, until the deadline or until they would fill the memory.
Incumbent improve_card(const Problem& problem, Incumbent start, const SolveOptions& options,
                       double bound);

}  // namespace svmip
