#pragma once

#include "svmip/problem/svm_model.hpp"
#include "svmip/train/accept/outcome.hpp"

namespace svmip {

/// What svmip can show by itself about a problem as the user stated it.
struct OwnProof {
  /// The verdict or the bound, all of it checked, and the objective of `best`. It has no point.
  SolveResult result{.backing = Backing::Checked};
  Incumbent best{};
};

/// Searches from `known`, which may be no rule, until it has a verdict or the deadline comes. `svm`
/// is the model that a solver was given, of which only the user's additions are believed.
OwnProof prove(const SvmModel& svm, const Incumbent& known, const SolveOptions& options);

}  // namespace svmip
