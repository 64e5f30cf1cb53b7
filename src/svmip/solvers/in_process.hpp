#pragma once

#include "svmip/solvers/solver.hpp"

namespace svmip {

/// Minimises an LP or a convex QP, with checked evidence. It solves as exactly as it can; the gap
/// only decides what is called optimal.
SolveResult solve_continuous(const Model& model, std::span<const double> start,
                             const SolveOptions& options);

/// Minimises any model. A MIQP goes by outer approximation: Cbc chooses the integers on the
/// tangents, and the QP that is left gives the next tangents. Cbc's own MIQP is not reliable.
SolveResult solve_any(const Model& model, std::span<const double> start,
                      const SolveOptions& options);

Solver clp_solver();
Solver cbc_solver();

}  // namespace svmip
