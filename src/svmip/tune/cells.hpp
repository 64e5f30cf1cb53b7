#pragma once

#include "svmip/rule/metrics.hpp"
#include "svmip/rulefile/cell_file.hpp"
#include "svmip/train/method.hpp"
#include "svmip/tune/grid.hpp"

namespace svmip {

/// The data as read and as prepared. Each fold is preprocessed again from the table.
struct TuningData {
  const Table& table;
  const Columns& options;
  const TrainingData& whole;
};

struct CellOptions {
  /// Under MethodKind::Auto, a discrete problem gets the heuristic: folds need good rules, not
  /// proofs.
  Method method{};
  std::optional<double> seconds{};  ///< For each cell. Default: 30 for an integer model.
  bool needs_values = false;        ///< Then a stored cell that lacks them is solved again.
  Deadline end{};                   ///< After it no cell is finished.
};

struct Cells {
  std::vector<std::optional<CellResult>> results;  ///< By Grid::cell, without their answers.
  std::size_t solved = 0;                          ///< In this run. The others were stored.

  [[nodiscard]] std::size_t finished() const;
};

/// For each example, each pair's standard value from the folds that held it out. The candidate must
/// have given a rule in each.
Matrix out_of_fold_values(const TrainingData& data, const Grid& grid, const Cells& cells,
                          std::size_t candidate);

/// The examples of two classes with a column of such values, and their own weights.
std::vector<Scored> scored_pair(const TrainingData& data, const Matrix& values, std::size_t pair);

/// Solves the shard's cells that the work folder lacks, a chain to a thread, until they are done or
/// the deadline is interrupted. Throws InputError if the folder holds another tuning's results.
Cells run_cells(const TuningData& data, const Grid& grid, const CellOptions& cells,
                const SolveOptions& options);

}  // namespace svmip
