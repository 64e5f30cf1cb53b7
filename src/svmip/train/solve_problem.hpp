#pragma once

#include "svmip/train/accept/outcome.hpp"
#include "svmip/train/plan.hpp"

namespace svmip {

/// Runs each stage that is due, and concludes. The outcome is never worse than the heuristic's
/// rule, and is Optimal only if a bound that nothing refutes proves it. Throws SolverError if an
/// external solver breaks.
Outcome run_plan(const Problem& problem, const Plan& plan, const SolveOptions& options,
                 const std::optional<Hint>& hint = {});

inline Outcome solve_problem(const Problem& problem, const Method& method,
                             const SolveOptions& options, const std::optional<Hint>& hint = {}) {
  return run_plan(problem, plan(problem, method), options, hint);
}

}  // namespace svmip
