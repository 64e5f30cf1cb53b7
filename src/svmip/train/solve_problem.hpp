#pragma once

#include "svmip/train/method.hpp"
#include "svmip/train/outcome.hpp"

namespace svmip {

/// Solves one two-class problem. The outcome is never worse than the heuristic's rule, and is
/// Optimal only if a bound that nothing refutes proves it. Throws InputError if the method cannot
/// take the problem, and SolverError if an external solver breaks.
Outcome solve_problem(const Problem& problem, const Method& method, const SolveOptions& options,
                      const std::optional<Hint>& hint = {});

}  // namespace svmip
