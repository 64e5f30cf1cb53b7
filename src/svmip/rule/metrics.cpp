#include "svmip/rule/metrics.hpp"

#include <algorithm>

namespace svmip {

std::vector<RocPoint> roc_curve(std::vector<Scored> examples) {
  std::ranges::sort(examples, std::greater{}, &Scored::value);
  std::vector<RocPoint> curve(1);
  RocPoint sums;
  for (std::size_t k = 0; k < examples.size(); ++k) {
    (examples[k].positive ? sums.true_positives : sums.false_positives) += examples[k].weight;
    if (k + 1 == examples.size() || examples[k + 1].value != examples[k].value)
      curve.push_back(sums);
  }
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
