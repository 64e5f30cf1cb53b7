// compare/ finds how two models differ, whatever their format and order, in linear time.
#pragma once

#include "svmip/model/explanation.hpp"
#include "svmip/modelfile/model_file.hpp"

namespace svmip {

ModelDiff compare(const ModelFile& before, const ModelFile& after, const DiffOptions& options);

}  // namespace svmip
