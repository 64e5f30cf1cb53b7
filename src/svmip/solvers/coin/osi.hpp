#pragma once

#include "svmip/model/model.hpp"

class OsiSolverInterface;

namespace svmip {

/// Replaces the solver's problem with an LP or MILP, with its rows and columns in the same order.
/// Throws InputError for a quadratic objective or an indicator, which Osi cannot hold.
void load_into(OsiSolverInterface& solver, const Model& model);

}  // namespace svmip
