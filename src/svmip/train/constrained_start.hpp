#pragma once

#include "svmip/train/accept/outcome.hpp"

namespace svmip {

enum class StartGoal {
  Feasible,  ///< Any rule that obeys the constraints.
  Good,      ///< Such a rule, improved by solving again with its outliers fixed.
};

/// Whether find_start obeys the problem's constraints. It may still find no rule.
bool starts_without_model(const Problem& problem);

/// A start for a problem with constraints, by way of its model. `free` is a rule for the problem
/// without them, if one was found. The status is Feasible, Infeasible or NoSolution.
Outcome find_constrained_start(const Problem& problem, const Incumbent& free, StartGoal goal,
                               const SolveOptions& options);

/// Whether the problem's model has integer columns, which an edit may add.
bool has_integers(const Problem& problem);

}  // namespace svmip
