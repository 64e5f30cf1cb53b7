// Weights that are whole numbers times one unit.
#pragma once

#include <span>

#include "svmip/base/rule_results.hpp"

namespace svmip {

/// The nearest such weights whose largest has exactly this many points.
WholePoints rounded_to_points(std::span<const double> weights, std::size_t largest);

/// The smallest points that give these weights but for rounding, if none is above `most`.
std::optional<WholePoints> points_of(std::span<const double> weights, std::size_t most);

std::vector<double> weights_of(const WholePoints& whole);

/// With the unit's last digits cleared, so that equal totals are equal sums in any order.
WholePoints with_short_unit(WholePoints whole);

}  // namespace svmip
