#include "svmip/rule/threshold.hpp"

#include <algorithm>
#include <numeric>

#include "svmip/base/error.hpp"
#include "svmip/base/tolerances.hpp"

namespace svmip {
namespace {

OperatingPoint point_at(double threshold, const RocPoint& above, const RocPoint& all) {
  const auto share = [](double part, double whole) { return whole > 0 ? part / whole : 0; };
  const double flagged = above.true_positives + above.false_positives;
  return {threshold, share(above.true_positives, all.true_positives),
          share(all.false_positives - above.false_positives, all.false_positives),
          share(above.true_positives, flagged),
          share(flagged, all.true_positives + all.false_positives)};
}

}  // namespace

OperatingPoint operating_point(std::span<const Scored> examples, double threshold) {
  RocPoint above;
  RocPoint all;
  for (const auto& [value, positive, weight] : examples) {
    (positive ? all.true_positives : all.false_positives) += weight;
    if (value >= threshold) (positive ? above.true_positives : above.false_positives) += weight;
  }
  return point_at(threshold, above, all);
}

void require_threshold_possible(const Options& options, std::size_t classes) {
  if (std::ranges::count(
          std::array{options.min_recall, options.min_specificity, options.min_precision},
          std::optional<double>()) < 2)
    throw InputError(
        "a threshold can meet only one of `min_recall`, `min_specificity` and `min_precision`; "
        "keep one");
  if (options.chooses_threshold() && classes > 2)
    throw InputError("a threshold needs two classes, and the data has {}; name the `positive` ones",
                     classes);
}

OperatingPoint choose_threshold(std::span<const Scored> examples, const Options& options) {
  const std::vector<Cut> cuts = cuts_of({examples.begin(), examples.end()});
  std::optional<OperatingPoint> best;
  double highest_precision = 0;
  double highest_specificity = 0;
  for (std::size_t k = 0; k < cuts.size(); ++k) {
    const double between =
        k + 1 < cuts.size() ? std::midpoint(cuts[k].value, cuts[k + 1].value) : 0;
    const OperatingPoint point = point_at(between, cuts[k].above, cuts.back().above);
    highest_precision = std::max(highest_precision, point.precision);
    highest_specificity = std::max(highest_specificity, point.specificity);
    const auto misses = [](double value, std::optional<double> least) {
      return value + kLongSumRounding < least.value_or(0);
    };
    if (misses(point.recall, options.min_recall) ||
        misses(point.specificity, options.min_specificity) ||
        misses(point.precision, options.min_precision))
      continue;
    const auto worth = [&](const OperatingPoint& each) {
      return options.min_recall ? std::pair(each.specificity, each.recall)
                                : std::pair(each.recall, each.specificity);
    };
    if (!best || worth(point) > worth(*best)) best = point;
  }
  if (best) return *best;
  const std::string_view measure = options.min_precision ? "precision" : "specificity";
  throw InputError(
      "no threshold that flags any held-out row has a {} above {:.3f}; ask for less, or find a "
      "better rule with 'svmip tune'",
      measure, options.min_precision ? highest_precision : highest_specificity);
}

}  // namespace svmip
