#pragma once

#include "svmip/modelfile/model_file.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip {

/// Reads the LP format as CPLEX, Gurobi, SCIP, HiGHS, GLPK and PuLP write it. Throws InputError
/// with the file and line.
ModelFile read_lp(InputFile& input);

}  // namespace svmip
