#include <algorithm>

#include "svmip/base/strings.hpp"
#include "svmip/inspect/explain/explain.hpp"
#include "svmip/solvers/solve_model.hpp"

namespace svmip {
namespace {

/// Where moving a row would do as well as moving a bound, this makes the row move.
constexpr double kPriceOfBound = 1 + 1e-5;
/// Prices that lay further apart would be lost in the solver's tolerances.
constexpr double kHighestPrice = 1e4;

/// The model with a price on each unit by which a side or a bound is passed. Its first columns and
/// rows are the model's.
class ElasticModel {
 public:
  ElasticModel(const Model& model, const Prices& prices)
      : model_(model),
        prices_(prices),
        elastic_(model.without_rows()),
        copies_(model.columns().size()) {
    elastic_.clear_objective();
    const std::vector<std::optional<Interval>> limits = fixed_limits();
    for (std::size_t j = 0; j < copies_.size(); ++j) {
      if (!limits[j]) add_copies(column_at(j));
    }
    for (std::size_t i = 0; i < model.rows().size(); ++i) {
      const Row& row = model.rows()[i];
      const bool crossed = row.lower > row.upper;
      add_row(row_at(i), crossed ? Interval{.lower = row.lower} : Interval{row.lower, row.upper});
    }
    for (std::size_t i = 0; i < model.rows().size(); ++i) {
      const Row& row = model.rows()[i];
      if (row.lower > row.upper) add_row(row_at(i), {.upper = row.upper});
    }
    for (std::size_t j = 0; j < copies_.size(); ++j) {
      if (const std::optional<Interval>& limit = limits[j]) bound_by_rows(column_at(j), *limit);
    }
  }

  [[nodiscard]] const Model& model() const { return elastic_; }

  [[nodiscard]] std::vector<double> own_point(std::span<const double> point) const {
    std::vector<double> own(point.data(), point.data() + copies_.size());
    for (std::size_t j = 0; j < own.size(); ++j) {
      for (const Term& copy : copies_[j]) own[j] += copy.value * point[index(copy.column)];
    }
    return own;
  }

 private:
  /// For a column whose bounds must become rows: the limits that no repair may pass.
  [[nodiscard]] std::vector<std::optional<Interval>> fixed_limits() const {
    std::vector<std::optional<Interval>> limits(copies_.size());
    for (const QuadraticRow& part : model_.quadratic_rows()) {
      for (const QuadraticTerm& term : part.terms)
        limits[index(term.first)] = limits[index(term.second)] = Interval();
    }
    for (std::size_t j = 0; j < limits.size(); ++j) {
      const Column& column = model_.columns()[j];
      if (column.is_integer() || column.lower > column.upper)
        limits[j] = column.is_binary() && column.lower <= 1 && column.upper >= 0 ? Interval{0, 1}
                                                                                 : Interval();
    }
    const auto hold = [&](ColumnId id) {
      limits[index(id)] = {std::min(model_.column(id).lower, 0.0),
                           std::max(model_.column(id).upper, 0.0)};
    };
    for (const SemiColumn& semi : model_.semis()) hold(semi.column);
    for (const OrderedSet& set : model_.sets()) {
      for (const Term& member : set.members) {
        if (!model_.column(member.column).is_binary()) hold(member.column);
      }
    }
    return limits;
  }

  /// A copy of the column for each way past its bounds, which needs no further row.
  void add_copies(ColumnId id) {
    for (const double sign : {1, -1}) {
      const double price = prices_.columns[index(id)][sign > 0 ? 1 : 0];
      if (std::isfinite(sign > 0 ? model_.column(id).upper : model_.column(id).lower) &&
          price < kInfinity)
        copies_[index(id)].push_back({elastic_.add_column({.name = "", .cost = price}), sign});
    }
  }

  RowId add_elastic(std::vector<Term> terms, const Interval& sides, const Prices::Pair& prices) {
    for (const double sign : {1, -1}) {
      const double price = prices[sign > 0 ? 0 : 1];
      if (std::isfinite(sign > 0 ? sides.lower : sides.upper) && price < kInfinity)
        terms.push_back({elastic_.add_column({.name = "", .cost = price}), sign});
    }
    return elastic_.add_row({"", sides.lower, sides.upper}, terms);
  }

  void add_row(RowId id, const Interval& sides) {
    std::vector<Term> terms(model_.terms(id).begin(), model_.terms(id).end());
    for (const Term& term : model_.terms(id)) {
      for (const Term& copy : copies_[index(term.column)])
        terms.push_back({copy.column, copy.value * term.value});
    }
    const RowId added = add_elastic(std::move(terms), sides, prices_.rows[index(id)]);
    elastic_.add_quadratic(added, {model_.quadratic(id).begin(), model_.quadratic(id).end()});
    if (const Indicator* indicator = model_.indicator_of(id))
      elastic_.add_indicator({added, indicator->binary, indicator->trigger});
  }

  void bound_by_rows(ColumnId id, const Interval& limit) {
    const Column& column = model_.column(id);
    if (column.lower > limit.lower)
      add_elastic({{id, 1}}, {.lower = column.lower}, prices_.columns[index(id)]);
    if (column.upper < limit.upper)
      add_elastic({{id, 1}}, {.upper = column.upper}, prices_.columns[index(id)]);
    elastic_.column(id).lower = limit.lower;
    elastic_.column(id).upper = limit.upper;
  }

  const Model& model_;
  const Prices& prices_;
  Model elastic_;
  std::vector<std::vector<Term>> copies_;
};

/// The value in ten digits. Unless that is exact but for rounding, it is taken a little further the
/// way that it moved, so that the repaired model does not hang on its last digit.
double tidied(double value, double direction) {
  const auto in_ten_digits = [](double number) {
    return parse_number(fmt::format("{:.10g}", number)).value_or(number);
  };
  const double tidy = in_ten_digits(value);
  if (std::abs(tidy - value) <= kShortSumRounding * std::abs(value)) return tidy + 0.0;
  return direction == 0 ? value : in_ten_digits(value + direction * kNegligible * std::abs(value));
}

/// Moves the sides of a row or of a column as far as its value needs, unless that is only noise.
/// Returns what that costs.
template <typename Bounded>
double shift_to(double value, double noise, Item item, const Prices::Pair& prices, Bounded& bounded,
                Repair& repair) {
  double cost = 0;
  const bool fixed = bounded.lower == bounded.upper;
  for (const Side side : {Side::Lower, Side::Upper}) {
    double& end = side == Side::Lower ? bounded.lower : bounded.upper;
    const double direction = side == Side::Lower ? -1 : 1;
    const double distance = direction * (value - end);
    const double price = prices[side == Side::Lower ? 0 : 1];
    if (distance <= noise + kShortSumRounding * std::abs(value) || price == kInfinity) continue;
    double to = tidied(value, fixed ? 0 : direction);
    // A short move of a large side needs more digits.
    if (std::abs(to - value) > kFeasibilityTolerance * distance)
      to = value + (fixed ? 0 : direction * kFeasibilityTolerance * distance);
    repair.shifts.push_back({item, bounded.name, fixed ? Side::Both : side, end, to});
    repair.total += std::abs(to - end);
    cost += price * std::abs(to - end);
    end = to;
    if (fixed) bounded.lower = bounded.upper = to;
  }
  return cost;
}

/// With what it costs.
std::pair<Repair, double> repair_for(const Model& model, const Prices& prices,
                                     std::span<const double> point, double noise) {
  Repair repair{.shifts = {}, .model = model};
  double cost = 0;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Indicator* const indicator = model.indicator_of(row_at(i));
    if (indicator == nullptr || point[index(indicator->binary)] == indicator->trigger)
      cost += shift_to(activity(model, row_at(i), point), noise, Item::Row, prices.rows[i],
                       repair.model.row(row_at(i)), repair);
  }
  for (std::size_t j = 0; j < point.size(); ++j)
    cost += shift_to(point[j], noise, Item::Column, prices.columns[j],
                     repair.model.column(column_at(j)), repair);
  return {std::move(repair), cost};
}

}  // namespace

Prices::Prices(const Model& model, const Families& families, std::span<const std::string> protect) {
  Interval sizes{kInfinity, 0};
  const auto measured = [&](double lower, double upper, double least) {
    Pair both{lower, upper};
    for (double& size : both) {
      size = std::isfinite(size) ? std::max(std::abs(size), least) : 0;
      if (size > 0) sizes.widen({size, size});
    }
    return both;
  };
  for (const Row& row : model.rows()) {
    double switched = 0;  // A binary's coefficient is a side too, while that is 1.
    for (const Term& term : model.terms(row_at(rows.size()))) {
      if (model.column(term.column).is_binary())
        switched = std::max(switched, std::abs(term.value));
    }
    rows.push_back(measured(row.lower, row.upper, switched));
  }
  for (const Column& column : model.columns())
    columns.push_back(measured(column.lower, column.upper, 0));
  for (std::vector<Pair>* all : {&rows, &columns}) {
    for (Pair& both : *all) {
      for (double& price : both) {
        price = std::clamp(sizes.upper / std::max(price, sizes.lower), 1.0, kHighestPrice) *
                (all == &rows ? 1 : kPriceOfBound);
        total += price;
      }
    }
  }
  for (const std::string& name : protect) {
    const Family* const of_rows = families.rows.find(name);
    const Family* const of_columns = families.columns.find(name);
    if (of_rows == nullptr && of_columns == nullptr)
      throw InputError(
          "`protect` names '{}', but the model has no such family; 'svmip audit' lists them",
          excerpt(name));
    for (const auto& [family, all] : {std::pair(of_rows, &rows), {of_columns, &columns}}) {
      if (family == nullptr) continue;
      for (const std::size_t member : family->members) (*all)[member].fill(kInfinity);
    }
  }
}

Prices Prices::only_for(const Family& family) const {
  Prices only = *this;
  std::ranges::fill(only.rows, Pair{kInfinity, kInfinity});
  std::ranges::fill(only.columns, Pair{kInfinity, kInfinity});
  for (const std::size_t row : family.members) only.rows[row] = rows[row];
  return only;
}

void Prices::concentrate(const Model& model, const Model& repaired) {
  constexpr double kLeastShare = 0.1;
  std::vector<double> moves;
  for (const Row& row : model.rows()) {
    const Row& moved = repaired.rows()[moves.size()];
    moves.push_back(moved.lower != row.lower   ? std::abs(moved.lower - row.lower)
                    : moved.upper != row.upper ? moved.upper - row.upper
                                               : 0);
  }
  const double longest = norm_inf(moves);
  for (std::size_t i = 0; i < rows.size() && longest > 0; ++i) {
    for (double& price : rows[i]) price /= std::max(moves[i] / longest, kLeastShare);
  }
}

RowStretch least_stretch(const Model& model, const Prices& prices, const Solver& solver,
                         const SolveOptions& options) {
  const ElasticModel elastic(model, prices);
  const SolveResult result = solve_model(elastic.model(), solver, options);
  RowStretch stretch{.repair = {},
                     .bound = result.bound.value_or(0),
                     .is_impossible = result.status == Status::Infeasible,
                     .pressed = {}};
  for (std::size_t i = 0; i < std::min(model.rows().size(), result.multipliers.size()); ++i) {
    if (result.multipliers[i] != 0) stretch.pressed.push_back(row_at(i));
  }
  if (!has_point(result.status)) return stretch;
  const std::vector<double> point = elastic.own_point(result.point);
  auto [repair, cost] =
      repair_for(model, prices, point, solver.is_trusted() ? kNegligible : kFeasibilityTolerance);
  repair.least = gap_closed(cost, stretch.bound, std::max(options.gap, kSolverTolerance));
  // A cost below the bound has lost a shift in rounding.
  const bool whole = cost >= stretch.bound * (1 - kSolverTolerance) - kSolverTolerance;
  if (whole && !repair.shifts.empty() && find_violations(repair.model, point).empty())
    stretch.repair = std::move(repair);
  return stretch;
}

}  // namespace svmip
