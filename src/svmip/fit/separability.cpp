#include "svmip/fit/separability.hpp"

#include <algorithm>

#include "svmip/solve/coin/linear_program.hpp"

namespace svmip {
namespace {

/// The hulls must meet to this share of each feature's range.
constexpr double kMeeting = 1e-12;
/// And to this share of the values that meet, since one far example can make the range any size.
constexpr double kMeetingLocally = 1e-9;
/// A smaller share of an example in the meeting point is rounding.
constexpr double kLeastShare = 1e-13;

/// The range of each feature over the examples.
std::vector<Interval> ranges(const Dataset& data, std::span<const std::size_t> examples) {
  std::vector<Interval> range(data.features(), {kInfinity, -kInfinity});
  std::vector<std::size_t> nonzeros(data.features());
  for (const std::size_t i : examples) {
    const SparseRow x = data.x.row(i);
    for (std::size_t k = 0; k < x.size(); ++k) {
      range[x.features[k]].widen({x.values[k], x.values[k]});
      ++nonzeros[x.features[k]];
    }
  }
  for (std::size_t j = 0; j < range.size(); ++j) {
    if (nonzeros[j] < examples.size()) range[j].widen({0, 0});
  }
  return range;
}

/// A row for each example: y times its scaled features, y, and 1.
SparseMatrix hull_entries(const Dataset& data, std::span<const std::size_t> examples) {
  const std::vector<Interval> range = ranges(data, examples);
  SparseMatrix entries;
  for (const std::size_t i : examples) {
    const SparseRow x = data.x.row(i);
    for (std::size_t k = 0; k < x.size(); ++k) {
      const auto [lower, upper] = range[x.features[k]];
      const double shifted = x.values[k] - std::clamp(0.0, lower, upper);
      if (upper > lower) entries.push(x.features[k], data.y[i] * shifted / (upper - lower));
    }
    entries.push(data.features(), data.y[i]);
    entries.push(data.features() + 1, 1);
    entries.end_row();
  }
  return entries;
}

std::vector<std::size_t> overlap_among(const Dataset& data, std::span<const std::size_t> examples,
                                       const Deadline& deadline) {
  Model rows;
  for (std::size_t j = 0; j <= data.features(); ++j) rows.add_row({"", 0, 0}, {});
  rows.add_row({"", 1, 1}, {});
  const SparseMatrix entries = hull_entries(data, examples);
  LinearProgram program(rows);
  program.add_columns(std::vector(examples.size(), Column{"", 0, 1}), entries);
  if (program.solve(deadline) != Status::Optimal) return {};

  std::vector<std::size_t> overlap;
  std::vector<double> sum(data.features() + 2);
  std::vector<double> magnitude(sum.size());
  for (std::size_t k = 0; k < examples.size(); ++k) {
    const double share = program.point()[k];
    if (share < kLeastShare) continue;
    const SparseRow row = entries.row(k);
    row.add_to(sum, share);
    for (std::size_t e = 0; e < row.size(); ++e)
      magnitude[row.features[e]] += share * std::abs(row.values[e]);
    overlap.push_back(examples[k]);
  }
  for (std::size_t j = 0; j <= data.features(); ++j) {
    if (std::abs(sum[j]) > std::min(kMeeting, kMeetingLocally * magnitude[j])) return {};
  }
  return overlap;
}

}  // namespace

std::vector<std::size_t> find_overlap(const Dataset& data, const Deadline& deadline) {
  // The newest examples come first, since a sliding window keeps them longest.
  for (std::size_t size = 200 + 20 * data.features();; size *= 8) {
    std::vector<std::size_t> examples;
    for (std::size_t i = data.size(); i-- > 0 && examples.size() < size;) {
      if (data.weights[i] > 0) examples.push_back(i);
    }
    std::vector<std::size_t> overlap = overlap_among(data, examples, deadline);
    if (!overlap.empty() || examples.size() < size) return overlap;
  }
}

}  // namespace svmip
