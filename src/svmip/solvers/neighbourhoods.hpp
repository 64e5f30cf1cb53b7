#pragma once

#include <array>
#include <random>

#include "svmip/solvers/solver.hpp"

namespace svmip {

/// Improves a point of a MILP by solving for a few of its integers at a time, with the others
/// fixed. Each way to choose those grows while its problems are solved in time, and shrinks
/// otherwise.
class NeighbourhoodSearch {
 public:
  using Solve =
      std::function<SolveResult(const Model&, std::span<const double> start, const Deadline&)>;

  /// The model must outlive this.
  NeighbourhoodSearch(const Model& model, Solve solve, unsigned seed);

  /// Whether it has had less than its share of the time, which is smaller while nothing is gained
  /// and the relative `gap` is narrow.
  [[nodiscard]] bool is_due(double gap) const;
  /// Works for as long as it is due. `relaxed` is the optimum of some relaxation.
  /// `point` may be empty. False if it is as it was.
  bool improve(double gap, std::vector<double>& point, std::span<const double> relaxed,
               const Deadline& deadline);

  /// The same, for one neighbourhood.
  bool try_once(std::vector<double>& point, std::span<const double> relaxed,
                const Deadline& deadline);

 private:
  enum class Way {
    Disputed,  ///< Those on which the relaxation differs.
    Linked,    ///< Those near one another in the matrix.
    Binding,   ///< Those in inequalities that have no room.
    Raised,    ///< For up to a half, those above their lower bounds.
  };

  [[nodiscard]] std::vector<double> guess(std::span<const double> relaxed) const;
  std::vector<ColumnId> linked(std::size_t count);
  /// The integers to leave free, the most promising first.
  std::vector<ColumnId> choose(Way way, std::size_t count, std::span<const double> point,
                               std::span<const double> relaxed);

  const Model& model_;
  Solve solve_;
  std::mt19937_64 random_;
  std::vector<ColumnId> integers_;
  std::vector<std::vector<RowId>> rows_of_;
  std::vector<int> leanings_;  // How many more rows a column helps by rising than by falling.
  std::array<double, 4> sizes_{30, 30, 30, 30};
  std::array<double, 4> debts_{};
  std::size_t tries_ = 0;
  Stopwatch clock_;
  double spent_ = 0;
  double spent_in_vain_ = 0;  // Since the last gain.
};

}  // namespace svmip
