#pragma once

#include "svmip/problem/problem.hpp"
#include "svmip/train/method.hpp"

namespace svmip {

struct Task;
struct Plan;

/// When a stage runs. Those after NoRule also need the problem to have no verdict yet.
enum class When {
  First,
  NoRule,      ///< No rule has been found.
  Running,     ///< No stage was stopped.
  Unproved,    ///< No stage was stopped, and the gap is open.
  OutOfReach,  ///< A proof was given up.
};

struct Stage {
  std::string name;
  When when;
  /// Works on the task's outcome, until the deadline in the options that it is given.
  std::function<void(Task&, const SolveOptions&)> run;
  double share = 1;  ///< Of the time that is left when it begins.
  double most_seconds = kInfinity;
  bool keeps_bound = true;              ///< Not if the user asked for another's proof, or for none.
  std::shared_ptr<const Plan> inner{};  ///< How it solves an easier problem, if it does.
};

struct Plan {
  Method method;
  std::vector<Stage> stages;
};

/// Decides all that can be decided without solving anything. Throws InputError if the method cannot
/// take the problem.
Plan plan(const Problem& problem, const Method& method);

}  // namespace svmip
