#pragma once

#include "svmip/problem/svm_model.hpp"
#include "svmip/train/accept/outcome.hpp"

namespace svmip {

/// Which rule an outcome ends with, if svmip finds a better one than the solver's.
enum class Keep { Best, Given };

/// Takes a solver's answer to `svm` into `outcome`: its point once that is checked, and its verdict
/// or bound as far as svmip's own search lets it stand. `known` is the objective of any feasible
/// rule that the outcome does not hold. Returns the least objective that turned up. Throws
/// CheckError for a bad point, or for a verdict that the problem cannot have.
double take_answer(const SvmModel& svm, const SolveResult& result, Keep keep,
                   const SolveOptions& options, Outcome& outcome, double known = kInfinity);

/// Lets svmip's own search use the time that is left, after a method has run out of digits.
void finish_proof(const SvmModel& svm, const SolveOptions& options, Outcome& outcome);

}  // namespace svmip
