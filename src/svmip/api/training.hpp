#pragma once

#include <atomic>
#include <functional>
#include <map>

#include "svmip/api/data.hpp"
#include "svmip/api/rule.hpp"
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
  std::vector<std::string> warnings;
  Stopped stopped = Stopped::Proved;
};

Result train(const Data& data, const Options& options = {}, const Settings& settings = {});

}  // namespace svmip
