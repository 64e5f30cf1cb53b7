#pragma once

#include "svmip/model/model.hpp"

namespace svmip {

/// For each column, whether it is in a quadratic term or in a set.
std::vector<bool> columns_in_squares_or_sets(const Model& model);
/// For each column, whether it is anywhere but among the costs.
std::vector<bool> columns_in_use(const Model& model);

}  // namespace svmip
