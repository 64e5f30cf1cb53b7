// explain/ says why anybody's model is infeasible, unbounded or badly conditioned.
#pragma once

#include "svmip/model/explanation.hpp"
#include "svmip/model/families.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

struct Reasons {
  SolveResult result;
  std::optional<Conflict> conflict{};
  std::optional<Repair> repair{};
  std::optional<Ray> ray{};
  std::optional<Conditioning> conditioning{};
};

/// The solver is for all that goes beyond linear programs, and for the model's own optimum. The
/// repair leaves the families in `protect` as they are.
Reasons find_reasons(const Model& model, const Solver& solver, const SolveOptions& options,
                     std::span<const std::string> protect = {});

/// What it costs to move each row's sides and each column's bounds by 1. Each price is at least 1,
/// and an infinite one forbids the move.
struct Prices {
  /// Each is inverse to the size of what moves. A side of 0 is as dear as the smallest other one.
  Prices(const Model& model, const Families& families, std::span<const std::string> protect);

  /// With no move allowed but those of these rows.
  [[nodiscard]] Prices only_for(const Family& family) const;
  /// Makes dearer the rows that a repair moves least, so that the next one moves fewer.
  void concentrate(const Model& model, const Model& repaired);

  /// The lower one's, and the upper one's.
  using Pair = std::array<double, 2>;
  std::vector<Pair> rows;
  std::vector<Pair> columns;
  double total = 0;  ///< Of the finite ones.
};

/// The cheapest way to move sides and bounds so that a model has a point.
struct RowStretch {
  std::optional<Repair> repair;
  double bound = 0;
  bool is_impossible = false;  ///< With the moves that the prices allow.
  std::vector<RowId> pressed;  ///< In a linear program, the rows that the bound rests on.
};

RowStretch least_stretch(const Model& model, const Prices& prices, const Solver& solver,
                         const SolveOptions& options);

/// For a model that is infeasible by this proof. `suspects` are rows that may suffice for that.
Conflict find_conflict(const Model& model, const Families& families, Proof proof,
                       std::span<const RowId> suspects, const Solver& solver,
                       const SolveOptions& options);

/// A checked ray of a feasible model, which moves few columns.
std::optional<Ray> find_ray(const Model& model, const SolveOptions& options);

/// Of the linear program that is left when the integer and quadratic columns stay at `point`.
std::optional<Conditioning> find_conditioning(const Model& model, std::span<const double> point,
                                              const Deadline& deadline);

}  // namespace svmip
