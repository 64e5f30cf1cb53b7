// method/ chooses how to solve a Problem, and runs it: first a start, then the methods that can
// prove it, and last a search for better rules if a proof is out of reach.
#pragma once

#include "svmip/train/accept/outcome.hpp"
#include "svmip/train/method.hpp"

namespace svmip {

/// Solves one two-class problem. The outcome is never worse than the heuristic's rule, and is
/// Optimal only if a bound that nothing refutes proves it. Throws InputError if the method cannot
/// take the problem, and SolverError if an external solver breaks.
Outcome solve_problem(const Problem& problem, const Method& method, const SolveOptions& options,
                      const std::optional<Hint>& hint = {});

}  // namespace svmip
