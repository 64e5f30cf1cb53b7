// explain/ says why anybody's model is infeasible, unbounded or badly conditioned.
#pragma once

#include "svmip/model/explanation.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

struct Reasons {
  SolveResult result;
  std::optional<Conflict> conflict{};
  std::optional<Repair> repair{};
  std::optional<Ray> ray{};
  std::optional<Conditioning> conditioning{};
};

/// The solver is for all that goes beyond linear programs, and for the model's own optimum.
Reasons find_reasons(const Model& model, const Solver& solver, const SolveOptions& options);

/// The least total by which sides and bounds must move for a model to have a point.
struct Stretch {
  std::optional<Repair> repair;
  double bound = 0;
  std::vector<RowId> pressed;  ///< In a linear program, the rows that the bound rests on.
};

Stretch least_stretch(const Model& model, const Solver& solver, const SolveOptions& options);

/// For a model that is infeasible by this proof. `suspects` are rows that may suffice for that.
Conflict find_conflict(const Model& model, Proof proof, std::span<const RowId> suspects,
                       const Solver& solver, const SolveOptions& options);

/// A checked ray of a feasible model, which moves few columns.
std::optional<Ray> find_ray(const Model& model, const SolveOptions& options);

/// Of the linear program that is left when the integer and quadratic columns stay at `point`.
std::optional<Conditioning> find_conditioning(const Model& model, std::span<const double> point,
                                              const Deadline& deadline);

}  // namespace svmip
