#pragma once

#include "svmip/model/model.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {

/// Writes free MPS, with QUADOBJ and INDICATORS if the model needs them. Names and ranges must be
/// as make_portable leaves them. Each comment is one short line.
void write_mps(const Model& model, std::span<const std::string> comments, OutputFile& out);

}  // namespace svmip
