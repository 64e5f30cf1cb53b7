#pragma once

#include <memory>

#include "svmip/base/deadline.hpp"
#include "svmip/model/solve_result.hpp"

class ClpSimplex;

namespace svmip {

/// The linear relaxation of a minimisation in Clp, which keeps its basis between changes.
class LinearProgram {
 public:
  explicit LinearProgram(const Model& model);
  LinearProgram(const LinearProgram&) = delete;
  LinearProgram& operator=(const LinearProgram&) = delete;
  ~LinearProgram();

  void set_cost(ColumnId column, double cost);
  /// Replaces the whole objective, constant included.
  void set_objective(std::span<const Term> terms);
  /// Adds the rows that `model` has gained since it was loaded.
  void add_new_rows(const Model& model);

  /// Optimal, Infeasible, Unbounded, or NoSolution at the deadline or if Clp gives up.
  Status solve(const Deadline& deadline);

  [[nodiscard]] std::span<const double> point() const;
  [[nodiscard]] double objective() const;
  /// Simplex iterations so far.
  [[nodiscard]] double iterations() const { return iterations_; }

 private:
  [[nodiscard]] bool cleanly_optimal() const;
  void run_primal();
  Status classify_failure();

  std::unique_ptr<ClpSimplex> simplex_;
  double constant_;
  double iterations_ = 0;
  bool costs_changed_ = false;
  bool solved_ = false;
};

}  // namespace svmip
