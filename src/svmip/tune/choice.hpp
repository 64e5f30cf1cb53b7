#pragma once

#include "svmip/tune/cells.hpp"

namespace svmip {

struct Choice {
  std::vector<Score> scores;  ///< One for each candidate.
  std::optional<std::size_t> best;
  /// Under `nested`: the accuracy on each outer fold of what its inner folds chose.
  std::optional<double> nested_accuracy;
  std::optional<double> nested_score;  ///< The same by the metric.
};

/// The candidate with the highest score, among those with this budget if one is given. Ties go to
/// the smaller budget, then to the smaller C, then to the earlier candidate.
std::optional<std::size_t> best_of(const Grid& grid, std::span<const Score> scores,
                                   std::optional<std::size_t> budget);

/// Every cell must be finished.
Choice choose(const TrainingData& data, const Grid& grid, const Cells& cells, Metric metric);

}  // namespace svmip
