#pragma once

#include "svmip/data/preprocessing.hpp"
#include "svmip/train/accept/outcome.hpp"

namespace svmip {

/// Adds notices that put an infeasible, unbounded or useless outcome in the user's terms.
/// They advise nothing that the preprocessing shows to have been tried.
void advise(const Problem& problem, const Preprocessing& tried, Outcome& outcome);

}  // namespace svmip
