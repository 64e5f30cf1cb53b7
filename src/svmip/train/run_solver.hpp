#pragma once

#include "svmip/train/accept/outcome.hpp"

namespace svmip {

/// Whether Clp on the model takes only a moment.
bool is_small_model(const Problem& problem);

/// Builds the problem's model for this solver, starts it from the outcome's rule, and takes in its
/// answer. An answer that fails its check is a notice if there is a rule already, and otherwise a
/// CheckError.
void run_solver(const Problem& problem, const Solver& solver, const SolveOptions& options,
                Outcome& outcome);

}  // namespace svmip
