#pragma once

#include "svmip/formulate/problem.hpp"
#include "svmip/model/solve_result.hpp"

namespace svmip {

/// How a Problem was solved. Unlike a SolveResult, it has been checked.
struct Outcome {
  Status status = Status::NoSolution;
  Incumbent best{};
  std::optional<double> bound{};
  std::string solver{};
  std::optional<std::size_t> nodes{};  ///< Of the spatial search.
  Notices notices{};
};

/// Adds notices that put an infeasible, unbounded or useless outcome in the user's terms.
void explain(const Problem& problem, Outcome& outcome);

/// rSVM with the hinge loss is unbounded exactly when C is below this.
double rsvm_threshold(const Problem& problem);

}  // namespace svmip
