// Measures of a classifier. They agree with scikit-learn's.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "svmip/base/interval.hpp"

namespace svmip {

/// An example of one of two classes, with a score that should be higher for the positive one.
struct Scored {
  double value = 0;
  bool positive = false;
  double weight = 1;
};

/// The shares of the negative and of the positive examples that lie above some threshold.
struct RocPoint {
  double false_positives = 0;
  double true_positives = 0;
};

/// From the highest score down: the weights of each class so far, after each distinct score.
struct Cut {
  double value;
  RocPoint above;
};
std::vector<Cut> cuts_of(std::vector<Scored> examples);

/// From (0, 0) to (1, 1), with a point for each distinct score. Scores that differ only in
/// digits that a printed rule lacks are the same. Empty unless both classes occur.
std::vector<RocPoint> roc_curve(std::vector<Scored> examples);
std::optional<double> area_under_roc(std::vector<Scored> examples);
/// A 95% interval for it, with each example counted once. Unset unless each class has two examples.
std::optional<Interval> auc_interval(std::vector<Scored> examples);

/// The weight of the examples by their true class and the one predicted.
class Confusion {
 public:
  explicit Confusion(std::size_t classes) : classes_(classes), weights_(classes * classes) {}

  void add(std::size_t truth, std::size_t predicted, double weight = 1) {
    weights_[truth * classes_ + predicted] += weight;
  }

  [[nodiscard]] double accuracy() const;
  /// The mean recall of the classes that have examples.
  [[nodiscard]] double balanced_accuracy() const;
  /// Of the second of two classes, or else the mean over those that occur or are predicted. A share
  /// of nothing is 0.
  [[nodiscard]] double precision() const { return of_classes(0); }
  [[nodiscard]] double recall() const { return of_classes(1); }
  [[nodiscard]] double f1() const { return of_classes(0.5); }
  [[nodiscard]] double specificity() const;

 private:
  [[nodiscard]] double members(std::size_t k) const;
  [[nodiscard]] double predicted(std::size_t k) const;
  [[nodiscard]] double of_classes(double share_of_members) const;

  std::size_t classes_;
  std::vector<double> weights_;
};

}  // namespace svmip
