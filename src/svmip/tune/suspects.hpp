#pragma once

#include "svmip/tune/cells.hpp"

namespace svmip {

struct Doubts {
  /// For each example, the log of the odds that its true class is not its label.
  std::vector<double> log_odds;
  double expected = 0;  ///< How many labels are wrong.
};

/// The candidates whose out-of-fold values are worth weighing.
TuneOptions suspect_grids(const TrainingData& data, const Options& problem, const Columns& columns);

/// Judges each label twice, and takes the greater doubt. The first judgement follows the candidates
/// that best explain the labels if a share of them is flipped. Those can learn a large cluster of
/// wrong labels, so the second asks only how surprising the label is to all of them. Every cell
/// must be finished.
Doubts find_doubts(const TrainingData& data, const Grid& grid, const Cells& cells);

}  // namespace svmip
