#pragma once

#include "svmip/lp/tokens.hpp"
#include "svmip/modelfile/builder.hpp"

namespace svmip {

/// Reads what follows Gurobi's heading General Constraints or PWLObj.
void read_general_section(LpTokens& tokens, LpSection section, ModelBuilder& builder,
                          const std::string& path);

}  // namespace svmip
