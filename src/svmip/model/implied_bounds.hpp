#pragma once

#include "svmip/model/model.hpp"

namespace svmip {

/// Whether a row is linear and binds every solver, as a user cut does not.
inline bool is_evidence(const Model& model, RowId id) {
  return model.is_plain(id) && model.row(id).role != RowRole::UserCut;
}

/// How far each column can go in any point of a convex minimisation whose objective is at most
/// `cutoff`. The limits follow from one row at a time, so they are true but not always tight.

std::vector<Interval> implied_bounds(const Model& model, double cutoff);

}  // namespace svmip
