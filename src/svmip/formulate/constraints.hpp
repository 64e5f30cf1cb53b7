// What signs and budgets ask of the weights, whichever method has to obey them.
#pragma once

#include <span>

#include "svmip/base/matrix.hpp"
#include "svmip/data/preprocessing.hpp"
#include "svmip/rule/specification.hpp"

namespace svmip {

/// The options with what follows from the data's categories. The levels of a column sum to 1, so a
/// sign on one level alone could be dodged through the others. It therefore also holds against each
/// level of that column that has no sign.
ProblemOptions for_columns_of(const Preprocessing& preprocessing, ProblemOptions options);

inline double factor_of(Sign sign) { return sign == Sign::NonNegative ? 1 : -1; }

inline std::size_t column_of(const Constraints& constraints, std::size_t feature) {
  return constraints.column_of.empty() ? feature : constraints.column_of[feature];
}

/// Whether a rule may use all of these features, which are in ascending order.
bool fits_budgets(const Constraints& constraints, std::span<const std::size_t> features);

bool obeys_weight_limits(const Constraints& constraints, std::span<const double> w);

/// Moves the signed weights as little as it takes. It is for those that miss by rounding.
void enforce_signs(const Constraints& constraints, std::span<double> w);

/// A row r for each sign, which holds where r'w >= 0.
Matrix sign_rows(const Constraints& constraints, std::size_t features);

}  // namespace svmip
