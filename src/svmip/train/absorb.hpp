#pragma once

#include "svmip/formulate/svm_model.hpp"
#include "svmip/solve/solver.hpp"
#include "svmip/train/outcome.hpp"

namespace svmip {

/// The rule in a solver's point, with its objective recomputed from the rule. A big-M leak or a
/// lack of digits is repaired by fixing z and solving again. Throws CheckError if the point does
/// not satisfy the model.
Incumbent absorb(const SvmModel& svm, const SolveResult& result, const Deadline& deadline,
                 Notices& notices);

}  // namespace svmip
