#pragma once

#include <memory>
#include <string>
#include <vector>

#include "svmip/api/data.hpp"
#include "svmip/base/rule_results.hpp"

namespace svmip {

struct Classifier;

/// A trained classifier with its preprocessing. It never changes, and copies are cheap.
/// An example `x` has a value for each of feature_names(), in the data's own units.
class Rule {
 public:
  static Rule load(const std::string& path);
  /// Writes the file that "svmip predict" reads, whole or not at all.
  void save(const std::string& path) const;
  /// The text of that file, and the way back.
  [[nodiscard]] std::string to_json() const;
  static Rule from_json(std::string text);

  /// The label, as text.
  [[nodiscard]] std::string predict(const std::vector<double>& x) const;
  /// For two classes, above 0 means the positive one, unless a threshold was chosen.
  /// For more, it is the winner's score.
  [[nodiscard]] double decision_value(const std::vector<double>& x) const;

  [[nodiscard]] Predictions predict_all(const MatrixView& rows) const;
  [[nodiscard]] Predictions predict_frame(const Frame& frame) const;
  /// The file may lack labels. Its columns are matched to the rule's by name, or else by position.
  /// With a `threshold`, the positive one of two calibrated classes begins at that probability.
  [[nodiscard]] Predictions predict_file(const std::string& path, const ReadOptions& options = {},
                                         std::optional<double> threshold = {}) const;
  /// Writes each row's id if it has one, its label and decision value, and any probabilities and
  /// points, as CSV.
  void save_predictions(const Predictions& predictions, const std::string& path) const;

  /// Writes the rule for another program. SQL also selects the column `id`. Throws InputError,
  /// naming the cause, if the target cannot express the rule. The notices say how to feed it.
  [[nodiscard]] NoticeList deploy(Deployment to, const std::string& path,
                                  const std::optional<std::string>& id = {}) const;

  [[nodiscard]] const std::string& formulation() const;
  [[nodiscard]] double c() const;
  /// Whether it gives probabilities.
  [[nodiscard]] bool calibrated() const;
  /// For two calibrated classes, the probability from which a row is positive. Unless one was
  /// chosen, it is the probability where the decision value is 0.
  [[nodiscard]] std::optional<double> threshold() const;
  /// The decision value at that threshold, which is 0 unless one was chosen.
  [[nodiscard]] double cut() const;
  /// The rule with this threshold, if one is given. Throws InputError if it can have none.
  [[nodiscard]] Rule with_threshold(std::optional<double> threshold) const;
  [[nodiscard]] std::vector<std::string> classes() const;
  [[nodiscard]] std::vector<std::string> feature_names() const;
  /// For each feature, the place of its column in the training data, from 0.
  [[nodiscard]] std::vector<std::size_t> feature_columns() const;
  /// For each two classes, their rule as a formula with a term to a line, or as a scorecard.
  [[nodiscard]] std::vector<std::string> describe(std::size_t most_terms = 1000) const;
  /// Empty for a kernel or more than two classes.
  [[nodiscard]] std::optional<LinearFormula> formula() const;
  /// One for each two classes, in the order 0-1, 0-2, 1-2 and so on, with the later class positive.
  /// Empty for a kernel.
  [[nodiscard]] std::vector<LinearFormula> formulas() const;
  /// In the data's own units. These two throw InputError for a kernel or more than two classes.
  [[nodiscard]] std::vector<double> weights() const;
  [[nodiscard]] double intercept() const;
  /// Set if it was trained with points. They are for the scaled features, if a scaling was asked
  /// for.
  [[nodiscard]] std::optional<WholePoints> points() const;
  /// Set if it also gives probabilities, and the features with points are yes-or-no items.
  [[nodiscard]] std::optional<Scorecard> card() const;

 private:
  friend struct ApiAccess;
  explicit Rule(std::shared_ptr<const Classifier> classifier)
      : classifier_(std::move(classifier)) {}

  std::shared_ptr<const Classifier> classifier_;
};

}  // namespace svmip
