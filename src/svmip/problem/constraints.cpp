#include "svmip/problem/constraints.hpp"

#include <algorithm>

#include "svmip/base/tolerances.hpp"

namespace svmip {

Constraints constraints_for(const Options& options, const Preprocessing& preprocessing) {
  Constraints constraints;
  for (const auto& [name, sign] : options.signs)
    std::ranges::copy(preprocessing.resolve(name, sign).features,
                      std::back_inserter(constraints.signs));
  if (!has_constraints(options) || preprocessing.sparse ||
      preprocessing.features() == preprocessing.inputs.size())
    return constraints;
  std::vector<std::size_t>& columns = constraints.column_of;
  for (std::size_t k = 0; k < preprocessing.inputs.size(); ++k)
    columns.insert(columns.end(), preprocessing.inputs[k].features(), k);
  std::vector<bool> has_sign(columns.size());
  for (const auto& [feature, sign] : constraints.signs) has_sign[feature] = true;
  for (const auto& [feature, sign] : constraints.signs) {
    if (!preprocessing.inputs[columns[feature]].is_category()) continue;
    for (std::size_t other = 0; other < columns.size(); ++other) {
      if (columns[other] == columns[feature] && !has_sign[other])
        constraints.level_signs.push_back({feature, sign, other});
    }
  }
  return constraints;
}

bool fits_budgets(const Options& options, const Constraints& constraints,
                  std::span<const std::size_t> features) {
  std::size_t columns = 0;
  for (std::size_t k = 0; k < features.size(); ++k) {
    if (k == 0 || column_of(constraints, features[k]) != column_of(constraints, features[k - 1]))
      ++columns;
  }
  return features.size() <= options.max_features.value_or(features.size()) &&
         columns <= options.max_columns.value_or(columns);
}

bool obeys_weight_limits(const Options& options, const Constraints& constraints,
                         std::span<const double> w) {
  for (const auto& [feature, sign] : constraints.signs) {
    if (factor_of(sign) * w[feature] < 0) return false;
  }
  for (const auto& [feature, sign, other] : constraints.level_signs) {
    if (factor_of(sign) * (w[feature] - w[other]) < 0) return false;
  }
  if (!has_budget(options)) return true;
  std::vector<std::size_t> used;
  for (std::size_t j = 0; j < w.size(); ++j) {
    if (w[j] != 0) used.push_back(j);
  }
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
