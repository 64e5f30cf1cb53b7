#pragma once

#include "svmip/modelfile/model_file.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip {

/// Reads free or fixed MPS. Throws InputError with the file and line.
ModelFile read_mps(InputFile& input);

}  // namespace svmip
