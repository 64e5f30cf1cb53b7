// The usual bounds and big-M values assume that any rule is allowed. These hold whatever
// constraints were added.
#pragma once

#include "svmip/problem/svm_model.hpp"

namespace svmip {

/// The least that the user's columns can cost, within their bounds.
double least_added_cost(const SvmModel& svm);

/// Whether no column can lower the linear cost for ever, so that a convex model is not unbounded.
bool has_cost_floor(const Model& model);

/// Limits that keep an optimum of the textbook model `exact`, given the objective of a feasible
/// point, or infinity.
Region constrained_region(const SvmModel& exact, double objective);

/// Moves a feasible point into the region that follows from its own objective.
void recentre(const SvmModel& svm, std::vector<double>& point);

/// Throws InputError, saying what is needed, if some M could not be derived from `objective`.
void require_no_indicators(const SvmModel& svm, double objective);

}  // namespace svmip
