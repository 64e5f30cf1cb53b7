#pragma once

#include "svmip/model/model.hpp"

namespace svmip {

/// How far each column can go in any point of a convex minimisation whose objective is at most
/// `cutoff`. The limits follow from one row at a time, so they are true but not always tight.
/// Quadratic rows, and those with an indicator, are passed over.
std::vector<Interval> implied_bounds(const Model& model, double cutoff);

}  // namespace svmip
