#pragma once

#include "svmip/tune/cells.hpp"

namespace svmip {

/// A candidate over a set of folds.
struct Score {
  /// Over all held-out examples, by their weights. Empty if some fold gave no rule.
  std::optional<double> accuracy;
  double deviation = 0;  ///< The standard deviation between the folds.
  double training_accuracy = 0;
  std::optional<Status> failure;  ///< Of the first fold that gave no rule.
  std::size_t folds = 0;
  std::size_t failed = 0;
  std::size_t constant = 0;
  std::size_t timed_out = 0;
};

struct Choice {
  std::vector<Score> scores;  ///< One for each candidate.
  /// The most accurate. Ties go to the smaller C, then to the earlier candidate.
  std::optional<std::size_t> best;
  /// Under `nested`: the accuracy on each outer fold of what its inner folds chose.
  std::optional<double> nested_accuracy;
};

/// Every cell must be finished.
Choice choose(const Plan& plan, const Cells& cells);

}  // namespace svmip
