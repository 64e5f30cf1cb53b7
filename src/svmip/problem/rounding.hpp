// A rule is stored and evaluated in doubles. Where its terms are far larger than its margins, or C
// is far larger than its objective, their last digits are worth a part of that objective.
#pragma once

#include "svmip/problem/problem.hpp"

namespace svmip {

/// How much more the rule could cost in exact arithmetic than Problem::objective says. It is exact
/// to first order, except that it may be any figure up to `harmless` if the true one is.
double rounding_cost(const Problem& problem, const Coefficients& rule, double harmless = 0);

/// The rule, or a multiple of it that is a few digits longer if that costs less once rounding is
/// counted. Rounding leaves some margins just short of 1, and stretching lifts them clear. Nothing
/// is found if none of them is feasible. Where the loss jumps, a margin within kSolverTolerance of
/// 1 is lifted to kClearOfJump above it.
Incumbent stretched(const Problem& problem, const Coefficients& rule);

}  // namespace svmip
