#include "svmip/solvers/evidence/convex_solver.hpp"

#include <algorithm>

#include "svmip/solvers/evidence/alternatives.hpp"
#include "svmip/solvers/evidence/barrier.hpp"
#include "svmip/solvers/evidence/optimality_conditions.hpp"
#include "svmip/solvers/evidence/refinement.hpp"

namespace svmip {
namespace {

/// Optimality conditions up to this size take Lemke's method under a second.
constexpr std::size_t kMostPivoted = 400;
/// Up to this size, it is also quicker on a QP than tangents are.
constexpr std::size_t kQuickToPivot = 100;
/// With more squares than this, the barrier method is quicker than tangents.
constexpr std::size_t kMostSquaresForTangents = 100;
constexpr int kMostRefinements = 3;
constexpr double kPriceOfStretch = 100;

Model without_indicators(const Model& model) {
  Model plain = model.without_rows();
  for (std::size_t j = 0; j < plain.columns().size(); ++j)
    plain.column(column_at(j)).domain = Domain::Continuous;
  plain.reserve(model.nonzeros());
  for (std::size_t i = 0; i < model.rows().size(); ++i)
    plain.add_row(model.rows()[i], model.terms(row_at(i)));
  return plain;
}

bool fits_clp(const Model& model) {
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    for (const Term& term : model.terms(row_at(i))) {
      if (std::abs(term.value) >= kHugeBound) return false;
    }
  }
  return true;
}

/// Whether the point meets every row to rounding, and not merely to a solver's tolerance.
bool is_exact(const Model& model, std::span<const double> point) {
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    if (misses_row(model, row_at(i), point)) return false;
  }
  return true;
}

}  // namespace

void ConvexSolver::Attempt::offer(const Model& model, std::span<const double> candidate) {
  std::vector<double> within;
  for (const Column& column : model.columns())
    within.push_back(std::max(column.lower, std::min(candidate[within.size()], column.upper)));
  const double value = model.objective(within);
  if (!(value < objective) || !find_violations(model, within).empty()) return;
  point = std::move(within);
  objective = value;
}

void ConvexSolver::Attempt::raise(double candidate, const Model& model, Certificate certificate) {
  if (candidate <= bound) return;
  bound = candidate;
  drop_false_multipliers(model, certificate);
  multipliers.clear();
  for (const Wide& multiplier : certificate.multipliers) multipliers.push_back(multiplier.value());
}

bool ConvexSolver::Attempt::meets(const Goal& goal) const {
  return bound >= goal.bound || gap_closed(objective, bound, 2 * goal.gap);
}

ConvexSolver::ConvexSolver(const Model& model)
    : model_(without_indicators(model)), tangents_(model_) {}

void ConvexSolver::set_bounds(ColumnId column, const Interval& bounds) {
  for (Column* each : {&model_.column(column), &tangents_.relaxation().column(column)}) {
    each->lower = bounds.lower;
    each->upper = bounds.upper;
  }
  if (clp_) clp_->set_bounds(column, bounds);
}

void ConvexSolver::set_sides(RowId row, const Interval& sides) {
  for (Row* each : {&model_.row(row), &tangents_.relaxation().row(row)}) {
    each->lower = sides.lower;
    each->upper = sides.upper;
  }
  if (clp_) clp_->set_sides(row, sides);
}

void ConvexSolver::set_objective(std::span<const Term> terms) {
  for (Model* each : {&model_, &tangents_.relaxation()}) {
    each->header().constant = 0;
    for (std::size_t j = 0; j < each->columns().size(); ++j) each->column(column_at(j)).cost = 0;
    for (const Term& term : terms) each->column(term.column).cost = term.value;
  }
  if (clp_) clp_->set_objective(terms);
}

/// The squares behind the tangents are factors of Q, which are true to its rounding as a whole.
double ConvexSolver::bound_from_tangents(const Certificate& certificate) const {
  double size = 0;
  for (const auto& [first, second, value] : model_.quadratic()) {
    size += std::abs(value) * certificate.point[index(first)].size() *
            certificate.point[index(second)].size();
  }
  return checked_bound(tangents_.relaxation(), certificate) - kShortSumRounding * size;
}

void ConvexSolver::run_clp(const SolveOptions& options, const Goal& goal,
                           std::span<const double> start, Attempt& attempt) {
  const bool has_start = !start.empty() && !model_.quadratic().empty();
  if (has_start) tangents_.surround(start, model_.objective(start));
  LinearProgram& clp = clp_ ? *clp_ : clp_.emplace(tangents_.relaxation());
  std::optional<Certificate> last;
  Status status = Status::NoSolution;
  for (bool again = true; again;) {
    clp.add_new_rows(tangents_.relaxation());
    status = clp.solve(options.deadline, [&](std::span<const double> ray) {
      attempt.infeasible = model_.quadratic().empty() && is_farkas_ray(model_, clp.point(), ray);
      return attempt.infeasible;
    });
    if (status != Status::Optimal) {
      again = status == Status::Unbounded && tangents_.widen();
      continue;
    }
    last = certificate_of(clp);
    attempt.offer(model_, clp.point());
    const double level = clp.objective();
    options.report(attempt.objective, level);
    // A start that is as good as the tangents allow is the answer, and more exact than theirs.
    const bool start_stands = has_start && model_.objective(start) >= level &&
                              gap_closed(model_.objective(start), level, 0);
    if (start_stands) attempt.offer(model_, start);
    again = !start_stands && level < goal.bound + kSameObjective * std::abs(goal.bound) &&
            attempt.objective - level > goal.gap * std::abs(level) && tangents_.refine(clp.point());
  }
  if (!last) return;
  for (int round = 0;; ++round) {
    const double bound = bound_from_tangents(*last);
    attempt.raise(bound, model_, *last);
    if (attempt.meets(goal) || status != Status::Optimal || round == kMostRefinements ||
        gap_closed(tangents_.relaxation().objective(last->rounded_point()), bound, 0) ||
        !refine(tangents_.relaxation(), clp, options.deadline, *last))
      return;
    attempt.offer(model_, last->rounded_point());
  }
}

void ConvexSolver::run_barrier(const SolveOptions& options, const Goal& goal,
                               std::span<const double> start, Attempt& attempt) const {
  std::vector<double> last;
  follow_central_path(model_, options.deadline, [&](const Certificate& found) {
    attempt.raise(checked_bound(model_, found), model_, found);
    last = found.rounded_point();
    const double objective = model_.objective(last);
    return attempt.bound >= goal.bound ||
           objective - attempt.bound <= goal.gap * std::abs(objective) + kLastDigits;
  });
  if (last.empty()) return;
  // A start that is as good is the answer, since its columns are at their bounds and not just near.
  if (!start.empty() && is_exact(model_, start) &&
      gap_closed(model_.objective(start), attempt.bound, 0))
    attempt.offer(model_, start);
  if (attempt.point.empty()) attempt.offer(model_, last);
}

ConvexSolver::Attempt ConvexSolver::optimise(const SolveOptions& options, const Goal& goal,
                                             std::span<const double> start) {
  const OptimalityConditions conditions(model_);
  Attempt attempt;
  const auto pivot = [&] {
    const std::optional<Certificate> found = conditions.solve(options.deadline);
    if (!found) return;
    attempt.raise(checked_bound(model_, *found), model_, *found);
    Attempt exact{.bound = attempt.bound, .multipliers = attempt.multipliers};
    exact.offer(model_, found->rounded_point());
    if (!exact.point.empty()) attempt = std::move(exact);
  };
  const bool pivot_only = conditions.size() <= kMostPivoted && !fits_clp(model_);
  const bool pivot_first = !model_.quadratic().empty() && conditions.size() <= kQuickToPivot;
  if (pivot_first || pivot_only) pivot();
  if (attempt.meets(goal) || pivot_only) return attempt;
  if (tangents_.squares() > kMostSquaresForTangents) run_barrier(options, goal, start, attempt);
  if (attempt.meets(goal)) return attempt;
  run_clp(options, goal, start, attempt);
  const bool settled = attempt.infeasible || attempt.bound >= goal.bound ||
                       (attempt.meets(goal) && is_exact(model_, attempt.point));
  if (!settled && !pivot_first && conditions.size() <= kMostPivoted) pivot();
  return attempt;
}

ConvexSolver::Attempt ConvexSolver::least_stretch(const Model& model, const Deadline& deadline) {
  return ConvexSolver(with_elastic_rows(model))
      .optimise({.deadline = deadline}, {.bound = std::numeric_limits<double>::min()}, {});
}

SolveResult ConvexSolver::solve(const SolveOptions& options, const Goal& goal,
                                std::span<const double> start) {
  SolveResult result{.status = Status::Infeasible, .backing = Backing::Checked};
  const auto crossed = [](const auto& item) { return item.lower > item.upper; };
  if (std::ranges::any_of(model_.columns(), crossed) || std::ranges::any_of(model_.rows(), crossed))
    return result;
  Attempt attempt = optimise(options, goal, start);
  if (attempt.infeasible) return result;
  if (attempt.objective == kInfinity && attempt.bound < goal.bound && !options.deadline.reached()) {
    const Attempt stretch = least_stretch(model_, options.deadline);
    if (stretch.bound > 0) return result;
    if (stretch.objective < kInfinity) attempt.offer(model_, stretch.point);
  }
  // Rounding can leave room for points only very far out, where no multipliers can be computed.
  if (attempt.bound == -kInfinity && attempt.objective > goal.bound &&
      !options.deadline.reached()) {
    const Model priced = with_priced_rows(model_, kPriceOfStretch * (1 + std::abs(goal.bound)));
    attempt.bound = ConvexSolver(priced).optimise({.deadline = options.deadline}, goal, {}).bound;
  }
  result.status = Status::NoSolution;
  if (attempt.bound > -kInfinity) result.bound = std::min(attempt.bound, attempt.objective);
  if (attempt.objective < kInfinity) {
    result.point = std::move(attempt.point);
    if (!result.bound && least_stretch(dual_conditions(model_), options.deadline).bound > 0) {
      result.status = Status::Unbounded;
      return result;
    }
    result.objective = attempt.objective;
    result.status = status_of(attempt.objective, result.bound, options.gap);
  }
  result.stopped = options.deadline.ending();
  result.multipliers = std::move(attempt.multipliers);
  return result;
}

}  // namespace svmip
