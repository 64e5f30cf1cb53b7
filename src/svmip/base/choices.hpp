// The enumerations that the public interface shares with the rest.
#pragma once

namespace svmip {

/// Optimal and Feasible come with a checked rule. Optimal also has a bound that proves it.
enum class Status { Optimal, Feasible, Infeasible, Unbounded, NoSolution };

/// Why a solve ended. Of several solves, the one that comes last in this list speaks for all.
enum class Stopped {
  Proved,      ///< The status is Optimal, Infeasible or Unbounded.
  Heuristic,   ///< The heuristic was asked for, and it proves nothing.
  Solver,      ///< An external solver stopped for a reason of its own.
  Precision,   ///< The proof ran out of floating-point digits.
  OutOfReach,  ///< No time limit was given, and a proof would take far too long.
  TimeLimit,
  Interrupted,
};

enum class KernelType { Linear, Rbf, Polynomial };

/// Auto is hard if the classes are separable, and soft otherwise.
enum class Margin { Soft, Hard, Auto };

enum class Scaling { None, Standard, MinMax };

enum class Encoding { BigM, Indicator };

enum class Sign { NonNegative, NonPositive };

/// How much of its earlier work a solve could keep, from all to none.
enum class Restart { Skipped, Warm, Cold };

}  // namespace svmip
