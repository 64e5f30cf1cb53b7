#include "svmip/solve/checked_search.hpp"

#include <algorithm>

#include "svmip/model/free_columns.hpp"
#include "svmip/solve/coin/linear_program.hpp"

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
      : model_(model), options_(options), program_(model), leverage_(model.columns().size(), 1) {
    for (std::size_t i = 0; i < model.rows().size(); ++i) {
      for (const Term& term : model.terms(row_at(i)))
        leverage_[index(term.column)] =
            std::max(leverage_[index(term.column)], std::abs(term.value));
    }
  }

  SolveResult run(std::vector<double> start) {
    if (!start.empty()) objective_ = model_.objective(best_ = std::move(start));
    open_.emplace_back();
    while (!open_.empty() && !unbounded_ && !options_.deadline.reached()) {
      const Subproblem next = std::move(open_.back());
      open_.pop_back();
      expand(next);
      options_.report(objective_, bound());
    }
    if (unbounded_) return {.status = Status::Unbounded};
    SolveResult result{.status = bound() == kInfinity ? Status::Infeasible : Status::NoSolution,
                       .point = best_,
                       .stopped = options_.deadline.ending()};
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
    for (std::size_t j = 0; j < bounds_.size(); ++j) program_.set_bounds(column_at(j), bounds_[j]);
    for (const Indicator& indicator : model_.indicators()) {
      const Row& row = model_.row(indicator.row);
      const bool enforced =
          fixed(indicator.binary) && bounds_[index(indicator.binary)].lower == indicator.trigger;
      program_.set_sides(indicator.row, enforced ? Interval{row.lower, row.upper} : Interval{});
    }
  }

  /// The most violated indicator, or else the most fractional integer.
  [[nodiscard]] std::optional<Split> choose(std::span<const double> point) const {
    std::optional<Split> split;
    double worst = kFeasibilityTolerance / 10;
    for (const Indicator& indicator : model_.indicators()) {
      if (fixed(indicator.binary) ||
          std::round(point[index(indicator.binary)]) != indicator.trigger)
        continue;
      double activity = 0;
      for (const Term& term : model_.terms(indicator.row))
        activity += term.value * point[index(term.column)];
      const double violation = std::max(model_.row(indicator.row).lower - activity,
                                        activity - model_.row(indicator.row).upper);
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
    for (const bool up : {!split.up_first, split.up_first}) {
      open_.push_back({parent.branches, bound});
      open_.back().branches.push_back({split.column, up ? Interval{split.floor + 1, kInfinity}
                                                        : Interval{-kInfinity, split.floor}});
    }
  }

  /// An unbounded relaxation means an unbounded model once it has an integer point with every
  /// indicator settled.
  void expand_unbounded(const Subproblem& problem) {
    for (const Indicator& indicator : model_.indicators()) {
      if (!fixed(indicator.binary)) return branch(problem, {indicator.binary, 0, true}, -kInfinity);
    }
    const std::optional<Split> split = choose(program_.point());
    if (split) branch(problem, *split, -kInfinity);
    unbounded_ = !split;
  }

  void expand(const Subproblem& problem) {
    const auto prunable = [&](double bound) {
      return gap_closed(objective_, bound, 0.9 * options_.gap);
    };
    double bound = problem.bound;
    if (!prunable(bound)) {
      load(problem);
      const Status status = program_.solve(options_.deadline);
      if (status == Status::Infeasible) return;
      if (status == Status::Unbounded) return expand_unbounded(problem);
      // An LP that Clp cannot settle may be easier with another integer fixed.
      for (std::size_t j = 0; status == Status::NoSolution && j < bounds_.size(); ++j) {
        if (model_.columns()[j].is_binary() && !fixed(column_at(j)))
          return branch(problem, {column_at(j), 0, true}, bound);
      }
      if (status == Status::Optimal) bound = std::max(bound, program_.bound());
      if (status == Status::Optimal && !prunable(bound)) {
        if (const std::optional<Split> split = choose(program_.point()))
          return branch(problem, *split, bound);
        std::vector<double> point = round_integers(model_, program_.point());
        if (model_.objective(point) < objective_ && find_violations(model_, point).empty())
          objective_ = model_.objective(best_ = std::move(point));
      }
    }
    closed_ = std::min(closed_, bound);
  }

  const Model& model_;
  const SolveOptions& options_;
  LinearProgram program_;
  std::vector<double>
      leverage_;  // Each column's largest coefficient, by which a fraction can leak.
  std::vector<Interval> bounds_;
  std::vector<Subproblem> open_;
  std::vector<double> best_;
  double objective_ = kInfinity;
  double closed_ = kInfinity;  // The least bound of any subproblem that was let go.
  bool unbounded_ = false;
};

}  // namespace

SolveResult checked_search(const Model& model, std::span<const double> start,
                           const SolveOptions& options) {
  const SplitModel split(model);
  SolveResult result = CheckedSearch(split.model(), options).run(split.split(start));
  result.point = split.merge(result.point);
  result.bound_is_checked = true;
  return result;
}

}  // namespace svmip
