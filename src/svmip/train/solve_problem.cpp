#include "svmip/train/solve_problem.hpp"

#include "svmip/train/stages.hpp"

namespace svmip {
namespace {

bool is_due(When when, const Outcome& outcome, double gap) {
  const bool running = !is_proved(outcome.status) && outcome.stopped == Stopped::Proved;
  switch (when) {
    case When::First:
      return true;
    case When::NoRule:
      return !outcome.best.found();
    case When::Running:
      return running;
    case When::Unproved:
      return running && !outcome.is_within(gap);
    case When::OutOfReach:
      return outcome.stopped == Stopped::OutOfReach;
  }
  return false;
}

}  // namespace

Outcome run_plan(const Problem& problem, const Plan& plan, const SolveOptions& options,
                 const std::optional<Hint>& hint) {
  const Stopwatch clock;
  const Method& method = plan.method;
  Task task{problem, method, hint};
  Outcome& outcome = task.outcome;
  for (const Stage& stage : plan.stages) {
    if (!is_due(stage.when, outcome, options.gap)) continue;
    SolveOptions share = options;
    share.deadline = options.deadline.share(stage.share).within(stage.most_seconds);
    if (options.log) options.log(fmt::format("svmip: {}\n", stage.name));
    stage.run(task, share);
    if (!stage.keeps_bound) outcome.bound.reset();
    if (stage.when <= When::NoRule) task.start_seconds = clock.seconds();
  }
  if (outcome.stopped == Stopped::Proved) outcome.stopped = options.deadline.ending();
  if (is_proved(outcome.status)) {
    if (outcome.solver.empty())
      outcome.solver = method.kind == MethodKind::Model ? method.solver.name : "clp";
  } else if (method.kind == MethodKind::Heuristic) {
    outcome.solver = "heuristic";
    outcome.stopped = std::max(outcome.stopped, Stopped::Heuristic);
  } else if (method.kind == MethodKind::Auto && !problem.can_be_negative() &&
             !problem.options().edit) {
    outcome.raise({0, Proof::Checked});
  }
  conclude(problem, options.gap, outcome);
  return std::move(outcome);
}

}  // namespace svmip
