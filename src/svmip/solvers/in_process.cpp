#include "svmip/solvers/in_process.hpp"

#include <algorithm>

#include "svmip/model/hazard.hpp"
#include "svmip/solvers/checked_search.hpp"
#include "svmip/solvers/coin/cbc.hpp"
#include "svmip/solvers/evidence/convex_solver.hpp"
#include "svmip/solvers/tangents.hpp"

namespace svmip {
namespace {

/// The best point and bound so far.
class Record {
 public:
  Record(const Model& model, const SolveOptions& options) : model_(model), options_(options) {}

  /// `point` may have further columns after the model's.
  void offer(std::span<const double> point) {
    if (point.size() < model_.columns().size() || (point.empty() && bound_ == -kInfinity)) return;
    point = point.first(model_.columns().size());
    const double value = model_.objective(point);
    if (value >= objective_) return;
    objective_ = value;
    point_.assign(point.begin(), point.end());
  }
  void raise(double bound) {
    bound_ = std::max(bound_, bound);
    options_.report(objective_, bound_);
  }
  /// Why the last relaxation ended, and what stood behind its bound.
  void note(const SolveResult& step) {
    stopped_ = step.stopped;
    if (step.backing != Backing::Checked) backing_ = Backing::Screened;
  }

  [[nodiscard]] bool closed(double gap) const { return gap_closed(objective_, bound_, gap); }
  [[nodiscard]] double objective() const { return objective_; }
  [[nodiscard]] double bound() const { return bound_; }
  [[nodiscard]] const std::vector<double>& point() const { return point_; }

  /// `last` is the status of the last relaxation.
  [[nodiscard]] SolveResult result(Status last) const {
    // That tangents leave a model unbounded proves nothing about its squares.
    if (last == Status::Unbounded && bound_ == -kInfinity) return {.status = last};
    SolveResult result{.status = has_point(last) ? Status::NoSolution : last,
                       .point = point_,
                       .backing = backing_,
                       .stopped = std::max(stopped_, options_.deadline.ending())};
    if (bound_ > -kInfinity) result.bound = std::min(bound_, objective_);
    if (objective_ == kInfinity) return result;
    result.objective = objective_;
    result.status = closed(options_.gap) ? Status::Optimal : Status::Feasible;
    return result;
  }

 private:
  const Model& model_;
  const SolveOptions& options_;
  std::vector<double> point_;
  double objective_ = kInfinity;
  double bound_ = -kInfinity;
  Stopped stopped_ = Stopped::Proved;
  Backing backing_ = Backing::Checked;
};

SolveResult solve_linear(const Model& model, std::span<const double> start,
                         const SolveOptions& options) {
  if (!model.indicators().empty()) return checked_search(model, start, options);
  const bool doubtful = !scaling_hazard(model).empty();
  SolveOptions first = options;
  if (doubtful) first.deadline = options.deadline.share(0.3);
  SolveResult result = solve_milp(model, start, first);
  const bool open = result.status == Status::Unbounded && !model.sets().empty();
  if (!doubtful && !open && !is_tiny_objective(result.objective.value_or(0))) return result;
  const bool sound = has_point(result.status) &&
                     find_violations(model, round_integers(model, result.point)).empty();
  return checked_search(model, sound ? result.point : start, options);
}

SolveResult solve_miqp(const Model& model, std::span<const double> start,
                       const SolveOptions& options) {
  Tangents tangents(model);
  Record record(model, options);
  record.offer(start);
  if (!start.empty()) tangents.surround(start, record.objective());
  SolveOptions master = options;
  master.gap = options.gap / 2;
  master.progress = [&](const Progress& progress) {
    options.report(record.objective(),
                   std::max(record.bound(), progress.bound.value_or(-kInfinity)));
  };
  for (;;) {
    const SolveResult step = solve_linear(
        tangents.relaxation(),
        record.point().empty() ? std::vector<double>() : tangents.lift(record.point()), master);
    if (step.status == Status::Unbounded && tangents.widen()) continue;
    if (has_point(step.status) && find_violations(tangents.relaxation(), step.point).empty())
      record.offer(step.point);
    record.raise(step.bound.value_or(-kInfinity));
    record.note(step);
    if (!has_point(step.status)) return record.result(step.status);
    const std::span<const double> point = std::span(step.point).first(model.columns().size());
    const SolveResult fixed = solve_continuous(fix_integers(model, point), point,
                                               {.deadline = options.deadline.with_grace(0.2)});
    if (has_point(fixed.status)) record.offer(fixed.point);
    bool refined = tangents.refine(point);
    if (has_point(fixed.status)) refined |= tangents.refine(fixed.point);
    if (record.closed(options.gap) || !refined || options.deadline.reached())
      return record.result(step.status);
  }
}

}  // namespace

SolveResult solve_continuous(const Model& model, std::span<const double> start,
                             const SolveOptions& options) {
  return ConvexSolver(model).solve(options, {}, start);
}

SolveResult solve_any(const Model& model, std::span<const double> start,
                      const SolveOptions& options) {
  if (!model.is_discrete()) return solve_continuous(model, start, options);
  return model.quadratic().empty() ? solve_linear(model, start, options)
                                   : solve_miqp(model, start, options);
}

Solver clp_solver() { return {"clp", {.qp = true}, solve_continuous, Trust::Evidence, true, true}; }
Solver cbc_solver() {
  return {"cbc",
          {.milp = true,
           .qp = true,
           .miqp = true,
           .indicators = true,
           .largest_big_m = kUntrustedBigM,
           .simple_sets = true},
          solve_any,
          Trust::Evidence,
          true,
          true};
}

}  // namespace svmip
