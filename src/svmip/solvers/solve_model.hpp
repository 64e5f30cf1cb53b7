#pragma once

#include "svmip/solvers/solver.hpp"

namespace svmip {

/// Makes infinite the bounds and sides that solvers take to be so.
void open_huge_bounds(Model& model);

/// Solves anybody's model, in either sense, and verifies the answer. Sets and indicators are
/// lowered from the bounds, or with `big_m`, for a solver that lacks them.
SolveResult solve_model(Model model, const Solver& solver, const SolveOptions& options,
                        std::optional<double> big_m = {},
                        const std::vector<double>& partial_start = {});

/// For a maximisation that is solved as a minimisation: its progress and its result, times -1.
SolveOptions with_sign(double sign, SolveOptions options);
SolveResult with_sign(double sign, SolveResult result);

}  // namespace svmip
