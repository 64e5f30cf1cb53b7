#include "svmip/data/scaling.hpp"

#include <algorithm>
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
  [[nodiscard]] double deviation() const {
    return range.upper > range.lower ? std::sqrt(squares / weight) : 0;
  }
};

/// The moments of each feature. Those of a category's levels stay empty.
std::vector<Moments> measure(Preprocessing& preprocessing, const Table& table,
                             std::span<const std::size_t> rows, std::span<const double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<Moments> moments(preprocessing.features());
  if (preprocessing.sparse) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const SparseRow row = table.sparse->row(rows[i]);
      for (std::size_t k = 0; k < row.size(); ++k) {
        const std::size_t feature = row.features[k] - preprocessing.sparse->base;
        if (feature < moments.size()) moments[feature].add(row.values[k], weights[i]);
      }
    }
    for (Moments& each : moments) {
      if (total - each.weight > kLongSumRounding * total) each.add(0, total - each.weight);
    }
  }
  std::size_t feature = 0;
  for (InputColumn& input : preprocessing.inputs) {
    if (input.levels.empty()) {
      const TableColumn& cells = table.columns[input.position];
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (cells.is_number(rows[i])) moments[feature].add(cells.number(rows[i]), weights[i]);
      }
      input.fill = moments[feature].mean;
      moments[feature].weight = total;  // Filled cells sit at the mean.
    }
    feature += input.features();
  }
  return moments;
}

void warn_of_scales(const Preprocessing& preprocessing, const std::vector<Moments>& moments,
                    NoticeList& notices) {
  std::vector<std::pair<double, std::size_t>> ranges;
  for (std::size_t j = 0; j < moments.size(); ++j) {
    const double range =
        moments[j].weight == 0 ? 1 : moments[j].range.upper - moments[j].range.lower;
    if (range > 0) ranges.emplace_back(range, j);
  }
  if (ranges.empty()) return;
  const auto [narrow, wide] = std::ranges::minmax(ranges);
  if (wide.first <= 1e3 * narrow.first && wide.first <= 1e5 && narrow.first >= 1e-5) return;
  const std::vector<std::string> names = preprocessing.feature_names();
  if (ranges.size() == 1) {
    notices.push_back({"wide-feature",
                       "'{}' has a range of {:.3g}, which strains solvers; use `scale` standard",
                       excerpt(names[wide.second]), wide.first});
    return;
  }
  notices.push_back(
      {"uneven-features",
       "feature ranges run from {:.3g} ('{}') to {:.3g} ('{}'), which skews the rule and strains "
       "solvers; use `scale` standard",
       narrow.first, excerpt(names[narrow.second]), wide.first, excerpt(names[wide.second])});
}

}  // namespace

void fit_scaling(Preprocessing& preprocessing, const Table& table,
                 std::span<const std::size_t> rows, std::span<const double> weights,
                 Scaling scaling, NoticeList& notices) {
  const std::vector<Moments> moments = measure(preprocessing, table, rows, weights);
  if (scaling == Scaling::None) {
    warn_of_scales(preprocessing, moments, notices);
    return;
  }
  for (const Moments& each : moments) {
    const bool standard = scaling == Scaling::Standard;
    const double spread = standard ? each.deviation() : each.range.upper - each.range.lower;
    preprocessing.offset.push_back(standard || each.weight == 0 ? each.mean : each.range.lower);
    preprocessing.scale.push_back(spread > 0 ? spread : 1);
  }
}

}  // namespace svmip
