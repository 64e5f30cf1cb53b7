#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>

#include "svmip/api/diagnosis.hpp"
#include "svmip/base/results.hpp"
#include "svmip/problem/editor.hpp"

namespace svmip {

struct Result {
  Status status = Status::NoSolution;
  std::optional<Rule> rule;  ///< Set if the status is Optimal or Feasible, like the next two.
  std::optional<double> objective;
  std::optional<double> accuracy;  ///< On the training data, from 0 to 1.
  std::optional<double> bound;
  std::string solver;
  std::vector<ExampleId> outliers;
  std::map<std::string, double> added_columns;  ///< The values of those that an edit added.
  std::vector<std::string> warnings;            ///< The notices as plain text.
  Stopped stopped = Stopped::Proved;
  NoticeList notices;
  std::optional<std::size_t> nodes;    ///< Of the spatial search.
  std::optional<Diagnosis> diagnosis;  ///< On the training data, if there is a rule.
  /// What was trained, whether or not that gave a rule.
  std::string formulation;
  double c = 1;
  std::size_t examples = 0;
  std::size_t features = 0;
  std::vector<std::string> classes;
  std::optional<Scaling> scale;  ///< The one that was used, unless a stored file does not say.
  std::optional<Proof> proof;    ///< Set if the status is Optimal, Infeasible or Unbounded.
  std::optional<Validation> validation;  ///< From the folds of a calibration.
  std::optional<OperatingPoint>
      operating_point;               ///< Of a threshold that was chosen on those folds.
  std::optional<double> core_hours;  ///< As in Summary.

  [[nodiscard]] Summary summary() const {
    return {.status = status,
            .objective = objective,
            .bound = bound,
            .stopped = stopped,
            .solver = solver,
            .nodes = nodes,
            .proof = proof,
            .core_hours = core_hours};
  }
};

/// Each throws the InputError that training would, as far as that can be told without the data.
void validate(const Options& options);
void validate(const Settings& settings);

Result train(const Data& data, const Options& options = {}, const Settings& settings = {},
             const CheckpointOptions& keeping = {});

}  // namespace svmip
