#include "svmip/method/start.hpp"

#include <algorithm>

#include "svmip/fit/search_space.hpp"
#include "svmip/fit/separability.hpp"
#include "svmip/formulate/svm_model.hpp"
#include "svmip/search/heuristic.hpp"
#include "svmip/solve/coin/linear_program.hpp"
#include "svmip/solve/verify.hpp"

namespace svmip {
namespace {

void start_ramp(const Problem& problem, const SolveOptions& options, Effort effort,
                const std::optional<Hint>& hint, Outcome& outcome) {
  const Problem free = problem.relaxed();
  SolveOptions search = options;
  if (problem.fixed_big_m()) search.progress = {};
  const std::unique_ptr<HingeFitter> fitter = make_fitter(free);
  Incumbent resumed;
  if (hint) {
    resumed = descend(free, *fitter, unit_margins(free, hint->rule), options.deadline);
    outcome.restart = Restart::Warm;
  }
  Incumbent found =
      find_good_rule(free, *fitter, search,
                     effort == Effort::Brief ? HeuristicEffort{20, 2e7} : HeuristicEffort{});
  if (resumed.objective < found.objective) found = std::move(resumed);
  outcome.best.offer(problem, problem.constant_rule());
  outcome.best.offer(problem, found.rule);
  if (!problem.fixed_big_m() || gap_closed(outcome.best.objective, found.objective, 0)) return;
  // The fixed M cuts that rule off, so its outliers are tried within the model.
  const SvmModel svm(problem);
  const std::vector<double> point = polish(svm.model(), svm.encode(found.rule), options.deadline);
  if (!point.empty()) outcome.best.offer(problem, svm.decode(point));
}

/// Linear separability is the same on the search's well-scaled coordinates.
bool is_inseparable(const Problem& hard, const Deadline& deadline) {
  const SearchSpace space(hard);
  Model model;
  for (std::size_t j = 0; j < space.dimension(); ++j) model.add_column({"", -kInfinity});
  for (std::size_t i = 0; i < hard.size(); ++i) {
    std::vector<Term> terms;
    for (std::size_t j = 0; j < space.dimension(); ++j)
      terms.push_back({column_at(j), space.margins()(i, j)});
    model.add_row({"", 1}, terms);
  }
  return LinearProgram(model).solve(deadline) == Status::Infeasible;
}

void fit_convex(const Problem& problem, const Deadline& deadline, const std::optional<Hint>& hint,
                Outcome& outcome) {
  const std::unique_ptr<HingeFitter> fitter = make_fitter(problem);
  const bool soft = problem.loss().has_slack;
  if (soft && hint && fitter->start_from(*hint)) outcome.restart = Restart::Warm;
  // Costs above twice a feasible objective are more than the multipliers can sum to.
  std::optional<Fit> fit =
      soft ? fitter->fit(problem.costs(), deadline)
           : fit_hard_margin(problem, *fitter, {1, 4 * outcome.best.objective}, deadline);
  if (!fit) return;
  outcome.best.offer(problem, std::move(fit->rule));
  if (fit->bound > -kInfinity) outcome.bound = fit->bound;
  outcome.multipliers = std::move(fit->multipliers);
  outcome.iterations = fit->iterations;
}

}  // namespace

Status separate(const Problem& hard, const Deadline& deadline, Incumbent& best) {
  if (hard.linear() && !hard.traits().chooses_margin &&
      !find_overlap(hard.data(), deadline).empty())
    return Status::Infeasible;
  const SvmModel svm(hard);
  LinearProgram program(svm.model());
  if (hard.quadratic()) program.set_objective({});
  const Status status = program.solve(deadline);
  if (status == Status::Optimal) best.offer(hard, svm.decode(program.point()));
  if (status != Status::Infeasible || !suits_search_space(hard)) return status;
  return is_inseparable(hard, deadline) ? Status::Infeasible : Status::NoSolution;
}

Outcome find_start(const Problem& problem, const SolveOptions& options, Effort effort,
                   const std::optional<Hint>& hint) {
  if (hint && !problem.has_shape_of(hint->rule)) return find_start(problem, options, effort);
  if (problem.is_unbounded()) return {.status = Status::Unbounded};
  Outcome outcome{.solver = problem.loss().is_capped() ? "heuristic" : "direct"};
  if (problem.loss().is_capped()) {
    start_ramp(problem, options, effort, hint, outcome);
  } else if (problem.loss().forbids_misses()) {
    if (separate(problem, options.deadline, outcome.best) == Status::Infeasible)
      return {.status = Status::Infeasible};
    if (has_direct_fitter(problem)) fit_convex(problem, options.deadline, hint, outcome);
  } else {
    outcome.best.offer(problem, problem.constant_rule());
    if (effort == Effort::Thorough || has_direct_fitter(problem))
      fit_convex(problem, options.deadline, hint, outcome);
  }
  outcome.status = outcome.best.found() ? Status::Feasible : Status::NoSolution;
  return outcome;
}

}  // namespace svmip
