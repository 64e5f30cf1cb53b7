#pragma once

#include "svmip/model/model.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {

/// Writes the CPLEX LP format. Names and rows must be as make_portable leaves them. Each comment
/// is one short line.
void write_lp(const Model& model, std::span<const std::string> comments, OutputFile& out);

}  // namespace svmip
