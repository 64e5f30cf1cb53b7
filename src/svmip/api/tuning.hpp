#pragma once

#include "svmip/api/training.hpp"

namespace svmip {

struct Candidate {
  Options options;  ///< To train with.
  Score score;
  Scaling scale = Scaling::None;  ///< These two are for Data::with.
  std::vector<std::string> class_weight{};
};

struct Tuning {
  /// By class weights, formulation, cap, budget and gamma, and then by rising C. Empty after a
  /// shard, or after a stop.
  std::vector<Candidate> candidates;
  /// The one with the highest score, unless none gave a rule in every fold. Ties go to the smaller
  /// budget, and then to the smaller C. Under `automatic`, one on items must win clearly.
  std::optional<std::size_t> best;
  /// Under `nested`: the accuracy on each outer fold of what its inner folds chose.
  std::optional<double> nested_accuracy;
  std::size_t cells = 0;     ///< A cell is one candidate on one fold.
  std::size_t finished = 0;  ///< In this call, or found in the work folder.
  std::size_t solved = 0;    ///< In this call.
  NoticeList notices;
  std::vector<BudgetScore> budgets;  ///< For each of `features_grid` that gave a rule.
  Metric metric = Metric::Accuracy;
  std::optional<double> nested_score;  ///< As nested_accuracy, by the metric.
};

/// Cross-validates `options` with each choice in `grids`. The time limit is for each cell.
///
///   const Tuning tuning = tune(data, {.formulation = "svm"}, {.grid = {0.1, 1, 10}});
///   const Candidate& best = tuning.candidates[tuning.best.value()];
///   const Result result = train(data.with(best.scale, best.class_weight), best.options);
Tuning tune(const Data& data, const Options& options = {}, const TuneOptions& grids = {},
            const Settings& settings = {});

struct Suspect {
  ExampleId id{};
  std::string label;
  /// From 0 to 1: the chance that an example like it belongs to another class than its label.
  double score = 0;
};

struct Suspects {
  std::vector<Suspect> ranked;  ///< Every example, the likeliest to be mislabelled first.
  double expected = 0;          ///< Roughly how many labels are wrong.
  Sources sources{};

  /// Writes id, label and score as CSV.
  void save(const std::string& path) const;
};

/// Judges each label by linear rules that did not train on it. The time limit is for each of them.
/// Throws SolverError if it is stopped.
Suspects find_suspects(const Data& data, const Settings& settings = {});

}  // namespace svmip
