#pragma once

#include "svmip/solve/solver.hpp"
#include "svmip/train/outcome.hpp"

namespace svmip {

enum class Effort {
  Brief,  ///< As Cheap, and few starts under the ramp loss.
  Cheap,  ///< For a hinge model that Clp is about to solve anyway, only what is quicker than that.
  Thorough,
};

/// What can be had without handing the model to a solver: a feasible rule, and for hinge and hard
/// margins a bound from duality. The status is Infeasible or Unbounded where that is proved, and
/// otherwise Feasible or NoSolution. The user's constraints are ignored.
Outcome first_rule(const Problem& problem, const SolveOptions& options,
                   Effort effort = Effort::Thorough, const std::optional<Hint>& hint = {});

/// Whether the hard margin's rows can be met, whatever the cost: Optimal, with a rule offered to
/// `best`; Infeasible; or NoSolution if that could not be settled.
Status separate(const Problem& hard, const Deadline& deadline, Incumbent& best);

}  // namespace svmip
