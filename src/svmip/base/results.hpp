// What solves, exports and audits report, as plain data.
#pragma once

#include <optional>

#include "svmip/base/choices.hpp"
#include "svmip/base/ids.hpp"
#include "svmip/base/interval.hpp"
#include "svmip/base/message.hpp"

namespace svmip {

/// |objective - bound| / |objective|, where that is defined.
std::optional<double> relative_gap(std::optional<double> objective, std::optional<double> bound);

struct Progress {
  std::optional<double> objective;
  std::optional<double> bound;
  std::optional<double> seconds_left{};  ///< A rough forecast for the proof. It may be infinite.
};

/// How a solve ended. With more than two classes, the numbers are sums over the pairs.
struct Summary {
  Status status = Status::NoSolution;
  std::optional<double> objective{};
  std::optional<double> bound{};
  Restart restart = Restart::Cold;  ///< The coldest of the pairs.
  std::size_t iterations = 0;       ///< Of the method for hinge losses; 0 where another solved it.
  Stopped stopped = Stopped::Proved;
  std::string solver{};
  std::optional<std::size_t> nodes{};  ///< Of the spatial search.
  std::optional<Proof> proof{};        ///< Set if the status is Optimal, Infeasible or Unbounded.
  /// What the rest of a proof would take, by a sample of a search that was stopped.
  std::optional<double> core_hours{};
};

/// A candidate of a tuning, over a set of folds.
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
  /// By the tuning's metric, from 0 to 1, and its standard deviation between the folds. Empty like
  /// the accuracy.
  std::optional<double> value{};
  double spread = 0;
  std::optional<double> balanced_accuracy{};  ///< Set under the AUC, or if one class dominates.
};

/// How a rule's options did on examples that were held out.
struct Validation {
  Metric metric = Metric::Accuracy;
  double score = 0;
  double deviation = 0;  ///< Between the folds.
  std::size_t folds = 0;
};

/// How well a tuning did with one budget of features.
struct BudgetScore {
  std::size_t max_features = 0;
  std::size_t candidate = 0;  ///< The best with this budget.
  double score = 0;           ///< Its own, from 0 to 1,
  double deviation = 0;       ///< and the standard deviation of that between the folds.
  /// Those that it chooses on all the data, by forward selection and swaps.
  std::vector<std::string> features{};
};

/// What a change to a trainer's examples did.
struct Changed {
  std::vector<ExampleId> added;
  std::vector<ExampleId> removed;
  std::string read{};  ///< What was read from a file, in a line.
  NoticeList notices{};
};

class Model;

struct ModelSize {
  std::string kind;  ///< As Model::kind gives it.
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t nonzeros = 0;
  std::size_t integers = 0;
  std::size_t indicators = 0;
  std::size_t sets = 0;   ///< SOS1 and SOS2.
  std::size_t semis = 0;  ///< Semi-continuous and semi-integer columns.
  std::size_t quadratic_rows = 0;
};

ModelSize size_of(const Model& model);

struct Tightening {
  double mean_big_m_before = 0;
  double mean_big_m_after = 0;
  std::size_t fixed_binaries = 0;
  std::size_t bounded_columns = 0;
};

/// What an external solver says of its own run.
struct RunFacts {
  std::string version{};
  std::optional<double> seconds{};  ///< By its own clock.
  std::optional<double> nodes{};
  std::optional<double> root_bound{};
};

struct Export {
  ModelSize size;
  std::optional<Interval> big_m;  ///< The least and the largest.
  Scaling scale = Scaling::None;  ///< The one that was used.
  std::optional<double> known_objective;
  std::optional<Tightening> tightening;
  std::string manifest_path;
  std::optional<std::string> start_path;
  std::vector<std::string> command;  ///< That solves the model with the target, if there is one,
  std::string solution_path;         ///< and where it puts the solution.
  NoticeList notices;
};

/// A kind of audit finding. Scripts rely on its code, which never changes.
struct Check {
  std::string_view code;
  Severity severity;
  std::string_view remedy;  ///< With options between backticks, as a Message takes them.

  [[nodiscard]] std::string remedy_text(const OptionNamer& namer = {}) const {
    return Message(fmt::runtime(remedy)).text(namer);
  }
};

struct Finding {
  Check check;
  std::string place;  ///< "row 'c1'", "line 12", or "model".
  std::optional<double> value;
  std::string message;
  std::optional<std::string> family{};  ///< That of its row or column.
  std::size_t line = 0;  ///< Where the file first has that. It is 0 if there is no such place.
  /// On the first finding of a code in a family, how many there are. On the others it is 0.
  std::size_t leads = 0;
};

/// A model file that trains a classifier.
struct Recognised {
  std::string regulariser;  ///< "l1", "l2", "linf", "gsvm1" or "none".
  std::string loss;         ///< "ramp" or "zero-one".
  std::size_t examples = 0;
  std::size_t features = 0;  ///< Or the rank of its kernel.
  /// The largest, in the units of the intercept. Unset if all its switches are indicators.
  std::optional<double> big_m{};
  bool has_kernel = false;  ///< In place of the features themselves.

  /// "a classifier with the ramp loss and ..."
  [[nodiscard]] std::string describe() const;
};

}  // namespace svmip
