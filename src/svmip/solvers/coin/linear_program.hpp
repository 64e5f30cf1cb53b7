#pragma once

#include <functional>
#include <memory>

#include "svmip/base/deadline.hpp"
#include "svmip/data/sparse.hpp"
#include "svmip/model/solve_result.hpp"

class ClpSimplex;

namespace svmip {

enum class Standing : char { AtLower, Basic, AtUpper };

/// The linear relaxation of a minimisation in Clp, which keeps its basis between changes.
/// Its answers are Clp's word, and ConvexSolver turns them into evidence.
class LinearProgram {
 public:
  explicit LinearProgram(const Model& model);
  LinearProgram(const LinearProgram& other);
  LinearProgram& operator=(const LinearProgram&) = delete;
  ~LinearProgram();

  void set_cost(ColumnId column, double cost);
  void set_bounds(ColumnId column, const Interval& bounds);
  void set_sides(RowId row, const Interval& sides);
  /// Replaces the whole objective, constant included.
  void set_objective(std::span<const Term> terms);
  /// Adds the rows that `model` has gained since it was loaded.
  void add_new_rows(const Model& model);
  /// Row k of `entries` is column k, by the positions of this program's rows.
  void add_columns(std::span<const Column> columns, const SparseMatrix& entries);
  [[nodiscard]] std::size_t columns() const;
  /// For a caller that has another answer, should Clp go round in circles.
  void limit_iterations(std::size_t most);
  /// Clp mends a basis that is singular, or has too few or too many members.
  void start_from(std::span<const Standing> columns, std::span<const Standing> rows);

  /// Optimal, Infeasible, Unbounded, or NoSolution at the deadline or if Clp gives up.
  /// If Clp finds a ray of multipliers, `is_proof` can spare the work of confirming it.
  Status solve(const Deadline& deadline,
               const std::function<bool(std::span<const double>)>& is_proof = {});

  [[nodiscard]] std::span<const double> point() const;
  /// One for each row.
  [[nodiscard]] std::span<const double> duals() const;
  /// The basic columns, and then the rows whose slacks are basic.
  [[nodiscard]] std::pair<std::vector<ColumnId>, std::vector<RowId>> basis() const;
  /// For a simplex that has loaded the same model.
  void copy_basis_to(ClpSimplex& other) const;
  [[nodiscard]] double objective() const;
  /// Simplex iterations so far.
  [[nodiscard]] double iterations() const { return iterations_; }

 private:
  void optimise();
  [[nodiscard]] bool seems_optimal() const;
  void run_primal();
  Status classify_failure();

  std::unique_ptr<ClpSimplex> simplex_;
  double constant_;
  double iterations_ = 0;
  bool costs_changed_ = false;
  bool solved_ = false;
};

}  // namespace svmip
