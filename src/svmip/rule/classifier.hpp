// rule/ is what training leaves behind: a classifier that predicts with no solver, and its
// diagnostics. It also defines the losses, which a stored rule names.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "svmip/data/classes.hpp"
#include "svmip/data/examples.hpp"
#include "svmip/model/solve_result.hpp"
#include "svmip/rule/calibration.hpp"
#include "svmip/rule/decision_rule.hpp"
#include "svmip/rule/loss.hpp"

namespace svmip {

/// The rule that tells two classes apart, and how good training knew it to be.
struct PairRule {
  std::size_t negative = 0;
  std::size_t positive = 1;
  DecisionRule rule;
  Status status = Status::Feasible;
  double objective = 0;
  std::optional<double> bound;
  Loss loss = kHinge;
  std::optional<double> fixed_big_m;
  double regulariser = 0;
  double length = 0;                         ///< The L2 norm of w, in the kernel's space.
  std::optional<Calibration> calibration{};  ///< All the pairs have one, or none does.
  std::optional<double> unit{};              ///< Of which each weight is a whole multiple.

  /// A loss with no cap has no outliers of its own, so its examples are judged as under the ramp.
  [[nodiscard]] const Loss& capped_loss() const { return loss.is_capped() ? loss : kRamp; }
  [[nodiscard]] bool is_outlier(double margin) const {
    return capped_loss().is_outlier(rule.unit_margin - margin);
  }
  [[nodiscard]] double outlier_margin() const { return capped_loss().outlier_margin(); }
};

/// What a scorecard holds beyond its rule.
struct CardFacts {
  std::map<int, std::size_t> examples;  ///< For each total that its items allow.
  std::optional<double> cv_auc{};
  std::optional<double> all_columns_auc{};
};

/// All that is needed to predict from a file: what a rule file holds.
struct Classifier {
  std::string formulation;
  double c = 1;
  Preprocessing preprocessing;
  Classes classes;
  std::vector<PairRule> pairs;  ///< One for each two classes.
  /// For two calibrated classes, the probability from which a row is positive, in place of f(x) >
  /// 0.
  std::optional<double> threshold{};
  std::optional<CardFacts> card{};  ///< Only a calibrated rule with a unit and no scaling has them.

  /// That, or else the probability where f(x) is 0. Unset unless there are two calibrated classes.
  [[nodiscard]] std::optional<double> threshold_in_use() const;
  /// The decision value at which the positive one of two classes begins. It may be infinite.
  [[nodiscard]] double cut() const;

  /// From each pair's decision value: the class that wins most pairs. Ties go to the greater sum.
  /// Appends each class's score to `scores`, if that is given.
  [[nodiscard]] Prediction vote(std::span<const double> values,
                                std::vector<double>* scores = nullptr) const;
  /// Each row's prediction, scores and probabilities.
  [[nodiscard]] Predictions predict(const SparseMatrix& x) const;

  /// Gives the place of each row in turn, and each pair's decision value there.
  using RowVisitor = std::function<void(std::size_t, std::span<const double>)>;
  void for_each_row(const SparseMatrix& x, const RowVisitor& visit) const;
  [[nodiscard]] bool is_calibrated() const { return pairs.front().calibration.has_value(); }
  /// For each class, from each pair's decision value. Empty unless the rule is calibrated.
  [[nodiscard]] std::vector<double> probabilities(std::span<const double> values) const;

  /// For the features as the model sees them, if it was trained with points.
  [[nodiscard]] std::optional<WholePoints> points() const;

  /// The points behind a scorecard's decision value, and the way back.
  [[nodiscard]] int total_at(double value) const;
  [[nodiscard]] double value_at(int total) const;

  /// Whether each feature, and each input column, can move a decision value.
  [[nodiscard]] std::vector<bool> features_used() const;
  [[nodiscard]] std::vector<bool> inputs_used() const;
  /// For its files. Only a kernel rule holds rows, so a linear one may be read by anybody.
  [[nodiscard]] Sources sources() const {
    return pairs.front().rule.kernel.is_linear() ? Sources{preprocessing.sources.paths}
                                                 : preprocessing.sources;
  }
  /// With no name, cut, mean or scale that cannot move a decision value. Features keep their place.
  [[nodiscard]] Preprocessing preprocessing_used() const;
};

/// For each pair, over the examples of its two classes.
std::vector<ValueScale> value_scales(const Classifier& classifier, const Examples& examples);

Predictions predict(const Classifier& classifier, const Table& table, NoticeList& notices);

}  // namespace svmip
