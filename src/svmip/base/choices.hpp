// The enumerations that the public interface shares with the rest.
#pragma once

namespace svmip {

/// Optimal and Feasible come with a checked rule. Optimal also has a bound that proves it.
enum class Status { Optimal, Feasible, Infeasible, Unbounded, NoSolution };

enum class KernelType { Linear, Rbf, Polynomial };

/// Auto is hard if the classes are separable, and soft otherwise.
enum class Margin { Soft, Hard, Auto };

enum class Scaling { None, Standard, MinMax };

enum class Encoding { BigM, Indicator };

enum class Sign { NonNegative, NonPositive };

/// How much of its earlier work a solve could keep, from all to none.
enum class Restart { Skipped, Warm, Cold };

}  // namespace svmip
