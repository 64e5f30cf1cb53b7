// The tolerances that decide answers, from the loosest to the tightest. They are relative unless
// they say otherwise. A number that belongs to one algorithm stands beside it.
#pragma once

// Every allowance for rounding assumes that the compiler keeps each operation and each infinity.
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || __FINITE_MATH_ONLY__
#error "svmip's proofs need IEEE arithmetic; compile it without -Ofast, -ffast-math and their parts"
#endif

namespace svmip {

/// Absolute. SCIP, HiGHS, Gurobi and CPLEX take a bound this large as infinite, and so does a
/// solve.
inline constexpr double kHugeBound = 1e20;

/// Solving again with the same integers may move the objective this much, and the result is still
/// the solver's own solution, only more exact.
inline constexpr double kSameSolution = 1e-3;
/// Bounds that go into a model are widened by this, to cover the tolerances of whoever solves it.
inline constexpr double kRoomForSolvers = 1e-3;

/// The gap that counts as optimal, as in Gurobi, CPLEX and HiGHS.
inline constexpr double kDefaultGap = 1e-4;

/// How far a solver's rows, objective and bound may be off before they count as wrong. Solvers keep
/// kFeasibilityTolerance on a scaled model, which can be several times that on the real one.
inline constexpr double kSolverTolerance = 1e-5;
/// Absolute. It is just above Gurobi's and CPLEX's default, the loosest among the solvers.
inline constexpr double kIntegralityTolerance = 1.001e-5;

/// Absolute. How far a row, a bound or a margin may be missed and still count as met.
inline constexpr double kFeasibilityTolerance = 1e-6;

/// Objectives this close are the same. It is also what a gap of 0 means, since no LP solver proves
/// more.
inline constexpr double kSameObjective = 1e-7;

/// An eigenvalue this far below zero, as a share of the largest, is more than the rounding of a
/// file.
inline constexpr double kNegativeCurvature = 1e-7;

/// Absolute. Under the 0-1 loss, a rule meets its margins with this much to spare, so that it still
/// does when it is evaluated in another order or in the data's own units.
inline constexpr double kClearOfJump = 1e-8;

/// The error of an exact method after many steps. A difference this small is ignored, and a derived
/// bound is loosened by this much. Clp is run at this tolerance.
inline constexpr double kNegligible = 1e-9;
/// Absolute. SCIP and HiGHS drop matrix entries this small, so the models that go to other
/// solvers leave them out. Clp and Cbc lose only those that are this small relatively too.
inline constexpr double kSmallestEntry = 1e-9;

/// A rule replaces the best only if it gains this much, so that no search cycles on rounding.
inline constexpr double kLeastGain = 1e-10;
/// A linear rule's intercept is lowered by this share of its margin. That is more than the rounding
/// of any way to add its terms up, so a row on the boundary is negative in all of them.
inline constexpr double kTieBreak = 1e-10;
/// What a factorisation leaves in place of a zero.
inline constexpr double kFactorNoise = 1e-11;

/// The rounding of a sum over all the examples.
inline constexpr double kLongSumRounding = 1e-12;
/// Absolute. An objective this small is rounding, and has no relative gap.
inline constexpr double kZeroObjective = 1e-12;
/// The rounding of a sum over the features.
inline constexpr double kShortSumRounding = 1e-14;
/// The rounding of a few operations.
inline constexpr double kLastDigits = 1e-15;

/// An example this near the span of others in a kernel's space, by its squared share, is in it. A
/// rule that used the rest would need terms that cancel to more digits than a double has.
inline constexpr double kInSpan = 1e-24;

}  // namespace svmip
