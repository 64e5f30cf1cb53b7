#pragma once

#include "svmip/data/preprocessing.hpp"

namespace svmip {

/// Sets the fill values of the numeric inputs, and the offsets and scales, from the given rows.
/// A row counts as often as its weight says. Levels of a category stay 0 or 1. With no scaling,
/// warns if the features need it.
void fit_scaling(Preprocessing& preprocessing, const Table& table,
                 std::span<const std::size_t> rows, std::span<const double> weights,
                 Scaling scaling, NoticeList& notices);

}  // namespace svmip
