#include "svmip/model/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "svmip/base/wide.hpp"

namespace svmip {
namespace {

/// By how much `value` lies outside, or 0 if the tolerance explains it.
double excess(double value, double lower, double upper, double rounding) {
  if (!std::isfinite(value)) return kInfinity;
  const double side = value < lower ? lower : upper;
  const double amount = std::max(lower - value, value - upper);
  const double tolerance = std::max(kSolverTolerance, kFeasibilityTolerance * std::abs(side));
  return amount > tolerance + rounding ? amount : 0;
}

bool switched_off(const Indicator* indicator, std::span<const double> point) {
  return indicator != nullptr && std::round(point[index(indicator->binary)]) != indicator->trigger;
}

double row_excess(const Model& model, RowId id, std::span<const double> point,
                  Precision precision) {
  if (switched_off(model.indicator_of(id), point)) return 0;
  long double activity = 0;
  long double switched = 0;
  double magnitude = 0;
  bool is_mixed = false;
  for (const Term& term : model.terms(id)) {
    const Column& column = model.column(term.column);
    const double product = term.value * point[index(term.column)];
    activity += product;
    if (!column.is_integer()) magnitude += std::abs(product);
    if (column.is_binary()) switched += product;
    is_mixed |= !column.is_binary();
  }
  for (const QuadraticTerm& term : model.quadratic(id)) {
    activity += term.at(point);
    magnitude += 2 * std::abs(term.at(point));
  }
  const Row& row = model.row(id);
  // The tolerance grows with the side, so a big-M that is part of that is taken out first.
  const double side = activity < row.lower ? row.lower : row.upper;
  if (!is_mixed || !(std::abs(side - switched) < std::abs(side))) switched = 0;
  const double lost =
      std::numeric_limits<double>::epsilon() * std::abs(static_cast<double>(switched));
  return excess(static_cast<double>(activity - switched), static_cast<double>(row.lower - switched),
                static_cast<double>(row.upper - switched), precision.rounding(magnitude) + lost);
}

/// The members that must be 0, if the heaviest one or two neighbours are those that need not.
std::vector<ColumnId> members_left_out(const OrderedSet& set, std::span<const double> point) {
  const auto width = static_cast<std::size_t>(set.type);
  std::size_t first = 0;
  Wide heaviest = 0;
  for (std::size_t k = 0; k + width <= set.members.size(); ++k) {
    Wide weight = 0;
    for (const Term& member : std::span(set.members).subspan(k, width))
      weight += std::abs(point[index(member.column)]);
    if (heaviest < weight) first = k;
    heaviest = std::max(heaviest, weight);
  }
  std::vector<ColumnId> rest;
  for (std::size_t k = 0; k < set.members.size(); ++k) {
    if (k < first || k >= first + width) rest.push_back(set.members[k].column);
  }
  return rest;
}

/// The nearer of the two pieces in which a semi-continuous column may lie.
Interval nearer_piece(const Model& model, const SemiColumn& semi, std::span<const double> point) {
  return point[index(semi.column)] / semi.threshold < 0.5 ? Interval{0, 0}
                                                          : model.stated_bounds(semi.column);
}

void add_set_violations(const Model& model, std::span<const double> point, Precision precision,
                        std::vector<Violation>& found) {
  for (const OrderedSet& set : model.sets()) {
    double amount = 0;
    for (const ColumnId member : members_left_out(set, point))
      amount = std::max(amount, excess(point[index(member)], 0, 0, 0));
    if (amount > 0) found.push_back({ViolationKind::Set, set.name, amount});
  }
  for (const SemiColumn& semi : model.semis()) {
    const double value = point[index(semi.column)];
    if (!(value / semi.threshold > 0 && value / semi.threshold < 1)) continue;
    const Interval piece = nearer_piece(model, semi, point);
    const double amount =
        excess(value, piece.lower, piece.upper, precision.rounding(std::abs(value)));
    if (amount > 0) found.push_back({ViolationKind::Semi, model.column(semi.column).name, amount});
  }
}

/// Replaces the sets and the semi-continuous columns of `fixed` with bounds.
void settle_sets(const Model& model, std::span<const double> point, Model& fixed) {
  const auto narrow = [&](ColumnId id, const Interval& piece) {
    fixed.column(id).lower = std::max(fixed.column(id).lower, piece.lower);
    fixed.column(id).upper = std::min(fixed.column(id).upper, piece.upper);
  };
  for (const OrderedSet& set : model.sets()) {
    for (const ColumnId member : members_left_out(set, point)) narrow(member, {0, 0});
  }
  for (const SemiColumn& semi : model.semis())
    narrow(semi.column, nearer_piece(model, semi, point));
  fixed.clear_sets();
  fixed.clear_semis();
}

std::vector<Violation> worst_first(std::vector<Violation> violations) {
  std::ranges::stable_sort(violations, std::greater{}, &Violation::amount);
  return violations;
}

}  // namespace

double Precision::rounding(double magnitude) const {
  return std::max(kLongSumRounding / 10, 0.5 * std::pow(10.0, 1 - digits)) * magnitude;
}

std::vector<Violation> find_violations(const Model& model, std::span<const double> point,
                                       Precision precision) {
  std::vector<Violation> found;
  for (std::size_t j = 0; j < model.columns().size(); ++j) {
    const Column& column = model.columns()[j];
    const double outside =
        excess(point[j], column.lower, column.upper, precision.rounding(std::abs(point[j])));
    if (outside > 0) found.push_back({ViolationKind::Bound, column.name, outside});
    const double fraction = std::abs(point[j] - std::round(point[j]));
    if (column.is_integer() && fraction > kIntegralityTolerance) {
      found.push_back({ViolationKind::Integrality, column.name, fraction});
    }
  }
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const double amount = row_excess(model, row_at(i), point, precision);
    if (amount == 0) continue;
    const bool plain = model.indicator_of(row_at(i)) == nullptr;
    found.push_back(
        {plain ? ViolationKind::Row : ViolationKind::Indicator, model.rows()[i].name, amount});
  }
  add_set_violations(model, point, precision, found);
  return worst_first(std::move(found));
}

double activity(const Model& model, RowId id, std::span<const double> point) {
  long double sum = 0;
  for (const Term& term : model.terms(id)) sum += term.value * point[index(term.column)];
  for (const QuadraticTerm& term : model.quadratic(id)) sum += term.at(point);
  return static_cast<double>(sum);
}

bool misses_row(const Model& model, RowId id, std::span<const double> point, double rounding) {
  double activity = 0;
  double magnitude = 0;
  for (const Term& term : model.terms(id)) {
    activity += term.value * point[index(term.column)];
    magnitude += std::abs(term.value * point[index(term.column)]);
  }
  const Row& row = model.row(id);
  return std::max(row.lower - activity, activity - row.upper) > rounding * magnitude;
}

std::vector<Violation> find_leaks(const Model& model, std::span<const double> point,
                                  Precision precision) {
  const std::vector<double> rounded = round_integers(model, point);
  std::vector<Violation> found;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const double amount = row_excess(model, row_at(i), rounded, precision);
    if (amount > 0 && row_excess(model, row_at(i), point, precision) == 0) {
      found.push_back({ViolationKind::Row, model.rows()[i].name, amount});
    }
  }
  return worst_first(std::move(found));
}

std::vector<double> round_integers(const Model& model, std::span<const double> point) {
  std::vector<double> rounded(point.begin(), point.end());
  for (std::size_t j = 0; j < rounded.size(); ++j) {
    if (model.columns()[j].is_integer()) rounded[j] = std::round(rounded[j]) + 0.0;
  }
  return rounded;
}

Model fix_integers(const Model& model, std::span<const double> point) {
  Model fixed = model.without_rows();
  for (std::size_t j = 0; j < point.size(); ++j) {
    Column& column = fixed.column(column_at(j));
    if (!column.is_integer()) continue;
    const double value =
        std::min(std::max(std::round(point[j]), std::ceil(column.lower)), std::floor(column.upper));
    column = {column.name, value, value, column.cost};
  }
  std::vector<Term> terms;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Indicator* indicator = model.indicator_of(row_at(i));
    if (indicator != nullptr && fixed.column(indicator->binary).lower != indicator->trigger)
      continue;
    Row row = model.rows()[i];
    terms.clear();
    for (const Term& term : model.terms(row_at(i))) {
      if (model.column(term.column).is_integer()) {
        row.lower -= term.value * fixed.column(term.column).lower;
        row.upper -= term.value * fixed.column(term.column).lower;
      } else {
        terms.push_back(term);
      }
    }
    const std::span<const QuadraticTerm> quadratic = model.quadratic(row_at(i));
    fixed.add_quadratic(fixed.add_row(std::move(row), terms), {quadratic.begin(), quadratic.end()});
  }
  settle_sets(model, point, fixed);
  return fixed;
}

bool objective_matches(const Model& model, std::span<const double> point, double claimed,
                       Precision precision) {
  double magnitude = std::abs(claimed);
  for (std::size_t j = 0; j < point.size(); ++j)
    magnitude += std::abs(model.columns()[j].cost * point[j]);
  // SCIP reports the value of a stand-in for the quadratic part, which is looser than the rest.
  const double tolerance = model.quadratic().empty() ? kSolverTolerance : 10 * kSolverTolerance;
  return std::abs(model.objective(point) - claimed) <=
         tolerance * std::max(1.0, std::abs(claimed)) + precision.rounding(magnitude);
}

std::string describe(const Violation& violation) {
  switch (violation.kind) {
    case ViolationKind::Bound:
      return fmt::format("column '{}' is {:.3g} outside its bounds", violation.name,
                         violation.amount);
    case ViolationKind::Integrality:
      return fmt::format("integer column '{}' is {:.3g} from a whole number", violation.name,
                         violation.amount);
    case ViolationKind::Indicator:
      return fmt::format("indicator row '{}' is violated by {:.3g}", violation.name,
                         violation.amount);
    case ViolationKind::Set:
      return fmt::format("set '{}' has a member at {:.3g} that must be 0", violation.name,
                         violation.amount);
    case ViolationKind::Semi:
      return fmt::format("semi-continuous column '{}' is {:.3g} from any value that it may take",
                         violation.name, violation.amount);
    case ViolationKind::Row:
      break;
  }
  return fmt::format("row '{}' is violated by {:.3g}", violation.name, violation.amount);
}

}  // namespace svmip
