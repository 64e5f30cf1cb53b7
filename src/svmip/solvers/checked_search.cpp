#include "svmip/solvers/checked_search.hpp"

#include <algorithm>
#include <deque>

#include "svmip/model/squares.hpp"
#include "svmip/solvers/evidence/convex_solver.hpp"

namespace svmip {
namespace {

struct Branch {
  ColumnId column;
  Interval bounds;
};

struct Subproblem {
  std::vector<Branch> branches;
  double bound = -kInfinity;
};

/// Splits a column's range between `floor` and the next integer.
struct Split {
  ColumnId column;
  double floor;
  bool up_first;
};

class CheckedSearch {
 public:
  CheckedSearch(const Model& model, const SolveOptions& options)
      : model_(model), options_(options), relaxation_(model), leverage_(model.columns().size(), 1) {
    for (std::size_t i = 0; i < model.rows().size(); ++i) {
      for (const Term& term : model.terms(row_at(i)))
        leverage_[index(term.column)] =
            std::max(leverage_[index(term.column)], std::abs(term.value));
    }
  }

  SolveResult run(std::span<const double> start) {
    open_.emplace_back();
    if (!start.empty()) try_integers_of(start);
    while (!open_.empty() && !unbounded_ && !options_.deadline.reached()) {
      const Subproblem next = std::move(open_.back());
      open_.pop_back();
      expand(next);
      options_.report(objective_, bound());
    }
    if (unbounded_) return {.status = Status::Unbounded, .backing = Backing::Checked};
    SolveResult result{.status = bound() == kInfinity ? Status::Infeasible : Status::NoSolution,
                       .point = best_,
                       .backing = Backing::Checked,
                       .stopped = options_.deadline.ending(),
                       .lacked_digits = least_at_leaf_ < goal().bound};
    if (std::isfinite(bound())) result.bound = bound();
    if (best_.empty()) return result;
    result.objective = objective_;
    result.status =
        gap_closed(objective_, bound(), options_.gap) ? Status::Optimal : Status::Feasible;
    return result;
  }

 private:
  [[nodiscard]] double bound() const {
    double least = std::min(closed_, objective_);
    for (const Subproblem& each : open_) least = std::min(least, each.bound);
    return least;
  }

  void offer(std::span<const double> candidate) {
    std::vector<double> point = round_integers(model_, candidate);
    if (model_.objective(point) < objective_ && find_violations(model_, point).empty())
      objective_ = model_.objective(best_ = std::move(point));
  }

  [[nodiscard]] Goal goal() const {
    Goal goal{.gap = std::max(options_.gap / 100, kFactorNoise)};
    if (objective_ < kInfinity) goal.bound = proving_bound(objective_, 0.9 * options_.gap);
    return goal;
  }

  void try_integers_of(std::span<const double> start) {
    offer(start);
    Subproblem same;
    for (std::size_t j = 0; j < start.size(); ++j) {
      if (model_.columns()[j].is_integer())
        same.branches.push_back({column_at(j), {std::round(start[j]), std::round(start[j])}});
    }
    load(same);
    const SolveResult result = relaxation_.solve(quiet_, goal(), start);
    if (has_point(result.status)) offer(result.point);
    if (result.status != Status::Infeasible) note_leaf(result.bound.value_or(-kInfinity));
  }

  void note_leaf(double bound) {
    if (!options_.deadline.reached()) least_at_leaf_ = std::min(least_at_leaf_, bound);
  }

  [[nodiscard]] bool fixed(ColumnId column) const {
    return bounds_[index(column)].lower == bounds_[index(column)].upper;
  }

  void load(const Subproblem& problem) {
    bounds_.clear();
    for (const Column& column : model_.columns()) {
      bounds_.push_back(column.is_integer()
                            ? Interval{std::ceil(column.lower), std::floor(column.upper)}
                            : Interval{column.lower, column.upper});
    }
    for (const Branch& branch : problem.branches)
      bounds_[index(branch.column)].narrow(branch.bounds);
    for (std::size_t j = 0; j < bounds_.size(); ++j) {
      if (model_.columns()[j].is_integer()) relaxation_.set_bounds(column_at(j), bounds_[j]);
    }
    for (const Indicator& indicator : model_.indicators()) {
      const Row& row = model_.row(indicator.row);
      const bool enforced =
          fixed(indicator.binary) && bounds_[index(indicator.binary)].lower == indicator.trigger;
      relaxation_.set_sides(indicator.row, enforced ? Interval{row.lower, row.upper} : Interval{});
    }
  }

  /// The most violated indicator, or else the most fractional integer.
  [[nodiscard]] std::optional<Split> choose(std::span<const double> point) const {
    std::optional<Split> split;
    double worst = 0;
    for (const Indicator& indicator : model_.indicators()) {
      if (fixed(indicator.binary) || !misses_row(model_, indicator.row, point) ||
          std::round(point[index(indicator.binary)]) != indicator.trigger)
        continue;
      const double value = activity(model_, indicator.row, point);
      const double violation = std::max(model_.row(indicator.row).lower - value,
                                        value - model_.row(indicator.row).upper);
      if (violation > worst) split = {indicator.binary, 0, indicator.trigger == 1};
      worst = std::max(worst, violation);
    }
    if (split) return split;
    worst = 0;
    for (std::size_t j = 0; j < point.size(); ++j) {
      if (!model_.columns()[j].is_integer() || fixed(column_at(j))) continue;
      const double fraction = std::abs(point[j] - std::round(point[j]));
      if (fraction <= worst || fraction * leverage_[j] <= kFeasibilityTolerance / 10) continue;
      const double floor =
          std::min(std::max(std::floor(point[j]), bounds_[j].lower), bounds_[j].upper - 1);
      split = {column_at(j), floor, point[j] > floor + 0.5};
      worst = fraction;
    }
    return split;
  }

  void branch(const Subproblem& parent, const Split& split, double bound) {
    // An unbounded integer can be split for ever, so very deep subproblems wait for all the others.
    const bool deep = parent.branches.size() > deepest_;
    for (const bool up : {!split.up_first, split.up_first}) {
      Subproblem& child = deep ? open_.emplace_front() : open_.emplace_back();
      child = {parent.branches, bound};
      child.branches.push_back({split.column, up ? Interval{split.floor + 1, kInfinity}
                                                 : Interval{-kInfinity, split.floor}});
    }
  }

  /// An unbounded relaxation means an unbounded model once it has an integer point with every
  /// indicator settled.
  void expand_unbounded(const Subproblem& problem, std::span<const double> point) {
    for (const Indicator& indicator : model_.indicators()) {
      if (!fixed(indicator.binary)) return branch(problem, {indicator.binary, 0, true}, -kInfinity);
    }
    const std::optional<Split> split = choose(point);
    if (split) branch(problem, *split, -kInfinity);
    unbounded_ = !split;
  }

  void expand(const Subproblem& problem) {
    double bound = problem.bound;
    if (bound < goal().bound) {
      load(problem);
      const SolveResult result = relaxation_.solve(quiet_, goal());
      if (result.status == Status::Infeasible) return;
      if (result.status == Status::Unbounded) return expand_unbounded(problem, result.point);
      bound = std::max(bound, result.bound.value_or(-kInfinity));
      if (bound < goal().bound && has_point(result.status)) {
        if (const std::optional<Split> split = choose(result.point))
          return branch(problem, *split, bound);
        offer(result.point);
      }
      // What could not be settled may be easier with another binary fixed.
      for (std::size_t j = 0; bound < goal().bound && j < bounds_.size(); ++j) {
        if (model_.columns()[j].is_binary() && !fixed(column_at(j)))
          return branch(problem, {column_at(j), 0, true}, bound);
      }
    }
    closed_ = std::min(closed_, bound);
    note_leaf(bound);
  }

  const Model& model_;
  const SolveOptions& options_;
  SolveOptions quiet_{.deadline = options_.deadline};
  ConvexSolver relaxation_;
  std::vector<double>
      leverage_;  // Each column's largest coefficient, by which a fraction can leak.
  std::vector<Interval> bounds_;
  std::size_t deepest_ = 2 * model_.integers();
  std::deque<Subproblem> open_;
  std::vector<double> best_;
  double objective_ = kInfinity;
  double closed_ = kInfinity;         // The least bound of any subproblem that was let go.
  double least_at_leaf_ = kInfinity;  // The same, for those that had all the time they needed.
  bool unbounded_ = false;
};

}  // namespace

bool within_own_search(const Model& model) {
  return model.quadratic_rows().empty() && sum_of_squares(model).convex();
}

SolveResult checked_search(const Model& model, std::span<const double> start,
                           const SolveOptions& options) {
  if (!model.sets().empty() || !model.semis().empty()) {
    SolveResult result = checked_search(lower_sets(model), {}, options);
    if (!result.point.empty()) result.point.resize(model.columns().size());
    if (!start.empty() && !is_proved(result.status) &&
        model.objective(start) < result.objective.value_or(kInfinity) &&
        find_violations(model, start).empty()) {
      result.point.assign(start.begin(), start.end());
      result.objective = model.objective(start);
      result.status = status_of(*result.objective, result.bound, options.gap);
    }
    return result;
  }
  if (model.integers() == 0) return ConvexSolver(model).solve(options, {}, start);
  return CheckedSearch(model, options).run(start);
}

}  // namespace svmip
