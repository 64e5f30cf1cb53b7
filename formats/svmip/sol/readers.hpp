#pragma once

#include "svmip/sol/solution.hpp"

namespace svmip {

Solution read_cbc_text(InputFile& input);
/// What -saveSolution writes: exact values, but no names or status.
Solution read_cbc_binary(InputFile& input);
Solution read_scip(InputFile& input);
Solution read_highs(InputFile& input);
Solution read_glpk(InputFile& input);
Solution read_gurobi_json(InputFile& input);
Solution read_run(InputFile& input);
Solution read_cplex_xml(InputFile& input);
/// "name value" lines, which covers Gurobi's .sol and .mst.
Solution read_name_value(InputFile& input);

}  // namespace svmip
