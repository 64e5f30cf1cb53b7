#pragma once

#include <optional>
#include <span>
#include <vector>

#include "svmip/base/error.hpp"
#include "svmip/base/numeric.hpp"
#include "svmip/model/model.hpp"

namespace svmip {

/// Throws InputError unless the indicator's column is binary.
void require_binary(const Model& model, const Indicator& indicator);

/// The least M that switches an indicator's row off anywhere within the column bounds. Infinite if
/// the row is unbounded on a side that it constrains.
double big_m_from_bounds(const Model& model, const Indicator& indicator);

/// Rewrites "z = 0 implies a'x >= r" as "a'x + M z >= r", and likewise for the other side and the
/// other trigger. A two-sided row becomes two. Columns are unchanged, so points carry over.
/// `big_m` has an entry for each indicator; those whose entry is infinite stay as they are.
Model lower_indicators(const Model& model, std::span<const double> big_m);

/// With each side and bound moved out by `amount`. It leaves those that only whole numbers meet,
/// and those of sets' members and semi-continuous columns that are 0.
Model loosened(Model model, double amount);

/// With no integers, sets or semi-continuous columns, and without the indicator rows that a
/// fractional binary would switch off.
Model continuous_relaxation(const Model& model);

}  // namespace svmip
