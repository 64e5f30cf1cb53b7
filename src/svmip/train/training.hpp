// train/ is the route from a problem to its verdict: it plans the stages, runs them and accepts
// what they find. It makes a classifier of the answers for each two classes.
#pragma once

#include "svmip/data/training_data.hpp"
#include "svmip/rule/diagnostics.hpp"
#include "svmip/train/accept/outcome.hpp"
#include "svmip/train/method.hpp"

namespace svmip {

struct ClassPair {
  std::size_t negative = 0;
  std::size_t positive = 1;
};

/// In the order in which a classifier holds them.
std::vector<ClassPair> class_pairs(std::size_t classes);

/// Sums up the outcomes of the pairs of classes.
struct Totals : Summary {
  std::size_t outcomes = 0;

  void add(const Outcome& outcome);

 private:
  std::optional<Proof> weakest_;
};

/// A trained or decoded classifier and how it stands.
struct Training : Totals {
  Training(const Options& problem, Preprocessing preprocessing, Classes classes, std::size_t size);

  Classifier classifier;  ///< Its pairs are complete if has_point(status).
  std::size_t examples = 0;
  Diagnostics diagnostics;          ///< On the training data, likewise.
  std::vector<ExampleId> outliers;  ///< In any pair.
  std::vector<Hint> answers;        ///< One for each pair.
  std::map<std::string, double> added_columns;
  NoticeList notices;

  /// Adds the outcome for two classes, and notices that put it in the user's terms.
  void add(const Problem& problem, Outcome outcome, ClassPair pair);
  /// After the last pair.
  void finish(const Examples& data);

 private:
  std::vector<double> values_;  // Of a lone kernel rule, which are dear to compute again.
};

/// Trains a rule for each two classes. Each gets an equal share of the time that is left. `hints`
/// is empty, or an earlier training's answers on the same examples. `calibrations` is empty, or has
/// one for each pair's standard values.
Training train(const TrainingData& data, const Options& problem, const Method& method,
               const SolveOptions& options, std::span<const Hint> hints = {},
               std::span<const Calibration> calibrations = {},
               std::optional<double> threshold = {});

}  // namespace svmip
