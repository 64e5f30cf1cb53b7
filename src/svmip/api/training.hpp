#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>

#include "svmip/api/diagnosis.hpp"
#include "svmip/base/results.hpp"
#include "svmip/formulate/editor.hpp"

namespace svmip {

/// What to minimise. The members are as the flags of the same names.
struct Options {
  std::string formulation = "milpsvm-rl";
  double c = 1;
  KernelType kernel = KernelType::Linear;
  std::optional<double> gamma{};  ///< Default: 1 / features.
  int degree = 3;
  double coef0 = 0;
  Margin margin = Margin::Soft;
  std::optional<double> big_m{};
  std::map<std::string, Sign> signs{};  ///< By feature name.
  std::optional<std::size_t> max_features{};
  std::optional<std::size_t> max_outliers{};
  /// Adds rows and columns. It is called on each model that is built, perhaps several times.
  std::function<void(ModelEditor&)> edit{};
  std::optional<double> cap{};  ///< The most that an example costs under the ramp loss. Default: 2.
  std::optional<std::size_t> max_columns{};
  /// Also calibrates the rule, on five folds, so that it gives probabilities.
  bool probability = false;
};

/// How to minimise it.
struct Settings {
  std::string solver = "auto";
  /// Wall-clock seconds. By default an integer model gets 30, or less if a proof is out of reach.
  std::optional<double> time_limit{};
  double gap = 1e-4;
  unsigned threads = 1;
  unsigned seed = 1;
  /// Raise it from any thread to end the solve with the best rule so far.
  const std::atomic<bool>* stop = nullptr;
  /// Called often, and by one thread at a time.
  std::function<void(const Progress&)> progress{};
  /// When the time limit began to run, if that was before the call.
  std::optional<std::chrono::steady_clock::time_point> started{};
  double memory = 2;  ///< GB of open nodes, beyond which the spatial search goes depth-first.
  /// A JSON file that describes an external solver, in place of `solver`.
  std::optional<std::string> solver_config{};
  std::string work_dir{};  ///< Where an external solver's work folder goes.
  bool keep_files = false;
};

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

  [[nodiscard]] Summary summary() const {
    return {.status = status,
            .objective = objective,
            .bound = bound,
            .stopped = stopped,
            .solver = solver,
            .nodes = nodes,
            .proof = proof};
  }
};

/// Each throws the InputError that training would, as far as that can be told without the data.
void validate(const Options& options);
void validate(const Settings& settings);

Result train(const Data& data, const Options& options = {}, const Settings& settings = {});

}  // namespace svmip
