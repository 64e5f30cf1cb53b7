// What each stage of a plan does. plan.cpp decides which of them run, and for how long.
#pragma once

#include "svmip/problem/lifted.hpp"
#include "svmip/train/constrained_start.hpp"
#include "svmip/train/plan.hpp"
#include "svmip/train/start.hpp"

namespace svmip {

/// One run of a plan.
struct Task {
  const Problem& problem;
  const Method& method;
  const std::optional<Hint>& hint;
  Outcome outcome{};
  Outcome unconstrained{};  ///< Of the problem without its constraints, if that was solved.
  /// How long the start took. The trials scale with it, since it stands for the size of the data.
  double start_seconds = 0;
};

namespace stages {

void first_rule(Effort effort, Task& task, const SolveOptions& options);
/// The answer without the constraints is a start and a bound, and may obey them as it is.
void constrained_start(StartGoal goal, Task& task, const SolveOptions& options);
/// Solves a kernel's problem as a linear one, by the plan of that.
void in_coordinates(const Lifted& lifted, const Plan& inner, Task& task, SolveOptions options);
void search(Task& task, const SolveOptions& options);
void solve_as_model(const Solver& solver, Task& task, const SolveOptions& options);
/// Spends on the rule the time that a hopeless proof has left.
void improve(Task& task, const SolveOptions& options);
void widen_beam(Task& task, const SolveOptions& options);

using Relaxed = void (*)(Task&, SolveOptions, const Problem& easier, const Plan& inner);
void without_constraints(Task& task, SolveOptions options, const Problem& easier,
                         const Plan& inner);
void without_budgets(Task& task, SolveOptions options, const Problem& easier, const Plan& inner);

}  // namespace stages
}  // namespace svmip
