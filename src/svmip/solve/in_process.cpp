#include "svmip/solve/in_process.hpp"

#include <algorithm>

#include "svmip/model/hazard.hpp"
#include "svmip/solve/checked_search.hpp"
#include "svmip/solve/coin/cbc.hpp"
#include "svmip/solve/coin/linear_program.hpp"
#include "svmip/solve/tangents.hpp"

namespace svmip {
namespace {

/// If tangents this far out leave the relaxation unbounded, the model is taken to be so.
constexpr double kFarthestTangent = 1e9;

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
  /// Why the last relaxation ended.
  void note(Stopped stopped) { stopped_ = stopped; }

  [[nodiscard]] bool closed(double gap) const { return gap_closed(objective_, bound_, gap); }
  [[nodiscard]] bool exact() const {
    return objective_ - bound_ <= kFactorNoise * std::abs(bound_);
  }
  [[nodiscard]] double objective() const { return objective_; }
  [[nodiscard]] double bound() const { return bound_; }
  [[nodiscard]] const std::vector<double>& point() const { return point_; }

  /// `last` is the status of the last relaxation.
  [[nodiscard]] SolveResult result(Status last) const {
    if (last == Status::Unbounded && bound_ == -kInfinity) return {.status = last};
    SolveResult result{.status = has_point(last) ? Status::NoSolution : last,
                       .point = point_,
                       .bound_is_checked = true,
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
};

/// Adds tangents ten times farther out. False once they are as far as they go.
bool widen(Tangents& tangents, const Model& model, double& distance) {
  if (model.quadratic().empty() || distance > kFarthestTangent) return false;
  tangents.widen(distance);
  distance *= 10;
  return true;
}

SolveResult solve_linear(const Model& model, std::span<const double> start,
                         const SolveOptions& options) {
  if (!model.indicators().empty()) return checked_search(model, start, options);
  const bool doubtful = !scaling_hazard(model).empty();
  SolveOptions first = options;
  if (doubtful) first.deadline = options.deadline.share(0.3);
  SolveResult result = solve_milp(model, start, first);
  if (!doubtful && !is_tiny_objective(model, result.objective.value_or(0))) return result;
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
  for (double distance = 1;;) {
    const SolveResult step = solve_linear(
        tangents.relaxation(),
        record.point().empty() ? std::vector<double>() : tangents.lift(record.point()), master);
    if (step.status == Status::Unbounded && widen(tangents, model, distance)) continue;
    if (has_point(step.status) && find_violations(tangents.relaxation(), step.point).empty())
      record.offer(step.point);
    record.raise(step.bound.value_or(-kInfinity));
    record.note(step.stopped);
    if (!has_point(step.status)) return record.result(step.status);
    const std::span<const double> point = std::span(step.point).first(model.columns().size());
    const SolveResult fixed = solve_continuous(fix_integers(model, point), point,
                                               {.deadline = options.deadline.with_grace(0.2)});
    record.offer(fixed.point);
    bool refined = tangents.refine(point);
    if (has_point(fixed.status)) refined |= tangents.refine(fixed.point);
    if (record.closed(options.gap) || !refined || options.deadline.reached())
      return record.result(step.status);
  }
}

}  // namespace

SolveResult solve_continuous(const Model& model, std::span<const double> start,
                             const SolveOptions& options) {
  Tangents tangents(model);
  Record record(model, options);
  if (!start.empty()) tangents.surround(start, model.objective(start));
  LinearProgram relaxation(tangents.relaxation());
  for (double distance = 1;;) {
    const Status status = relaxation.solve(options.deadline);
    if (status == Status::Optimal) {
      record.raise(relaxation.bound());
      record.offer(relaxation.point());
      // A start that is as good as the bound is the answer, and more exact than any tangents.
      if (!start.empty() && !model.quadratic().empty() &&
          gap_closed(model.objective(start), record.bound(), 0) &&
          find_violations(model, start).empty() && model.objective(start) >= record.bound()) {
        record.offer(start);
        return record.result(status);
      }
      if (record.exact() || !tangents.refine(relaxation.point())) return record.result(status);
    } else if (status != Status::Unbounded || !widen(tangents, model, distance)) {
      return record.result(status);
    }
    relaxation.add_new_rows(tangents.relaxation());
  }
}

SolveResult solve_any(const Model& model, std::span<const double> start,
                      const SolveOptions& options) {
  if (model.integers() == 0) return solve_continuous(model, start, options);
  return model.quadratic().empty() ? solve_linear(model, start, options)
                                   : solve_miqp(model, start, options);
}

Solver clp_solver() { return {"clp", {.qp = true}, Origin::BuiltIn, solve_continuous}; }
Solver cbc_solver() { return {"cbc", {true, true, true, true}, Origin::BuiltIn, solve_any}; }

}  // namespace svmip
