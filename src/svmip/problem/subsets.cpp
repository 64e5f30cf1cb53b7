#include "svmip/problem/subsets.hpp"

#include <algorithm>
#include <numeric>

#include "svmip/base/numeric.hpp"
#include "svmip/problem/constraints.hpp"

namespace svmip {
namespace {

constexpr std::size_t kLeftOut = SIZE_MAX;

/// `places` gives each feature's place in the subset. One that is left out has the weight 0.
Constraints signs_within(const Constraints& whole, std::span<const std::size_t> places) {
  Constraints within;
  for (std::size_t j = 0; j < whole.limits.size(); ++j) {
    if (j == places.size() || places[j] != kLeftOut) within.limits.push_back(whole.limits[j]);
  }
  for (const auto& [feature, sign] : whole.signs) {
    if (places[feature] != kLeftOut) within.signs.emplace_back(places[feature], sign);
  }
  for (const auto& [feature, sign, other] : whole.level_signs) {
    if (places[other] == kLeftOut) continue;
    if (places[feature] == kLeftOut) {
      within.signs.emplace_back(places[other], opposite(sign));
    } else {
      within.level_signs.push_back({places[feature], sign, places[other]});
    }
  }
  return within;
}

}  // namespace

Coefficients Restriction::narrow(const Coefficients& rule) const {
  Coefficients part = problem.regulariser().zero();
  for (std::size_t k = 0; k < features.size(); ++k) part.w[k] = rule.w[features[k]];
  part.b = rule.b;
  return part;
}

Coefficients Restriction::widen(const Coefficients& rule, const Problem& whole) const {
  Coefficients wide = whole.regulariser().zero();
  for (std::size_t k = 0; k < features.size(); ++k) wide.w[features[k]] = rule.w[k];
  wide.b = rule.b;
  return wide;
}

Subsets::Subsets(Problem problem)
    : problem_(std::move(problem)), moments_(moments_of(problem_.data().x)) {
  const Constraints& constraints = problem_.constraints();
  const SparseMatrix& x = problem_.data().x;
  const Options& options = problem_.options();
  for (std::size_t j = 0; j < x.columns(); ++j) {
    if (j == 0 || counts_features(options) ||
        column_of(constraints, j) != column_of(constraints, j - 1))
      starts_.push_back(j);
  }
  starts_.push_back(x.columns());
  most_units_ = counts_features(options) ? most_features(problem_)
                                         : std::min(units(), options.max_columns.value_or(units()));
}

std::size_t most_features(const Problem& problem) {
  const Options& options = problem.options();
  const Constraints& constraints = problem.constraints();
  std::vector<std::size_t> sizes;  // Of each column. Its thresholds are its first features.
  for (std::size_t j = 0; j < problem.data().features(); ++j) {
    sizes.resize(column_of(constraints, j) + 1);
    if (!is_threshold(constraints, j) || sizes.back() < options.max_thresholds.value_or(SIZE_MAX))
      ++sizes.back();
  }
  std::ranges::sort(sizes, std::greater{});
  sizes.resize(std::min(sizes.size(), options.max_columns.value_or(SIZE_MAX)));
  return std::min(std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}),
                  options.max_features.value_or(SIZE_MAX));
}

std::vector<std::size_t> Subsets::features_of(Units units) const {
  std::ranges::sort(units);
  std::vector<std::size_t> features;
  for (const UnitId unit : units) {
    const auto k = static_cast<std::size_t>(unit);
    for (std::size_t j = starts_[k]; j < starts_[k + 1]; ++j) features.push_back(j);
  }
  return features;
}

bool Subsets::fits(const Units& units) const {
  return units.size() <= most_units_ &&
         fits_budgets(problem_.options(), problem_.constraints(), features_of(units));
}

Restriction Subsets::restrict_to(const Units& units) const {
  std::vector<std::size_t> features = features_of(units);
  const Dataset& whole = problem_.data();
  std::vector<std::size_t> places(whole.features(), kLeftOut);
  for (std::size_t k = 0; k < features.size(); ++k) places[features[k]] = k;
  auto data = std::make_shared<Dataset>(
      Dataset{SparseMatrix(features.size()), whole.y, whole.weights, whole.ids, whole.tails});
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const SparseRow row = whole.x.row(i);
    for (std::size_t k = 0; k < row.size(); ++k) {
      if (const std::size_t place = places[row.features[k]]; place != kLeftOut)
        data->x.push(place, row.values[k]);
    }
    data->x.end_row();
  }
  Options options = problem_.without_budgets().options();
  options.signs.clear();
  return {{std::move(data), std::move(options), signs_within(problem_.constraints(), places)},
          std::move(features)};
}

/// A unit has the highest score of its features.
void Subsets::sort_by(std::span<const double> scores, Units& units) const {
  std::ranges::stable_sort(units, std::greater{}, [&](UnitId unit) {
    const auto k = static_cast<std::size_t>(unit);
    return norm_inf(scores.subspan(starts_[k], starts_[k + 1] - starts_[k]));
  });
}

void Subsets::put_contested_first(Units& units) const {
  const Options& options = problem_.options();
  const Constraints& constraints = problem_.constraints();
  if (options.max_features || options.max_columns) return;
  std::stable_partition(units.begin(), units.end(), [&](UnitId unit) {
    const std::size_t feature = starts_[static_cast<std::size_t>(unit)];
    return (options.max_thresholds && is_threshold(constraints, feature)) ||
           std::ranges::any_of(constraints.groups, [&](const std::vector<std::size_t>& group) {
             return std::ranges::binary_search(group, column_of(constraints, feature));
           });
  });
}

void Subsets::sort_by_effect(const Coefficients& rule, Units& units) const {
  std::vector<double> effects = moments_.spreads;
  for (std::size_t j = 0; j < effects.size(); ++j) effects[j] *= rule.w[j];
  sort_by(effects, units);
}

Units Subsets::by_promise(const Coefficients& rule) const {
  const Dataset& data = problem_.data();
  const std::vector<double> margins = problem_.margins(rule);
  const std::vector<double> costs = balanced_costs(problem_);
  std::vector<double> pulls(data.features());
  double sum = 0;
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (margins[i] > 1 + kSolverTolerance) continue;
    data.x.row(i).add_to(pulls, costs[i] * data.y[i]);
    sum += costs[i] * data.y[i];
  }
  for (std::size_t j = 0; j < pulls.size(); ++j)
    pulls[j] =
        moments_.spreads[j] > 0 ? (pulls[j] - sum * moments_.means[j]) / moments_.spreads[j] : 0;
  Units all;
  for (std::size_t k = 0; k < units(); ++k) all.push_back(UnitId{k});
  sort_by(pulls, all);
  sort_by_effect(rule, all);
  return all;
}

std::vector<double> balanced_costs(const Problem& problem) {
  const std::array sums{problem.class_cost(-1), problem.class_cost(1)};
  std::vector<double> costs = problem.costs();
  for (std::size_t i = 0; i < costs.size(); ++i)
    costs[i] *= (sums[0] + sums[1]) / 2 / sums[problem.data().y[i] > 0 ? 1 : 0];
  return costs;
}

}  // namespace svmip
