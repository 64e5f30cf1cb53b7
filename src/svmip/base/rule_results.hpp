// What a rule says about examples, as plain data.
#pragma once

#include <optional>

#include "svmip/base/choices.hpp"
#include "svmip/base/ids.hpp"
#include "svmip/base/interval.hpp"
#include "svmip/base/message.hpp"
#include "svmip/base/outputs.hpp"

namespace svmip {

/// A linear rule in the data's own units.
struct LinearFormula {
  std::vector<double> weights;
  double intercept = 0;
};

/// Weights that are whole numbers times one unit.
struct WholePoints {
  std::vector<int> points;  ///< One for each feature.
  double unit = 0;
};

/// A calibrated rule with whole points on yes-or-no items.
struct Scorecard {
  struct Item {
    std::string name;
    int points = 0;
  };
  struct Risk {
    int total = 0;
    double risk = 0;           ///< The probability of the positive class.
    std::size_t examples = 0;  ///< Of the training data, with this total.
  };

  std::vector<Item> items;  ///< By column, and those with the most points first.
  std::vector<Risk> risks;  ///< For each total that the items allow, in ascending order.
  /// Cross-validated, for such cards and for a linear rule with no limits.
  std::optional<double> cv_auc{};
  std::optional<double> all_columns_auc{};
  double positive_weight = 1;  ///< What a positive example counted in training, against a negative.
};

struct Prediction {
  std::size_t class_index = 0;  ///< Among the rule's classes.
  /// For two classes, the decision value. For more, the sum of those in the winner's favour.
  double value = 0;
};

struct Predictions {
  std::vector<Prediction> rows;
  /// Row by row, a score for each class, of which the predicted one has the highest. Two classes
  /// get minus and plus the decision value, less its value at any stored threshold.
  /// More get the pairs that they win, and a part between
  /// -1/3 and 1/3 that breaks ties.
  std::vector<double> scores;
  std::size_t labelled = 0;        ///< Rows of a file that have a label.
  std::optional<double> accuracy;  ///< Over those rows.
  std::string read;                ///< What was read from a file, in a line.
  NoticeList notices;
  /// Row by row, the probability of each class. Empty unless the rule is calibrated.
  std::vector<double> probabilities{};
  std::string id_name{};  ///< The column of ReadOptions::id, and its cells.
  std::vector<std::string> ids{};
  Sources sources{};
  std::vector<int> totals{};  ///< Each row's points, if the rule is a scorecard.
};

/// With more than two classes, the value and margin are those of the example's worst pair, and the
/// loss is summed over its pairs.
struct ExampleMargin {
  ExampleId id{};
  std::size_t class_index = 0;
  std::size_t predicted = 0;
  double value = 0;
  double margin = kInfinity;
  double loss = 0;  ///< Before C and the example's weight.
  Place place = Place::Safe;
};

/// The distance between the two margins, among the preprocessed features. A constant rule has none,
/// and a kernel only the L2 distance in its own space.
struct MarginWidth {
  std::optional<double> l1;
  std::optional<double> l2;
  std::optional<double> l_infinity;
};

/// What becomes of two classes if the positive one begins at this probability.
struct OperatingPoint {
  double threshold = 0;
  double recall = 0;
  double specificity = 0;
  double precision = 0;
  double flagged = 0;  ///< The share of all examples that are called positive.
};

struct Diagnostics {
  std::vector<ExampleMargin> examples;
  std::vector<MarginWidth> widths;                  ///< One for each pair of classes.
  std::array<std::size_t, 5> places{};              ///< How many examples are in each Place.
  std::vector<std::vector<std::size_t>> confusion;  ///< By true class, then by predicted class.
  double accuracy = 0;
  double balanced_accuracy = 0;  ///< The mean accuracy of the classes that have examples.
  double regulariser = 0;        ///< As in training.
  double loss = 0;               ///< On these examples, times C and their weights.
  /// Examples on or inside the margin, but for the outliers that a capped loss gives up.
  std::size_t support_vectors = 0;
  std::size_t features_used = 0;
  /// Of the positive class, or with more than two classes the mean over them. Each example counts
  /// once. The AUC needs examples of two classes, and the Brier score a calibrated rule.
  double precision = 0;
  double recall = 0;
  double f1 = 0;
  std::optional<double> auc{};
  std::optional<double> brier{};
  double specificity = 0;
  /// These three need two classes, and the last two a calibrated rule. The interval is of 95%.
  std::optional<Interval> auc_interval{};
  std::optional<double> calibration_slope{};  ///< Below 1, the probabilities are too extreme.
  std::vector<OperatingPoint> thresholds{};
  std::string level{};  ///< Of a group.
  std::vector<Diagnostics> groups{};

  [[nodiscard]] std::size_t count(Place place) const {
    return places[static_cast<std::size_t>(place)];
  }
  /// The outliers with the lowest margins, worst first.
  [[nodiscard]] std::vector<ExampleMargin> worst_outliers(std::size_t most) const;
};

/// A figure of the diagnostics in words, such as "accuracy".
struct Fact {
  std::string name;
  std::string text;
};

}  // namespace svmip
