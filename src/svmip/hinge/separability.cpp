#include "svmip/hinge/separability.hpp"

#include <algorithm>

#include "svmip/solvers/coin/linear_program.hpp"
#include "svmip/solvers/in_process.hpp"

namespace svmip {
namespace {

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

bool has_no_separator(const Dataset& data, std::span<const std::size_t> examples,
                      const Deadline& deadline) {
  Model model;
  for (std::size_t j = 0; j <= data.features(); ++j) model.add_column({"", -kInfinity});
  for (const std::size_t i : examples) {
    const SparseRow x = data.x.row(i);
    std::vector<Term> terms;
    for (std::size_t k = 0; k < x.size(); ++k)
      terms.push_back({column_at(x.features[k]), data.y[i] * x.values[k]});
    terms.push_back({column_at(data.features()), data.y[i]});
    model.add_row({"", 1}, terms);
  }
  return solve_continuous(model, {}, {.deadline = deadline}).status == Status::Infeasible;
}

/// Clp proposes the examples whose hulls meet, on scaled features. The proof is on the data itself.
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
  for (std::size_t k = 0; k < examples.size(); ++k) {
    if (program.point()[k] > 0) overlap.push_back(examples[k]);
  }
  if (!has_no_separator(data, overlap, deadline)) overlap.clear();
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
