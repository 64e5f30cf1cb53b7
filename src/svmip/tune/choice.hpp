#pragma once

#include "svmip/tune/cells.hpp"

namespace svmip {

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
