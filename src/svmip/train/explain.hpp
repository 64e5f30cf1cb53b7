#pragma once

#include "svmip/accept/outcome.hpp"

namespace svmip {

/// Adds notices that put an infeasible, unbounded or useless outcome in the user's terms.
void explain(const Problem& problem, Outcome& outcome);

}  // namespace svmip
