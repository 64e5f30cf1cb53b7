#include "svmip/recognise/solve_recognised.hpp"

#include <algorithm>

#include "svmip/solvers/partial_point.hpp"
#include "svmip/solvers/verify.hpp"
#include "svmip/train/solve_problem.hpp"
#include "svmip/train/start.hpp"

namespace svmip {
namespace {

/// The rule's own point if the model takes it, and otherwise the best one with its binaries.
void offer(const Model& model, const Recognition& recognition, const Incumbent& found,
           const Deadline& deadline, SolveResult& result) {
  if (!found.found()) return;
  std::vector<double> point = recognition.point_of(found.rule);
  const bool is_whole = std::isfinite(norm_1(point));
  std::ranges::replace_if(
      point, [](double value) { return std::isnan(value); }, 0);
  if (!is_whole || !find_violations(model, point).empty()) point = polish(model, point, deadline);
  if (point.empty() || model.objective(point) >= result.objective.value_or(kInfinity)) return;
  result.objective = model.objective(point);
  result.point = std::move(point);
}

}  // namespace

Incumbent good_rule(const Problem& problem, const SolveOptions& options) {
  return find_start(problem, options, Effort::Brief).best;
}

RecognisedSolve solve_recognised(const Model& model, const Recognition& recognition,
                                 const std::vector<double>& start, const SolveOptions& options,
                                 Method method) {
  const Problem& problem = recognition.problem();
  RecognisedSolve solved;
  SolveResult& result = solved.result;
  result.point = usable_start(model, start, options.deadline, result.notices);
  if (!result.point.empty()) result.objective = model.objective(result.point);
  const Incumbent first = good_rule(
      problem,
      {.deadline = options.deadline.share(0.3), .threads = options.threads, .seed = options.seed});
  const Deadline checking = options.deadline.share(0.5);
  const Stopwatch clock;
  offer(model, recognition, first, checking, result);
  const auto is_as_good = [&](const Incumbent& own) {
    return own.found() && result.objective &&
           gap_closed(*result.objective, recognition.objective_of(own.objective), kSolverTolerance);
  };
  const Cover cover = recognition.layout().cover;
  // Bounds that cut the first rule off are likely to cut off the optimum too.
  if (cover == Cover::Part ||
      (cover == Cover::ButBounds && !is_as_good(first) && !method.checkpoint))
    return solved;

  SolveOptions own = options;
  own.deadline = options.deadline.within(options.deadline.remaining() - 2 * clock.seconds());
  const double varying = recognition.objective_of(first.objective) - recognition.objective_of(0);
  double share = std::abs(result.objective.value_or(varying)) / varying;
  // Every run of a checkpoint needs the same gap, whatever its first rule.
  if (method.checkpoint) share = recognition.objective_of(0) < 0 ? 0.01 : 1;
  own.gap *= 0.8 * (share < 1 ? share : 1);
  own.progress = [&](const Progress& now) {
    options.report(recognition.objective_of(now.objective.value_or(kInfinity)),
                   now.bound ? recognition.bound_from(*now.bound) : -kInfinity, now.seconds_left);
  };
  // The stages that would build svmip's own model know nothing of this one's limits and tails.
  method.kind = MethodKind::Spatial;
  Plan stages = plan(problem, method);
  std::erase_if(stages.stages, [](const Stage& stage) { return stage.when == When::NoRule; });
  Outcome outcome = run_plan(problem, stages, own,
                             first.found() ? std::optional(Hint{first.rule}) : std::nullopt);
  offer(model, recognition, outcome.best, options.deadline, result);
  std::ranges::copy(outcome.notices, std::back_inserter(result.notices));
  solved.core_hours = outcome.core_hours;
  if (!result.objective) return solved;

  result.backing = Backing::Checked;
  result.bound = recognition.bound_from(outcome.lower_bound().value_or(0));
  result.bound = credible_bound(model, result, *result.objective, options.gap, result.notices);
  result.status = status_of(*result.objective, result.bound, options.gap);
  result.stopped = confirmed(outcome.stopped, result.status);
  solved.is_open = result.stopped == Stopped::Precision;
  if (is_as_good(outcome.best)) solved.outcome = std::move(outcome);
  return solved;
}

}  // namespace svmip
