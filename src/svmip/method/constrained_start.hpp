#pragma once

#include "svmip/accept/outcome.hpp"

namespace svmip {

enum class StartGoal {
  Feasible,  ///< Any rule that obeys the constraints.
  Good,      ///< Such a rule, improved by solving again with its outliers fixed.
};

/// A start for a problem with constraints. `free` is a rule for the problem without them, if one
/// was found. The status is Feasible, Infeasible or NoSolution.
Outcome find_constrained_start(const Problem& problem, const Incumbent& free, StartGoal goal,
                               const Deadline& deadline);

/// Whether the problem's model has integer columns, which an edit may add.
bool has_integers(const Problem& problem);

}  // namespace svmip
