#pragma once

#include "svmip/api/training.hpp"

namespace svmip {

struct Candidate {
  Options options;  ///< To train with.
  Score score;
};

struct Tuning {
  /// By formulation, budget and gamma, and then by rising C. Empty after a shard, or after a stop.
  std::vector<Candidate> candidates;
  /// The most accurate, unless none gave a rule in every fold. Ties go to the smaller budget, and
  /// then to the smaller C.
  std::optional<std::size_t> best;
  /// Under `nested`: the accuracy on each outer fold of what its inner folds chose.
  std::optional<double> nested_accuracy;
  std::size_t cells = 0;     ///< A cell is one candidate on one fold.
  std::size_t finished = 0;  ///< In this call, or found in the work folder.
  std::size_t solved = 0;    ///< In this call.
  NoticeList notices;
  std::vector<BudgetScore> budgets;  ///< For each of `features_grid` that gave a rule.
};

/// Cross-validates `options` with each choice in `grids`. The time limit is for each cell.
///
///   const Tuning tuning = tune(data, {.formulation = "svm"}, {.grid = {0.1, 1, 10}});
///   const Result result = train(data, tuning.candidates[tuning.best.value()].options);
Tuning tune(const Data& data, const Options& options = {}, const TuneOptions& grids = {},
            const Settings& settings = {});

}  // namespace svmip
