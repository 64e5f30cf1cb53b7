#pragma once

#include "svmip/sol/solution.hpp"

namespace svmip {

/// What a solver's log adds to its solution file.
struct SolverLog {
  std::optional<double> objective;
  std::optional<double> bound;
  Claim claim = Claim::None;  ///< Set only where solution files may not tell.
  double rounding = 0;        ///< How much nearer to the objective the solver's own bound may be.
  std::optional<double> seconds{};  ///< By the solver's own clock.
  std::optional<double> nodes{};
};

/// Reads the log of Cbc, SCIP, HiGHS, GLPK, Gurobi or CPLEX. The last run's last figures count. A
/// bound is moved outwards by what rounding in the log may hide.
SolverLog read_log(InputFile& input, Sense sense);

}  // namespace svmip
