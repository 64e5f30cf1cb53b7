#include "svmip/data/scaling.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

/// A weighted mean and variance by Welford's update, which large offsets do not upset.
struct Moments {
  double weight = 0;
  double mean = 0;
  double squares = 0;
  Interval range{kInfinity, -kInfinity};

  void add(double value, double count) {
    weight += count;
    const double step = value - mean;
    mean += step * (count / weight);
    squares += count * step * (value - mean);
    range = {std::min(range.lower, value), std::max(range.upper, value)};
  }
  /// Values that differ only by rounding are one value.
  [[nodiscard]] double width() const {
    const double difference = range.upper - range.lower;
    return difference > kLastDigits * std::abs(mean) ? difference : 0;
  }
  [[nodiscard]] double deviation() const { return width() > 0 ? std::sqrt(squares / weight) : 0; }
};

/// By feature. A category's levels have empty ones, and a sparse feature that is always 0 has none.
using FeatureMoments = std::map<std::size_t, Moments>;

FeatureMoments measure(Preprocessing& preprocessing, const Table& table,
                       std::span<const std::size_t> rows, std::span<const double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  FeatureMoments moments;
  if (preprocessing.sparse) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const SparseRow row = table.sparse->row(rows[i]);
      for (std::size_t k = 0; k < row.size(); ++k) {
        const std::size_t feature = row.features[k] - preprocessing.sparse->base;
        if (feature < preprocessing.sparse->features)
          moments[feature].add(row.values[k], weights[i]);
      }
    }
    for (auto& [feature, each] : moments) {
      if (total - each.weight > kLongSumRounding * total) each.add(0, total - each.weight);
    }
  }
  std::size_t feature = 0;
  for (InputColumn& input : preprocessing.inputs) {
    for (std::size_t k = 0; k < input.features(); ++k) moments.try_emplace(feature + k);
    if (input.levels.empty()) {
      Moments& own = moments[feature];
      const TableColumn& cells = table.columns[input.position];
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (cells.is_number(rows[i])) own.add(cells.number(rows[i]), weights[i]);
      }
      input.fill = own.mean;
      own.weight = total;  // Filled cells sit at the mean.
    }
    feature += input.features();
  }
  return moments;
}

void warn_of_scales(const Preprocessing& preprocessing, const FeatureMoments& moments,
                    NoticeList& notices) {
  std::vector<std::pair<double, std::size_t>> ranges;
  for (const auto& [j, each] : moments) {
    const double range = each.weight == 0 ? 1 : each.width();
    if (range > 0) ranges.emplace_back(range, j);
  }
  if (ranges.empty()) return;
  const auto [narrow, wide] = std::ranges::minmax(ranges);
  if (wide.first <= 1e3 * narrow.first && wide.first <= 1e5 && narrow.first >= 1e-5) return;
  if (ranges.size() == 1) {
    notices.push_back({"wide-feature",
                       "'{}' has a range of {:.3g}, which strains solvers; use `scale` standard",
                       excerpt(preprocessing.feature_name(wide.second)), wide.first});
    return;
  }
  notices.push_back(
      {"uneven-features",
       "feature ranges run from {:.3g} ('{}') to {:.3g} ('{}'), which skews the rule and strains "
       "solvers; use `scale` standard",
       narrow.first, excerpt(preprocessing.feature_name(narrow.second)), wide.first,
       excerpt(preprocessing.feature_name(wide.second))});
}

}  // namespace

void fit_scaling(Preprocessing& preprocessing, const Table& table,
                 std::span<const std::size_t> rows, std::span<const double> weights,
                 Scaling scaling, NoticeList& notices) {
  const FeatureMoments moments = measure(preprocessing, table, rows, weights);
  if (scaling == Scaling::None) {
    warn_of_scales(preprocessing, moments, notices);
    return;
  }
  preprocessing.offset.assign(preprocessing.features(), 0);
  preprocessing.scale.assign(preprocessing.features(), 1);
  for (const auto& [j, each] : moments) {
    const bool standard = scaling == Scaling::Standard;
    const double spread = standard ? each.deviation() : each.width();
    preprocessing.offset[j] = standard || each.weight == 0 ? each.mean : each.range.lower;
    if (spread > 0) preprocessing.scale[j] = spread;
  }
}

}  // namespace svmip
