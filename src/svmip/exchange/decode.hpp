#pragma once

#include "svmip/rulefile/manifest.hpp"
#include "svmip/sol/solution.hpp"
#include "svmip/solvers/solver.hpp"
#include "svmip/train/training.hpp"

namespace svmip {

/// The checked rule in a solution of an exported model. If the model has been edited, the solution
/// is checked against it as it stands, and a notice says so. Throws CheckError for a solution that
/// is not this model's.
Training decode(Model model, Manifest manifest, const Solution& solution,
                const SolveOptions& options);

}  // namespace svmip
