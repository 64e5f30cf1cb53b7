#include "svmip/solvers/evidence/certificate.hpp"

#include <algorithm>

#include "svmip/base/numeric.hpp"
#include "svmip/model/implied_bounds.hpp"

namespace svmip {
namespace {

/// An entry is known to two units in its last place. It may be a decimal, or a kernel's value.
constexpr double kEntryRounding = 2 * std::numeric_limits<double>::epsilon();

/// Once a term is this large, its last digit moves its row by more than 1.
constexpr double kLargestTerm = 1e16;

/// For each column that Q links to no other, its entry of Q. For the rest, 0.
std::vector<double> lone_curvatures(const Model& model) {
  std::vector<double> curvatures(model.columns().size());
  for (const auto& [first, second, value] : model.quadratic()) {
    if (first == second) curvatures[index(first)] += value;
  }
  for (const auto& [first, second, value] : model.quadratic()) {
    if (first != second) curvatures[index(first)] = curvatures[index(second)] = 0;
  }
  return curvatures;
}

/// The most that the Lagrangian's tangent can fall as one column leaves `from`.
double possible_fall(const ReducedCost& slope, const Wide& from, const Interval& reach) {
  if (slope.value.size() == 0) return 0;
  const double end = slope.value.value() > 0 ? reach.lower : reach.upper;
  if (std::isfinite(end)) return (slope.value * (from - end)).value();
  const double excess = slope.value.size() - slope.rounding;
  return excess > 0 ? excess * (from.size() + kLargestTerm / slope.largest_entry) : 0;
}

}  // namespace

std::vector<double> Certificate::rounded_point() const {
  std::vector<double> values;
  values.reserve(point.size());
  for (const Wide& value : point) values.push_back(value.value());
  return values;
}

void drop_false_multipliers(const Model& model, Certificate& certificate) {
  certificate.multipliers.resize(model.rows().size());
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Row& row = model.rows()[i];
    Wide& multiplier = certificate.multipliers[i];
    if (std::isinf(multiplier.value() > 0 ? row.lower : row.upper)) multiplier = 0;
  }
}

std::vector<ReducedCost> reduced_costs(const Model& model, const Certificate& certificate) {
  std::vector<ReducedCost> slopes(model.columns().size());
  const auto add = [&](ColumnId column, const Wide& term) {
    slopes[index(column)].value += term;
    slopes[index(column)].rounding += kEntryRounding * term.size();
  };
  for (std::size_t j = 0; j < slopes.size(); ++j) add(column_at(j), model.columns()[j].cost);
  for (const auto& [first, second, value] : model.quadratic()) {
    add(first, certificate.point[index(second)] * value);
    if (first != second) add(second, certificate.point[index(first)] * value);
  }
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    if (certificate.multipliers[i].size() == 0) continue;
    for (const Term& term : model.terms(row_at(i))) {
      add(term.column, certificate.multipliers[i] * -term.value);
      double& largest = slopes[index(term.column)].largest_entry;
      largest = std::max(largest, std::abs(term.value));
    }
  }
  return slopes;
}

double checked_bound(const Model& model, Certificate certificate) {
  drop_false_multipliers(model, certificate);
  const std::vector<Wide>& point = certificate.point;
  // No point above the cutoff matters, since the bound is never put higher.
  const double objective = model.objective(certificate.rounded_point());
  const double cutoff = objective + std::abs(objective - model.header().constant);
  if (!std::isfinite(cutoff)) return -kInfinity;
  const std::vector<Interval> reach = implied_bounds(model, cutoff);

  Wide bound = model.header().constant;
  for (const auto& [first, second, value] : model.quadratic())
    bound -= point[index(first)] * point[index(second)] * (first == second ? value / 2 : value);
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Wide& multiplier = certificate.multipliers[i];
    if (multiplier.size() == 0) continue;
    const Wide term =
        multiplier * (multiplier.value() > 0 ? model.rows()[i].lower : model.rows()[i].upper);
    bound += term - kEntryRounding * term.size();
  }
  const std::vector<ReducedCost> slopes = reduced_costs(model, certificate);
  const std::vector<double> curvatures = lone_curvatures(model);
  for (std::size_t j = 0; j < slopes.size(); ++j) {
    double fall = possible_fall(slopes[j], point[j], reach[j]);
    if (const double steepest = slopes[j].value.size() + slopes[j].rounding; curvatures[j] > 0)
      fall = std::min(fall, steepest * steepest / (2 * curvatures[j]));  // To the parabola's foot.
    bound += slopes[j].value * point[j];
    bound -= fall + slopes[j].rounding * point[j].size();
  }
  return std::isfinite(bound.value()) ? std::min(bound.value(), cutoff) : -kInfinity;
}

}  // namespace svmip
