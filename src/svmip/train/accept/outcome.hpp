#pragma once

#include "svmip/problem/problem.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

/// How a Problem was solved. Unlike a SolveResult, it has been checked.
struct Outcome {
  Status status = Status::NoSolution;
  Incumbent best{};
  std::optional<double> bound{};
  std::string solver{};
  std::optional<std::size_t> nodes{};  ///< Of the spatial search.
  NoticeList notices{};
  std::vector<double> multipliers{};  ///< Of the examples, if a direct method gave them.
  Restart restart = Restart::Cold;
  std::size_t iterations = 0;  ///< Of a direct method.
  Stopped stopped = Stopped::Proved;
  Proof proof = Proof::Checked;  ///< What the bound or the verdict rests on.
  bool has_added_rows =
      false;  ///< Whether it is for a model file that holds more than the problem.
};

/// Sets the status of an outcome with a rule, from a bound that the rule does not refute, and keeps
/// the reason for stopping in step with the status.
void conclude(const Problem& problem, double gap, Outcome& outcome);

}  // namespace svmip
