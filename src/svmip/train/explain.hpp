#pragma once

#include "svmip/accept/outcome.hpp"
#include "svmip/data/preprocessing.hpp"

namespace svmip {

/// Adds notices that put an infeasible, unbounded or useless outcome in the user's terms.
/// They advise nothing that the preprocessing shows to have been tried.
void explain(const Problem& problem, const Preprocessing& tried, Outcome& outcome);

}  // namespace svmip
