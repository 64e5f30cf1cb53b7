#pragma once

#include "svmip/solvers/solver.hpp"
#include "svmip/train/accept/outcome.hpp"

namespace svmip {

enum class Effort {
  Brief,     ///< Few starts under a capped loss, for a search that finds good rules itself.
  Cheap,     ///< A convex problem is fitted only if it has a method that is quicker than Clp.
  Thorough,  ///< A convex problem is fitted even if that takes Clp.
};

/// What can be had without handing the model to a solver: a feasible rule, and for hinge and hard
/// margins a bound from duality. The status is Infeasible or Unbounded where that is proved, and
/// otherwise Feasible or NoSolution. The problem does not need a model.
Outcome find_start(const Problem& problem, const SolveOptions& options,
                   Effort effort = Effort::Thorough, const std::optional<Hint>& hint = {});

/// Offers a rule of as_fitted(problem). If the fixed M cuts that off, or its alpha may lie outside
/// the model's box, its outliers are tried within the model.
void offer_within_big_m(const Problem& problem, const Incumbent& found, const Deadline& deadline,
                        Incumbent& best);

/// Whether the classes are separable, whatever the cost: Optimal, with a rule offered to
/// `best`; Infeasible; or NoSolution if that could not be settled.
Status separate(const Problem& hard, const Deadline& deadline, Incumbent& best);

}  // namespace svmip
