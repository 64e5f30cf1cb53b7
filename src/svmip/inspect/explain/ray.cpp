#include <algorithm>
#include <map>

#include "svmip/base/strings.hpp"
#include "svmip/inspect/explain/explain.hpp"
#include "svmip/model/sets.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/solvers/solve_model.hpp"

namespace svmip {
namespace {

/// Each costs a solve.
constexpr std::size_t kMostBoundsTried = 10;
constexpr double kLargestMultiple = 1e5;

/// A finite side becomes 0.
template <typename Bounded>
Interval cone_of(const Bounded& bounded) {
  return {std::isfinite(bounded.lower) ? 0 : -kInfinity,
          std::isfinite(bounded.upper) ? 0 : kInfinity};
}

/// The shortest direction that gains a given amount and that every row allows. Each step is a rise
/// less a fall. Under indicators the model also has a point, which says which rows are in force.
class RayModel {
 public:
  /// For a minimisation with no sets.
  explicit RayModel(const Model& model) : model_(model) {
    if (!model.indicators().empty()) {
      rays_ = model;
      rays_.clear_objective();
    }
    first_ = rays_.columns().size();
    std::vector<Term> costs;
    double steepest = 0;
    for (const Column& column : model.columns()) {
      costs.push_back({column_at(costs.size()), column.cost});
      steepest = std::max(steepest, std::abs(column.cost));
      rays_.add_column({"", 0, cone_of(column).upper, 1});
      rays_.add_column({"", 0, -cone_of(column).lower + 0.0, 1});
    }
    for (Term& cost : costs) cost.value /= steepest > 0 ? steepest : 1;
    add_row(costs, {.upper = -1});
    for (std::size_t i = 0; i < model.rows().size(); ++i) {
      const RowId row = add_row(model.terms(row_at(i)), cone_of(model.rows()[i]));
      if (const Indicator* indicator = model.indicator_of(row_at(i)))
        rays_.add_indicator({row, indicator->binary, indicator->trigger});
    }
    keep_flat(model.quadratic());
    for (const QuadraticRow& part : model.quadratic_rows()) keep_flat(part.terms);
  }

  /// With one more bound, if a column is given.
  [[nodiscard]] SolveResult solve(const SolveOptions& options, std::optional<std::size_t> held = {},
                                  Side side = Side::Upper) const {
    Model rays = rays_;
    if (!rays.quadratic_rows().empty()) return {};
    if (held) rays.column(side == Side::Upper ? rise(*held) : fall(*held)).upper = 0;
    return solve_model(std::move(rays), cbc_solver(), options);
  }

  /// The steps of a solution, with what is only rounding taken out. Empty if they fail their check.
  [[nodiscard]] std::vector<double> checked_steps(std::vector<double> point) const {
    const std::span<double> parts = std::span(point).subspan(first_);
    const double noise = kShortSumRounding * norm_inf(parts);
    for (double& part : parts) part = part > noise ? part : 0;
    for (std::size_t i = first_ > 0 ? model_.rows().size() : 0; i < rays_.rows().size(); ++i) {
      const Indicator* const indicator = rays_.indicator_of(row_at(i));
      const bool in_force =
          indicator == nullptr || point[index(indicator->binary)] == indicator->trigger;
      if (in_force && misses_row(rays_, row_at(i), point, kNegligible)) return {};
    }
    std::vector<double> steps;
    for (std::size_t j = 0; j < model_.columns().size(); ++j) {
      steps.push_back(point[index(rise(j))] - point[index(fall(j))]);
      const Interval cone = cone_of(model_.columns()[j]);
      if (steps.back() < cone.lower || steps.back() > cone.upper) return {};
    }
    return steps;
  }

 private:
  [[nodiscard]] ColumnId rise(std::size_t j) const { return column_at(first_ + 2 * j); }
  [[nodiscard]] ColumnId fall(std::size_t j) const { return column_at(first_ + 2 * j + 1); }

  RowId add_row(std::span<const Term> terms, const Interval& sides) {
    std::vector<Term> split;
    for (const Term& term : terms)
      split.insert(split.end(), {{rise(index(term.column)), term.value},
                                 {fall(index(term.column)), -term.value}});
    return rays_.add_row({"", sides.lower, sides.upper}, split);
  }

  /// Q d = 0, so that the quadratic part stays as it is.
  void keep_flat(std::span<const QuadraticTerm> quadratic) {
    std::map<ColumnId, std::vector<Term>> rows;
    for (const auto& [first, second, value] : quadratic) {
      rows[first].push_back({second, value});
      if (first != second) rows[second].push_back({first, value});
    }
    for (const auto& [column, terms] : rows) add_row(terms, {0, 0});
  }

  const Model& model_;
  Model rays_;
  std::size_t first_ = 0;
};

/// Makes the longest step 1, or a small multiple of that at which the integers move by whole steps.
/// False if there is no such multiple.
bool scale_steps(const Model& model, std::vector<double>& steps) {
  double longest = 0;
  std::vector<std::size_t> integers;
  for (std::size_t j = 0; j < steps.size(); ++j) {
    if (!model.columns()[j].is_integer() || steps[j] == 0) continue;
    integers.push_back(j);
    longest = std::max(longest, std::abs(steps[j]));
  }
  if (integers.empty()) longest = norm_inf(steps);
  for (double& step : steps) step /= longest;
  for (int multiple = 1; multiple <= kLargestMultiple; ++multiple) {
    const auto whole = [&](std::size_t j) {
      return std::abs(std::remainder(multiple * steps[j], 1)) <=
             kLongSumRounding * std::abs(multiple * steps[j]);
    };
    if (!std::ranges::all_of(integers, whole)) continue;
    for (double& step : steps) step *= multiple;
    for (const std::size_t j : integers) steps[j] = std::round(steps[j]);
    return true;
  }
  return false;
}

}  // namespace

std::optional<Ray> find_ray(const Model& model, const SolveOptions& options) {
  Model lowered = lower_sets(model);
  lowered.minimise();
  const RayModel rays(lowered);
  SolveResult found = rays.solve(options);
  if (!has_point(found.status)) return std::nullopt;
  std::vector<double> steps = rays.checked_steps(std::move(found.point));
  if (steps.empty()) return std::nullopt;
  Ray ray;
  ray.whole = scale_steps(lowered, steps);
  for (std::size_t j = 0; j < model.columns().size(); ++j) {
    if (steps[j] == 0) continue;
    // The last digits are rounding, far below what the check allows.
    RayStep step{model.columns()[j].name,
                 parse_number(fmt::format("{:.14g}", steps[j])).value_or(0),
                 steps[j] > 0 ? Side::Upper : Side::Lower};
    if (ray.steps.size() < kMostBoundsTried && model.quadratic_rows().empty()) {
      const Status left = rays.solve(options, j, step.missing).status;
      if (left != Status::NoSolution) step.stops_all = left == Status::Infeasible;
    }
    ray.slope += model.columns()[j].cost * step.step;
    ray.steps.push_back(std::move(step));
  }
  return ray;
}

}  // namespace svmip
