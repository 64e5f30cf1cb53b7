// Let V be a feasible objective, less the least that the user's columns can cost. In any better
// point the regulariser is at most V, which bounds w, and |f| by some F. For b and each M:
//  - If V cannot pay for giving up a whole class, each class has an example with z = 0 in every
//    such point, so the usual argument holds as it stands.
//  - Otherwise, if the user's rows leave b alone, moving b into [-1 - F, 1 + F] breaks no row.
//  - Otherwise the user must bound b.
#include "svmip/formulate/constrained_model.hpp"

#include <algorithm>
#include <unordered_set>

#include "svmip/formulate/editor.hpp"
#include "svmip/model/lowering.hpp"

namespace svmip {
namespace {

void limit_features(ModelEditor& model, std::size_t most) {
  std::vector<Term> used;
  for (std::size_t j = 0; j < model.features(); ++j) {
    const ColumnId use = model.add_column({fmt::format("use_{}", j + 1), 0, 1, 0, Domain::Integer});
    model.add_row_if(use, 0, {fmt::format("unused_{}", j + 1), 0, 0}, {{model.weight(j), 1}});
    used.push_back({use, 1});
  }
  model.add_row({"max_features", -kInfinity, static_cast<double>(most)}, used);
}

void limit_outliers(ModelEditor& model, std::size_t most) {
  std::vector<Term> given_up;
  for (const ExampleId id : model.examples()) given_up.push_back({model.outlier(id), 1});
  model.add_row({"max_outliers", -kInfinity, static_cast<double>(most)}, given_up);
}

template <typename Items>
void require_distinct_names(const Items& items) {
  std::unordered_set<std::string_view> seen;
  for (const auto& item : items) {
    if (!seen.insert(item.name).second)
      throw InputError("the model already has a '{}'; choose another name", item.name);
  }
}

double least_cost(const Column& column) {
  return column.cost == 0 ? 0 : column.cost * (column.cost > 0 ? column.lower : column.upper);
}

void narrow(Column& column, const Interval& bounds) {
  column.lower = std::max(column.lower, bounds.lower);
  column.upper = std::min(column.upper, bounds.upper);
}

}  // namespace

bool has_cost_floor(const Model& model) {
  return std::ranges::all_of(model.columns(),
                             [](const Column& column) { return least_cost(column) > -kInfinity; });
}

ConstrainedModel::ConstrainedModel(const Problem& problem)
    : generated_(problem), exact_(generated_.model()) {
  const Constraints& constraints = problem.options().constraints;
  // The box on alpha loses no rule only while the margin rows are the only ones with multipliers.
  if (problem.norm() == Norm::L2InAlpha && !problem.fixed_big_m()) {
    const std::size_t end = index(generated_.intercept());
    for (std::size_t j = end - problem.size(); j < end; ++j) {
      exact_.column(column_at(j)).lower = -kInfinity;
      exact_.column(column_at(j)).upper = kInfinity;
    }
  }
  ModelEditor editor(generated_, exact_);
  for (const auto& [feature, sign] : constraints.signs) {
    editor.narrow(editor.weight(feature),
                  sign == Sign::NonNegative ? Interval{.lower = 0} : Interval{.upper = 0});
  }
  if (constraints.max_features) limit_features(editor, *constraints.max_features);
  if (constraints.max_outliers && !problem.loss().forbids_misses())
    limit_outliers(editor, *constraints.max_outliers);
  if (constraints.edit) constraints.edit(editor);
  require_distinct_names(exact_.columns());
  require_distinct_names(exact_.rows());
}

double ConstrainedModel::least_added_cost() const {
  double sum = 0;
  for (std::size_t j = generated_.model().columns().size(); j < exact_.columns().size(); ++j)
    sum += least_cost(exact_.columns()[j]);
  return sum;
}

bool ConstrainedModel::constrains_intercept() const {
  const ColumnId b = generated_.intercept();
  for (std::size_t i = generated_.model().rows().size(); i < exact_.rows().size(); ++i) {
    if (std::ranges::count(exact_.terms(row_at(i)), b, &Term::column) > 0) return true;
  }
  return exact_.column(b) != generated_.model().column(b);
}

/// With room for the tolerances of the point that gave the objective.
double ConstrainedModel::budget(double objective) const {
  const double value = objective - least_added_cost();
  return value + 1e-6 * (1 + std::abs(value) + std::abs(objective));
}

Region ConstrainedModel::region(double budget) const {
  const Problem& problem = generated_.problem();
  if (budget == kInfinity) return {problem.loss(), std::vector<Interval>(problem.size())};
  const bool ramp = problem.loss().is_capped();
  if (ramp && !problem.fixed_big_m() &&
      budget < problem.loss().cap * std::min(problem.class_cost(1), problem.class_cost(-1)))
    return derive_region(problem, budget);

  Region region = bound_coefficients(problem, budget);
  const double score = problem.regulariser().largest_score(budget);
  if (const std::optional<double> big_m = problem.fixed_big_m()) {
    const double farthest = problem.loss().outlier_shortfall() + *big_m + score;
    region.intercept = {-farthest, farthest};  // No margin can be lower.
  } else if (constrains_intercept() || problem.traits().chooses_margin) {
    region.intercept = {};
  }
  const Column& b = exact_.column(generated_.intercept());
  region.intercept.narrow({b.lower, b.upper});
  for (std::size_t i = 0; i < problem.size(); ++i) {
    const double shift = problem.data().y[i] > 0 ? region.intercept.lower : -region.intercept.upper;
    region.margins[i].lower = shift - score;
  }
  return region;
}

void ConstrainedModel::recentre(std::vector<double>& point) const {
  const Problem& problem = generated_.problem();
  if (constrains_intercept() || problem.traits().chooses_margin) return;
  const double farthest = 1 + norm_inf(problem.space().scores(generated_.decode(point)));
  double& b = point[index(generated_.intercept())];
  b = std::clamp(b, -farthest, farthest);
}

Model ConstrainedModel::confined(double objective, double largest_big_m) const {
  Model model = exact_;
  if (model.integers() == 0) return model;
  const Region limits = region(budget(objective));
  for (std::size_t j = 0; j < limits.weights.size(); ++j)
    narrow(model.column(generated_.weight(j)), limits.weights[j]);
  narrow(model.column(generated_.intercept()), limits.intercept);

  std::vector<double> big_m;
  for (const Indicator& indicator : model.indicators()) {
    const bool ours = big_m.size() < generated_.model().indicators().size();
    const double value = ours ? limits.big_m(big_m.size()) : big_m_from_bounds(model, indicator);
    big_m.push_back(value < largest_big_m ? value : kInfinity);
  }
  return lower_indicators(model, big_m);
}

Model ConstrainedModel::lowered(double objective) const {
  Model model = confined(objective, kInfinity);
  if (model.indicators().empty()) return model;
  constexpr std::string_view kOtherwise = "or use the indicator encoding";
  for (const Column& column : std::span(model.columns()).subspan(generated_.own_columns().size())) {
    if (least_cost(column) == -kInfinity) {
      throw InputError(
          "no valid big-M follows while '{}' can lower the objective for ever; bound it, {}",
          column.name, kOtherwise);
    }
  }
  if (objective == kInfinity) {
    throw InputError(
        "no valid big-M follows without a rule that obeys the constraints, and none was found; "
        "raise the time limit, {}",
        kOtherwise);
  }
  const RowId row = model.indicators().front().row;
  if (index(row) < generated_.model().rows().size()) {
    throw InputError(
        "no valid big-M follows while the constraints involve an unbounded intercept; bound it "
        "with narrow(), {}",
        kOtherwise);
  }
  throw InputError("no valid big-M follows for row '{}'; bound its columns, {}",
                   model.row(row).name, kOtherwise);
}

}  // namespace svmip
