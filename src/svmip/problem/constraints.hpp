// What signs, budgets and points ask of the weights, whichever method has to obey them.
#pragma once

#include <span>

#include "svmip/base/matrix.hpp"
#include "svmip/data/preprocessing.hpp"
#include "svmip/rule/specification.hpp"

namespace svmip {

/// The weight of `feature`, less that of `other`, has this sign.
struct SignAgainst {
  std::size_t feature = 0;
  Sign sign = Sign::NonNegative;
  std::size_t other = 0;
};

/// What the options' signs and budgets mean for the features, which count from 0.
struct Constraints {
  std::vector<std::pair<std::size_t, Sign>> signs{};
  /// The levels of a column sum to 1, so a sign on one level alone could be dodged through the
  /// others. It therefore also holds against each level of that column that has no sign.
  std::vector<SignAgainst> level_signs{};
  std::vector<std::size_t> column_of{};  ///< For each feature. Empty if each is a column.
  /// A model file's bounds on each weight and last on the intercept, which all admit 0. Or empty.
  std::vector<Interval> limits{};
  /// Columns that take a place in the budgets even with no weight. Under points they need some.
  std::vector<std::size_t> required{};
  std::vector<std::vector<std::size_t>> groups{};  ///< Of columns, of which a rule may use one.
  std::vector<bool> is_threshold{};                ///< For each feature, or empty if none is.
};

/// Throws InputError for a name that is unknown, or if the required columns break a budget.
Constraints constraints_for(const Options& options, const Preprocessing& preprocessing);

inline double factor_of(Sign sign) { return sign == Sign::NonNegative ? 1 : -1; }

inline std::size_t column_of(const Constraints& constraints, std::size_t feature) {
  return constraints.column_of.empty() ? feature : constraints.column_of[feature];
}

inline bool is_threshold(const Constraints& constraints, std::size_t feature) {
  return !constraints.is_threshold.empty() && constraints.is_threshold[feature];
}

/// The first feature of a column.
std::size_t first_of(const Constraints& constraints, std::size_t column);

bool uses_column(const Constraints& constraints, std::span<const std::size_t> features,
                 std::size_t column);
/// How many of the required columns have none of these features.
std::size_t count_owed(const Constraints& constraints, std::span<const std::size_t> features);

std::vector<std::size_t> features_with_weight(std::span<const double> w);

/// Whether a rule may use all of these features, which are in ascending order. If so, it may also
/// use any part of them.
bool fits_budgets(const Options& options, const Constraints& constraints,
                  std::span<const std::size_t> features);

bool obeys_weight_limits(const Options& options, const Constraints& constraints,
                         std::span<const double> w);

/// Moves the signed weights as little as it takes. It is for those that miss by rounding.
void enforce_signs(const Constraints& constraints, std::span<double> w);

/// To within what stretching a rule clear of a jump adds.
bool is_within_limits(const Constraints& constraints, const Coefficients& rule);
void enforce_limits(const Constraints& constraints, Coefficients& rule);

/// A row r for each sign, which holds where r'w >= 0.
Matrix sign_rows(const Constraints& constraints, std::size_t features);

}  // namespace svmip
