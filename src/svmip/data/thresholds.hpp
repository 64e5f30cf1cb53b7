#pragma once

#include <span>
#include <string>
#include <vector>

namespace svmip {

/// The yes-or-no items that stand for a numeric column: one for each cut, and perhaps a last one
/// for a missing cell, which holds no other.
class Thresholds {
 public:
  Thresholds() = default;
  /// The cuts ascend. The first `below` of them ask for a smaller value, and the rest for one at
  /// least as large. A cut that has been forgotten is NaN, and never holds.
  Thresholds(std::vector<double> cuts, std::size_t below, bool marks_missing);

  [[nodiscard]] std::size_t size() const { return cuts_.size() + (marks_missing_ ? 1 : 0); }
  [[nodiscard]] const std::vector<double>& cuts() const { return cuts_; }
  [[nodiscard]] std::size_t below() const { return below_; }
  [[nodiscard]] bool marks_missing() const { return marks_missing_; }
  /// What cut k becomes in single precision, which still reaches it: 2.3 is stored as 2.2999999523.
  [[nodiscard]] double as_float(std::size_t k) const { return floats_[k]; }

  [[nodiscard]] bool holds(std::size_t k, double value) const {
    return k < below_ ? value < cuts_[k] && value != floats_[k]
                      : value >= cuts_[k] || value == floats_[k];
  }
  /// "age >= 65", or "age is missing".
  [[nodiscard]] std::string name(std::string_view column, std::size_t k) const;
  /// With the cut of each item that is not needed forgotten.
  [[nodiscard]] Thresholds keeping(const std::vector<bool>& needed) const;

 private:
  std::vector<double> cuts_;
  std::vector<double> floats_;
  std::size_t below_ = 0;
  bool marks_missing_ = false;
};

/// A cell of a numeric column, with its example's weight and its share of its class's weight.
struct WeighedValue {
  double value = 0;
  double weight = 0;
  double share = 0;
};

struct ChosenThresholds {
  Thresholds items;
  double median = 0;  ///< Rounded, but between the same cuts.
};

/// From 1 to `most` round cuts, with about the same share between each two. If cells are missing,
/// the cuts up to the median ask for a smaller value, so that a missing cell counts as a usual one.
ChosenThresholds choose_thresholds(std::vector<WeighedValue> cells, std::size_t most,
                                   bool some_missing);

}  // namespace svmip
