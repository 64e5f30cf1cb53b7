#pragma once

#include "svmip/formulate/constrained_model.hpp"
#include "svmip/train/known_point.hpp"

namespace svmip {

/// Any feasible point, starting from the rules that are likeliest to give one. `free` is a rule for
/// the problem without its constraints, if one was found.
KnownPoint find_feasible_point(const ConstrainedModel& model, const Incumbent& free,
                               const Deadline& deadline);

/// The same, improved by solving again with the outliers fixed.
KnownPoint find_good_point(const ConstrainedModel& model, const Incumbent& free,
                           const Deadline& deadline);

/// As solve_problem, for a problem with constraints. `free` is the outcome without them.
Outcome solve_constrained(const Problem& problem, const Outcome& free, const Method& method,
                          const SolveOptions& options);

}  // namespace svmip
