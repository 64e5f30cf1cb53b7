#pragma once

#include "svmip/solvers/coin/linear_program.hpp"
#include "svmip/solvers/evidence/certificate.hpp"
#include "svmip/solvers/solver.hpp"
#include "svmip/solvers/tangents.hpp"

namespace svmip {

/// When a solve has done enough.
struct Goal {
  double bound = kInfinity;   ///< Any bound this high will do.
  double gap = kFactorNoise;  ///< How closely the tangents of a QP must fit it.
};

/// Minimises the continuous relaxation of a convex model, again and again under changing bounds,
/// and says only what a certificate proves. Clp finds the certificate, on tangents for a QP, unless
/// that has so many squares that a barrier method is quicker. A small model that is too hard for
/// Clp is solved in Wide numbers.
class ConvexSolver {
 public:
  /// Indicator rows hold until their sides are changed. Throws InputError if the objective is not
  /// convex.
  explicit ConvexSolver(const Model& model);

  void set_bounds(ColumnId column, const Interval& bounds);
  void set_sides(RowId row, const Interval& sides);
  /// Replaces the costs of an LP.
  void set_objective(std::span<const Term> terms);

  /// `start`, unless empty, is a point near the optimum. An unbounded result has a feasible point.
  SolveResult solve(const SolveOptions& options, const Goal& goal = {},
                    std::span<const double> start = {});

 private:
  struct Attempt {
    std::vector<double> point{};
    double objective = kInfinity;
    double bound = -kInfinity;
    std::vector<double> multipliers{};  // Of that bound.
    bool infeasible = false;

    void offer(const Model& model, std::span<const double> candidate);
    void raise(double candidate, const Model& model, Certificate certificate);
    [[nodiscard]] bool meets(const Goal& goal) const;
  };

  Attempt optimise(const SolveOptions& options, const Goal& goal, std::span<const double> start);
  void run_clp(const SolveOptions& options, const Goal& goal, std::span<const double> start,
               Attempt& attempt);
  void run_barrier(const SolveOptions& options, const Goal& goal, std::span<const double> start,
                   Attempt& attempt) const;
  [[nodiscard]] double bound_from_tangents(const Certificate& certificate) const;
  static Attempt least_stretch(const Model& model, const Deadline& deadline);

  Model model_;
  Tangents tangents_;
  std::optional<LinearProgram> clp_;
};

}  // namespace svmip
