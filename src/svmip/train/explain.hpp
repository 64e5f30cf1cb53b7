#pragma once

#include "svmip/train/outcome.hpp"

namespace svmip {

/// Adds notices that put an infeasible, unbounded or useless outcome in the user's terms.
void explain(const Problem& problem, Outcome& outcome);

/// For a solver that calls a model infeasible or unbounded when svmip knows better.
std::string false_verdict_notice(std::string_view solver, Status status);

}  // namespace svmip
