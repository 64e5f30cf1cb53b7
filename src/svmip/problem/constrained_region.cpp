// Let V be a feasible objective, less the least that the user's columns can cost. In any better
// point the regulariser is at most V, which bounds w, and |f| by some F. For b and each M:
//  - If V cannot pay for giving up a whole class, each class has an example with z = 0 in every
//    such point, so the usual argument holds as it stands.
//  - Otherwise, if the user's rows leave b alone, moving b into [-1 - F, 1 + F] breaks no row.
//  - Otherwise the user must bound b.
#include "svmip/problem/constrained_region.hpp"

#include <algorithm>

namespace svmip {
namespace {

double least_cost(const Column& column) {
  return column.cost == 0 ? 0 : column.cost * (column.cost > 0 ? column.lower : column.upper);
}

}  // namespace

bool has_cost_floor(const Model& model) {
  return std::ranges::all_of(model.columns(),
                             [](const Column& column) { return least_cost(column) > -kInfinity; });
}

double least_added_cost(const SvmModel& svm) {
  double sum = 0;
  for (const ColumnId column : svm.added_columns()) sum += least_cost(svm.model().column(column));
  return sum;
}

Region constrained_region(const SvmModel& exact, double objective) {
  const Problem& problem = exact.problem();
  const Loss& loss = problem.loss();
  double budget = objective - least_added_cost(exact);
  // With room for the tolerances of the point that gave the objective.
  budget += kFeasibilityTolerance * (1 + std::abs(budget) + std::abs(objective));
  if (budget == kInfinity || exact.model().integers() == 0) return open_region(problem);
  if (loss.is_capped() && !problem.fixed_big_m() &&
      budget < loss.cap * std::min(problem.class_cost(1), problem.class_cost(-1)))
    return derive_region(problem, budget);

  Region region = bound_coefficients(problem, budget);
  const double score = problem.regulariser().largest_score(budget);
  if (const std::optional<double> big_m = problem.fixed_big_m()) {
    const double farthest = loss.outlier_shortfall() + *big_m + score;  // No margin can be lower.
    region.intercept = {-farthest, farthest};
    return region;
  }
  if (exact.constrains_intercept() || problem.traits().chooses_margin) region.intercept = {};
  const Column& b = exact.model().column(exact.intercept());
  region.intercept.narrow({b.lower, b.upper});
  for (std::size_t i = 0; i < problem.size(); ++i) {
    const double shift = problem.data().y[i] > 0 ? region.intercept.lower : -region.intercept.upper;
    region.margins[i].lower = shift - score;
  }
  return region;
}

void recentre(const SvmModel& svm, std::vector<double>& point) {
  const Problem& problem = svm.problem();
  if (svm.constrains_intercept() || problem.traits().chooses_margin) return;
  const double farthest = 1 + norm_inf(problem.space().scores(svm.decode(point)));
  double& b = point[index(svm.intercept())];
  b = std::clamp(b, -farthest, farthest);
}

void require_no_indicators(const SvmModel& svm, double objective) {
  const Model& model = svm.model();
  if (model.indicators().empty()) return;
  constexpr std::string_view kOtherwise = "or use the indicator encoding";
  for (const ColumnId added : svm.added_columns()) {
    if (least_cost(model.column(added)) == -kInfinity) {
      throw InputError(
          "no valid big-M follows while '{}' can lower the objective for ever; bound it, {}",
          model.column(added).name, kOtherwise);
    }
  }
  if (objective == kInfinity) {
    throw InputError(
        "no valid big-M follows without a rule that obeys the constraints, and none was found; "
        "raise the time limit, {}",
        kOtherwise);
  }
  const RowId row = model.indicators().front().row;
  if (svm.is_margin_row(row)) {
    throw InputError(
        "no valid big-M follows while the constraints involve an unbounded intercept; bound it "
        "with narrow(), {}",
        kOtherwise);
  }
  throw InputError("no valid big-M follows for row '{}'; bound its columns, {}",
                   model.row(row).name, kOtherwise);
}

}  // namespace svmip
