#pragma once

#include "svmip/data/preprocessing.hpp"

namespace svmip {

/// Sets the fill values of the numeric inputs, and the offsets and scales, from the given rows.
/// A row counts as often as its weight says. Levels of a category stay 0 or 1. Scaling::Auto gives
/// way to the scaling that these rows need.
void fit_scaling(Preprocessing& preprocessing, const Table& table,
                 std::span<const std::size_t> rows, std::span<const double> weights);

/// Whether the numeric cells are so many zeros that centring them would take far more memory.
bool is_mostly_zero(const Preprocessing& preprocessing, const Table& table);

}  // namespace svmip
