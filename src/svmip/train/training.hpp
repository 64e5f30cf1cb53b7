#pragma once

#include "svmip/data/training_data.hpp"
#include "svmip/rule/classifier.hpp"
#include "svmip/train/method.hpp"
#include "svmip/train/outcome.hpp"

namespace svmip {

/// A trained or decoded classifier and how it stands. With more than two classes, the objective and
/// bound are sums over the pairs.
struct Training {
  Classifier classifier;  ///< Its pairs are complete if has_point(status).
  Status status = Status::NoSolution;
  std::optional<double> objective;
  std::optional<double> bound;
  std::string solver;
  std::optional<std::size_t> nodes;
  std::size_t examples = 0;
  std::optional<double> accuracy;   ///< On the training data.
  std::vector<ExampleId> outliers;  ///< Examples with a margin below -1, in any pair.
  Notices notices;

  /// Adds the outcome for two classes.
  void add(const Problem& problem, const Outcome& outcome, std::size_t negative,
           std::size_t positive);
};

/// Trains a rule for each two classes. Each gets an equal share of the time that is left.
Training train(const TrainingData& data, const ProblemOptions& problem, const Method& method,
               const SolveOptions& options);

}  // namespace svmip
