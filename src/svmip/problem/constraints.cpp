#include "svmip/problem/constraints.hpp"

#include <algorithm>
#include <set>

#include "svmip/base/tolerances.hpp"
#include "svmip/rule/points.hpp"

namespace svmip {

namespace {

std::vector<std::size_t> columns_named(const std::vector<std::string>& names,
                                       const Preprocessing& preprocessing,
                                       std::string_view option) {
  std::set<std::size_t> columns;
  for (const std::string& name : names) columns.insert(preprocessing.column_named(name, option));
  return {columns.begin(), columns.end()};
}

void add_level_signs(const Preprocessing& preprocessing, Constraints& constraints) {
  const std::vector<std::size_t>& columns = constraints.column_of;
  std::vector<bool> has_sign(columns.size());
  for (const auto& [feature, sign] : constraints.signs) has_sign[feature] = true;
  for (const auto& [feature, sign] : constraints.signs) {
    if (!preprocessing.inputs[columns[feature]].is_category()) continue;
    for (std::size_t other = 0; other < columns.size(); ++other) {
      if (columns[other] == columns[feature] && !has_sign[other])
        constraints.level_signs.push_back({feature, sign, other});
    }
  }
}

}  // namespace

Constraints constraints_for(const Options& options, const Preprocessing& preprocessing) {
  Constraints constraints;
  for (const auto& [name, sign] : options.signs)
    std::ranges::copy(preprocessing.resolve(name, sign).features,
                      std::back_inserter(constraints.signs));
  constraints.required = columns_named(options.require, preprocessing, "require");
  for (const std::vector<std::string>& group : options.at_most_one) {
    if (constraints.groups.emplace_back(columns_named(group, preprocessing, "at_most_one")).size() <
        2)
      throw InputError("`at_most_one` {}: a group needs two or more columns",
                       excerpt(join(group, ",")));
  }
  if ((has_constraints(options) || !options.require.empty()) && !preprocessing.sparse &&
      preprocessing.features() > preprocessing.inputs.size()) {
    for (std::size_t k = 0; k < preprocessing.inputs.size(); ++k) {
      const InputColumn& input = preprocessing.inputs[k];
      constraints.is_threshold.resize(constraints.column_of.size() + input.items.cuts().size(),
                                      true);
      constraints.column_of.insert(constraints.column_of.end(), input.features(), k);
      constraints.is_threshold.resize(constraints.column_of.size(), false);
    }
    add_level_signs(preprocessing, constraints);
  }
  if (!fits_budgets(options, constraints, {})) {
    throw InputError(
        "no rule can use all of {}, since they are more than a budget allows, or share a group of "
        "`at_most_one`; `require` fewer, or loosen that limit",
        list_some(options.require));
  }
  return constraints;
}

std::size_t first_of(const Constraints& constraints, std::size_t column) {
  const std::vector<std::size_t>& columns = constraints.column_of;
  if (columns.empty()) return column;
  return static_cast<std::size_t>(std::ranges::lower_bound(columns, column) - columns.begin());
}

bool uses_column(const Constraints& constraints, std::span<const std::size_t> features,
                 std::size_t column) {
  return std::ranges::any_of(features,
                             [&](std::size_t j) { return column_of(constraints, j) == column; });
}

std::size_t count_owed(const Constraints& constraints, std::span<const std::size_t> features) {
  return static_cast<std::size_t>(std::ranges::count_if(
      constraints.required,
      [&](std::size_t column) { return !uses_column(constraints, features, column); }));
}

std::vector<std::size_t> features_with_weight(std::span<const double> w) {
  std::vector<std::size_t> used;
  for (std::size_t j = 0; j < w.size(); ++j) {
    if (w[j] != 0) used.push_back(j);
  }
  return used;
}

bool fits_budgets(const Options& options, const Constraints& constraints,
                  std::span<const std::size_t> features) {
  std::size_t columns = 0;
  for (std::size_t k = 0, thresholds = 0; k < features.size(); ++k) {
    if (k == 0 || column_of(constraints, features[k]) != column_of(constraints, features[k - 1])) {
      ++columns;
      thresholds = 0;
    }
    thresholds += is_threshold(constraints, features[k]) ? 1 : 0;
    if (thresholds > options.max_thresholds.value_or(SIZE_MAX)) return false;
  }
  const auto counts = [&](std::size_t column) {
    return uses_column(constraints, features, column) ||
           std::ranges::binary_search(constraints.required, column);
  };
  for (const std::vector<std::size_t>& group : constraints.groups) {
    if (std::ranges::count_if(group, counts) > 1) return false;
  }
  const std::size_t owed = count_owed(constraints, features);
  return features.size() + owed <= options.max_features.value_or(SIZE_MAX) &&
         columns + owed <= options.max_columns.value_or(SIZE_MAX);
}

bool obeys_weight_limits(const Options& options, const Constraints& constraints,
                         std::span<const double> w) {
  for (const auto& [feature, sign] : constraints.signs) {
    if (factor_of(sign) * w[feature] < 0) return false;
  }
  for (const auto& [feature, sign, other] : constraints.level_signs) {
    if (factor_of(sign) * (w[feature] - w[other]) < 0) return false;
  }
  if (!has_budget(options) && !options.points) return true;
  const std::vector<std::size_t> used = features_with_weight(w);
  // With a unit of 0, any points will do.
  if (options.points && !used.empty() &&
      (count_owed(constraints, used) > 0 || !points_of(w, *options.points)))
    return false;
  return fits_budgets(options, constraints, used);
}

void enforce_signs(const Constraints& constraints, std::span<double> w) {
  for (const auto& [feature, sign] : constraints.signs) {
    if (factor_of(sign) * w[feature] < 0) w[feature] = 0;
  }
  for (const auto& [feature, sign, other] : constraints.level_signs) {
    if (factor_of(sign) * (w[feature] - w[other]) >= 0) continue;
    // A weight of 0 stays, since a budget may need it.
    w[feature] == 0 ? w[other] = 0 : w[feature] = w[other];
  }
}

bool is_within_limits(const Constraints& constraints, const Coefficients& rule) {
  for (std::size_t j = 0; j < constraints.limits.size(); ++j) {
    const double value = (j < rule.w.size() ? rule.w[j] : rule.b) * (1 - 10 * kClearOfJump);
    if (value < constraints.limits[j].lower || value > constraints.limits[j].upper) return false;
  }
  return true;
}

void enforce_limits(const Constraints& constraints, Coefficients& rule) {
  for (std::size_t j = 0; j < constraints.limits.size(); ++j) {
    double& value = j < rule.w.size() ? rule.w[j] : rule.b;
    value = std::clamp(value, constraints.limits[j].lower, constraints.limits[j].upper);
  }
}

Matrix sign_rows(const Constraints& constraints, std::size_t features) {
  Matrix rows(constraints.signs.size() + constraints.level_signs.size(), features);
  std::size_t k = 0;
  for (const auto& [feature, sign] : constraints.signs) rows(k++, feature) = factor_of(sign);
  for (const auto& [feature, sign, other] : constraints.level_signs) {
    rows(k, feature) = factor_of(sign);
    rows(k++, other) = -factor_of(sign);
  }
  return rows;
}

}  // namespace svmip
