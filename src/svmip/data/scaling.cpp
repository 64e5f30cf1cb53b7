#include "svmip/data/scaling.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

/// A weighted mean and variance by Welford's update, which large offsets do not upset.
struct Moments {
  double weight = 0;
  double mean = 0;
  double squares = 0;
  Interval range{kInfinity, -kInfinity};
  double nonzero = 0;  // The weight of the cells that are not 0.

  void add(double value, double count) {
    weight += count;
    if (value != 0) nonzero += count;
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

bool rescales(Scaling scaling) { return scaling != Scaling::None && scaling != Scaling::Items; }

/// By feature. A category's levels have empty ones, and a sparse feature that is always 0 has none.
using FeatureMoments = std::map<std::size_t, Moments>;

FeatureMoments measure(Preprocessing& preprocessing, const Table& table,
                       std::span<const std::size_t> rows, std::span<const double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  FeatureMoments moments;
  if (preprocessing.sparse && rescales(preprocessing.scaling)) {
    std::unordered_map<std::size_t, Moments> met;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const SparseRow row = table.sparse->row(rows[i]);
      for (std::size_t k = 0; k < row.size(); ++k) {
        const std::size_t feature = row.features[k] - preprocessing.sparse->base;
        if (feature < preprocessing.sparse->features) met[feature].add(row.values[k], weights[i]);
      }
    }
    moments.insert(met.begin(), met.end());
    for (auto& [feature, each] : moments) {
      if (total - each.weight > kLongSumRounding * total) each.add(0, total - each.weight);
    }
  }
  std::size_t feature = 0;
  for (InputColumn& input : preprocessing.inputs) {
    for (std::size_t k = 0; k < input.features(); ++k) moments.try_emplace(feature + k);
    if (input.is_value()) {
      Moments& own = moments[feature];
      const TableColumn& cells = table.columns[input.position];
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!cells.looks_missing(rows[i]))
          own.add(input.value(table, rows[i], input.position), weights[i]);
      }
      input.fill = own.mean;
      own.nonzero += total - own.weight;
      own.weight = total;  // Filled cells sit at the mean.
    }
    feature += input.features();
  }
  return moments;
}

/// The width of a feature's distinct values, judged by their middle half. A few far outliers do not
/// make it wide, since scaling by them would crush the rest.
double central_width(const Preprocessing& preprocessing, const Table& table,
                     std::span<const std::size_t> rows, std::size_t feature) {
  std::vector<double> values;
  if (preprocessing.sparse) {
    for (const std::size_t i : rows) {
      const SparseRow row = table.sparse->row(i);
      const auto found = std::ranges::find(row.features, feature + preprocessing.sparse->base);
      values.push_back(found == row.features.end() ? 0 : row.values[found - row.features.begin()]);
    }
  } else {
    auto input = preprocessing.inputs.begin();
    for (; feature >= input->features(); ++input) feature -= input->features();
    const TableColumn& cells = table.columns[input->position];
    for (const std::size_t i : rows) {
      if (!cells.looks_missing(i)) values.push_back(input->value(table, i, input->position));
    }
  }
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return 2 * (values[values.size() * 3 / 4] - values[values.size() / 4]);
}

/// The regulariser charges for a weight, so at an ordinary C it shuts out a narrow feature, and a
/// wide one swamps the others in a kernel. docs/data.md gives these limits.
Scaling choose_scaling(const Preprocessing& preprocessing, const Table& table,
                       std::span<const std::size_t> rows, FeatureMoments moments) {
  std::erase_if(moments, [](const auto& each) { return each.second.width() == 0; });
  if (moments.empty()) return Scaling::None;
  Interval widths{kInfinity, 0};
  double diameter = 0;
  std::size_t narrow = 0;
  for (const auto& [j, each] : moments) {
    widths.widen({each.width(), each.width()});
    diameter = std::hypot(diameter, each.width());
    if (each.width() < 0.2 && rows.size() >= 30) ++narrow;
  }
  // The rare words of a text are narrow and its common ones wide, and they are meant to be.
  if (is_mostly_zero(preprocessing, table))
    return diameter < 0.5 || widths.lower < 1e-4 || widths.upper > 1e4 ? Scaling::Sparse
                                                                       : Scaling::None;
  const double widest = 100 * std::min(widths.lower, 1.0);
  const bool usual = 4 * narrow <= moments.size() && widths.lower >= 0.03 &&
                     std::ranges::none_of(moments, [&](const auto& each) {
                       return each.second.width() > widest &&
                              central_width(preprocessing, table, rows, each.first) > widest;
                     });
  return usual ? Scaling::None : table.sparse ? Scaling::Sparse : Scaling::Standard;
}

/// The offset and the spread.
std::pair<double, double> units_for(Scaling scaling, const Moments& each) {
  if (each.weight == 0) return {0, 1};
  if (scaling == Scaling::MinMax) return {each.range.lower, each.width()};
  if (scaling == Scaling::Standard || each.nonzero >= (1 - kLongSumRounding) * each.weight)
    return {each.mean, each.deviation()};
  const double squares = each.squares + each.weight * each.mean * each.mean;
  return {0, each.nonzero > 0 ? std::sqrt(squares / each.nonzero) : 0};
}

}  // namespace

bool is_mostly_zero(const Preprocessing& preprocessing, const Table& table) {
  if (table.sparse) return 4 * table.sparse->nonzeros() < table.rows() * table.sparse->columns();
  std::size_t cells = 0;
  std::size_t zeros = 0;
  for (const InputColumn& input : preprocessing.inputs) {
    if (input.is_category()) continue;
    cells += table.rows();
    for (std::size_t i = 0; i < table.rows(); ++i)
      zeros += table.columns[input.position].number(i) == 0 ? 1 : 0;
  }
  return preprocessing.inputs.size() >= 100 && 4 * zeros > 3 * cells;
}

void fit_scaling(Preprocessing& preprocessing, const Table& table,
                 std::span<const std::size_t> rows, std::span<const double> weights) {
  const FeatureMoments moments = measure(preprocessing, table, rows, weights);
  Scaling& scaling = preprocessing.scaling;
  if (scaling == Scaling::Auto) scaling = choose_scaling(preprocessing, table, rows, moments);
  preprocessing.offset = preprocessing.scale = {};
  if (!rescales(scaling)) return;
  preprocessing.offset.assign(preprocessing.features(), 0);
  preprocessing.scale.assign(preprocessing.features(), 1);
  for (const auto& [j, each] : moments) {
    const auto [offset, spread] = units_for(scaling, each);
    preprocessing.offset[j] = offset;
    if (spread > 0) preprocessing.scale[j] = spread;
  }
}

}  // namespace svmip
