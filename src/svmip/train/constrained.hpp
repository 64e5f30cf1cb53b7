#pragma once

#include "svmip/formulate/constrained_model.hpp"
#include "svmip/train/method.hpp"
#include "svmip/train/outcome.hpp"

namespace svmip {

/// The best known point of a model with constraints.
struct KnownPoint {
  Status status = Status::NoSolution;  ///< Infeasible where that is proved, and never Optimal.
  std::vector<double> values{};
  double objective = kInfinity;
};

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
