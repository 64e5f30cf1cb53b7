#include "svmip/rule/metrics.hpp"

#include <algorithm>

#include "svmip/base/tolerances.hpp"
#include "svmip/rule/calibration.hpp"

namespace svmip {

std::vector<Cut> cuts_of(std::vector<Scored> examples) {
  std::vector<Cut> cuts;
  if (examples.empty()) return cuts;
  std::ranges::sort(examples, std::greater{}, &Scored::value);
  const std::size_t tenth = examples.size() / 10;
  const double noise =
      kFeasibilityTolerance * (examples[tenth].value - examples[examples.size() - 1 - tenth].value);
  RocPoint sums;
  double first = kInfinity;
  for (const auto& [value, positive, weight] : examples) {
    (positive ? sums.true_positives : sums.false_positives) += weight;
    if (cuts.empty() || first - value > noise + kLongSumRounding * std::abs(value)) {
      first = value;
      cuts.emplace_back();
    }
    cuts.back() = {value, sums};
  }
  return cuts;
}

std::vector<RocPoint> roc_curve(std::vector<Scored> examples) {
  std::vector<RocPoint> curve(1);
  for (const Cut& cut : cuts_of(std::move(examples))) curve.push_back(cut.above);
  const RocPoint sums = curve.back();
  if (sums.true_positives == 0 || sums.false_positives == 0) return {};
  for (RocPoint& point : curve)
    point = {point.false_positives / sums.false_positives,
             point.true_positives / sums.true_positives};
  return curve;
}

std::optional<double> area_under_roc(std::vector<Scored> examples) {
  const std::vector<RocPoint> curve = roc_curve(std::move(examples));
  if (curve.empty()) return std::nullopt;
  double area = 0;
  for (std::size_t k = 1; k < curve.size(); ++k) {
    area += (curve[k].false_positives - curve[k - 1].false_positives) *
            (curve[k].true_positives + curve[k - 1].true_positives) / 2;
  }
  return area;
}

/// The variance is that of DeLong, DeLong and Clarke-Pearson (1988). The interval is symmetric in
/// the log-odds, with Student's quantile for the smaller class.
std::optional<Interval> auc_interval(std::vector<Scored> examples) {
  const auto positives = static_cast<double>(std::ranges::count(examples, true, &Scored::positive));
  const double negatives = static_cast<double>(examples.size()) - positives;
  const double fewer = std::min(positives, negatives);
  if (fewer < 2) return std::nullopt;
  for (Scored& example : examples) example.weight = 1;
  const double area = area_under_roc(examples).value_or(0.5);
  // Even disjoint pairs are all in order with a chance of only AUC to the power of their number.
  const double surest = std::pow(0.025, 1 / fewer);
  if (std::abs(area - 0.5) > 0.5 - kLongSumRounding)
    return area > 0.5 ? Interval{surest, 1} : Interval{0, 1 - surest};
  const std::vector<RocPoint> curve = roc_curve(std::move(examples));
  double variance = 0;
  for (std::size_t k = 1; k < curve.size(); ++k) {
    const auto [x0, y0] = curve[k - 1];
    const auto [x1, y1] = curve[k];
    variance += (y1 - y0) * std::pow(1 - (x0 + x1) / 2 - area, 2) / (positives - 1) +
                (x1 - x0) * std::pow((y0 + y1) / 2 - area, 2) / (negatives - 1);
  }
  const double quantile = 1.96 + 2.37 / (fewer - 1);
  const double width = quantile * std::sqrt(variance) / (area * (1 - area));
  return Interval{logistic(logit(area) - width), logistic(logit(area) + width)};
}

double Confusion::specificity() const {
  double all = 0;
  for (std::size_t k = 0; k < classes_; ++k) all += members(k);
  double sum = 0;
  double count = 0;
  for (std::size_t k = classes_ == 2 ? 1 : 0; k < classes_; ++k) {
    const double others = all - members(k);
    if (others == 0 || (classes_ > 2 && members(k) + predicted(k) == 0)) continue;
    sum += 1 - (predicted(k) - weights_[k * classes_ + k]) / others;
    ++count;
  }
  return count > 0 ? sum / count : 0;
}

double Confusion::members(std::size_t k) const {
  double sum = 0;
  for (std::size_t other = 0; other < classes_; ++other) sum += weights_[k * classes_ + other];
  return sum;
}

double Confusion::predicted(std::size_t k) const {
  double sum = 0;
  for (std::size_t other = 0; other < classes_; ++other) sum += weights_[other * classes_ + k];
  return sum;
}

double Confusion::accuracy() const {
  double correct = 0;
  double all = 0;
  for (std::size_t k = 0; k < classes_; ++k) {
    correct += weights_[k * classes_ + k];
    all += members(k);
  }
  return correct / all;
}

double Confusion::balanced_accuracy() const {
  double sum = 0;
  double count = 0;
  for (std::size_t k = 0; k < classes_; ++k) {
    if (members(k) == 0) continue;
    sum += weights_[k * classes_ + k] / members(k);
    ++count;
  }
  return sum / count;
}

/// The hits over a mix of a class's members and its predictions.
double Confusion::of_classes(double share_of_members) const {
  double sum = 0;
  double count = 0;
  for (std::size_t k = classes_ == 2 ? 1 : 0; k < classes_; ++k) {
    const double whole = share_of_members * members(k) + (1 - share_of_members) * predicted(k);
    if (whole > 0) sum += weights_[k * classes_ + k] / whole;
    if (members(k) + predicted(k) > 0) ++count;
  }
  return count > 0 ? sum / count : 0;
}

}  // namespace svmip
