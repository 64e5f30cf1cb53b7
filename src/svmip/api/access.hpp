// Between the public types and those behind them. This header is not installed.
#pragma once

#include "svmip/api/training.hpp"
#include "svmip/train/training.hpp"

namespace svmip {

struct Data::Content {
  TrainingData data;
  Notices notices;
};

struct ApiAccess {
  static const TrainingData& examples(const Data& data) { return data.content_->data; }
  static const Notices& notices(const Data& data) { return data.content_->notices; }
  static Rule rule(Classifier classifier) {
    return Rule(std::make_shared<Classifier>(std::move(classifier)));
  }
};

/// One row, scaled as in training. Throws InputError for a wrong width or a value that is not
/// finite.
SparseMatrix scaled_row(const Preprocessing& preprocessing, const std::vector<double>& x);
/// Throws InputError unless there is a label for each row, and a weight for each or none.
void require_matching_sizes(std::size_t rows, std::size_t labels, std::size_t weights);

/// If the formulation is a plug-in, replaces it with its base and its edit.
void resolve_formulation(ProblemOptions& problem);
/// A built-in method, or a plug-in.
Method method_for(const Settings& settings);

ProblemOptions problem_for(const Options& options, const Preprocessing& preprocessing);
SolveOptions limits_for(const Settings& settings, const ProblemOptions& problem);
Result result_of(Training training);

}  // namespace svmip
