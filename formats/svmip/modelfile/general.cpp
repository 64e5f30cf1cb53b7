#include "svmip/modelfile/general.hpp"

#include <utility>

#include "svmip/base/error.hpp"
#include "svmip/base/named.hpp"
#include "svmip/base/strings.hpp"
#include "svmip/model/fresh_names.hpp"

namespace svmip {
namespace {

/// CPLEX takes a row as not holding once it is missed by this much.
constexpr double kStrictMargin = 1e-3;

struct Condition {
  std::vector<Term> terms;
  Interval sides;

  [[nodiscard]] bool holds(std::span<const double> point) const {
    double sum = 0;
    for (const Term& term : terms) sum += term.value * point[index(term.column)];
    return sum >= sides.lower - kFeasibilityTolerance && sum <= sides.upper + kFeasibilityTolerance;
  }
};
using Case = std::vector<Condition>;

/// A piece of a function, whose two ends go on for ever.
struct Piece {
  Interval x;

  double slope = 0;
  double intercept = 0;
};

std::vector<Piece> pieces_of(std::span<const double> points) {
  std::vector<Piece> pieces;
  for (std::size_t k = 0; k + 3 < points.size(); k += 2) {
    const Interval x{points[k], points[k + 2]};
    if (x.lower == x.upper) {  // At a jump, Gurobi allows either value and none between.
      pieces.insert(pieces.end(), {{x, 0, points[k + 1]}, {x, 0, points[k + 3]}});
      continue;
    }
    Piece& piece = pieces.emplace_back(Piece{x});
    piece.slope = (points[k + 3] - points[k + 1]) / (points[k + 2] - points[k]);
    piece.intercept = points[k + 1] - piece.slope * points[k];
    if (k == 0) piece.x.lower = -kInfinity;
    if (k + 4 == points.size()) piece.x.upper = kInfinity;
  }
  return pieces;
}

class Restatement {
 public:
  explicit Restatement(ModelFile& file) : file_(file), model_(file.model), fresh_(file.model) {}

  void add(const GeneralConstraint& general) {
    using enum GeneralKind;
    name_ = general.name.empty() ? "general" : general.name;
    require_whole(general);
    const ColumnId result = general.columns.front();
    const std::span<const ColumnId> operands = std::span(general.columns).subspan(1);
    if (general.kind == Max || general.kind == Min) {
      std::vector<Term> terms;
      for (const ColumnId column : operands) terms.push_back({column, 1});
      extreme(result, terms, general.numbers, general.kind == Max ? 1 : -1);
    } else if (general.kind == Abs || general.kind == NormInf) {
      largest_size(result, operands);
    } else if (general.kind == Norm1) {
      sum_of_sizes(result, operands);
    } else if (general.kind == And || general.kind == Or) {
      logic(result, operands, general.kind == And);
    } else if (general.kind == Pwl) {
      curve(operands.front(), result, pieces_of(general.numbers));
    } else {
      curved_cost(result, pieces_of(general.numbers));
    }
  }

  void add(const Converse& converse) {
    const auto [id, binary, trigger] = converse.indicator;
    const Row stated = model_.row(id);
    name_ = stated.name;
    const std::vector<Term> terms(model_.terms(id).begin(), model_.terms(id).end());
    std::vector<Case> cases;
    if (stated.lower > -kInfinity)
      cases.push_back({{terms, {.upper = stated.lower - kStrictMargin}}});
    if (stated.upper < kInfinity)
      cases.push_back({{terms, {.lower = stated.upper + kStrictMargin}}});
    if (!converse.both_ways) spare_row_ = id;
    if (cases.size() == 1) return model_.add_indicator({add_row(cases[0][0]), binary, 1 - trigger});
    std::vector<Term> any = binaries_for(cases);
    any.push_back({binary, trigger == 1 ? 1.0 : -1.0});
    add_row({any, {.lower = static_cast<double>(trigger)}});
  }

 private:
  void require_whole(const GeneralConstraint& general) const {
    const std::size_t numbers = general.numbers.size();
    const bool has_points = numbers >= 4 && numbers % 2 == 0 &&
                            std::ranges::all_of(pieces_of(general.numbers), [](const Piece& each) {
                              return each.x.lower <= each.x.upper;
                            });
    const std::size_t columns = general.columns.size();
    if (general.kind == GeneralKind::PwlObjective ? has_points
        : general.kind == GeneralKind::Pwl        ? has_points && columns == 2
        : general.kind <= GeneralKind::Min        ? columns > 0 && columns + numbers > 1
                                                  : columns > 1 && numbers == 0)
      return;
    throw FileError("{}:{}: '{}' lacks its operands, or two points in the order of x; correct it",
                    file_.path, general.line, excerpt(name_));
  }

  RowId add_row(const Condition& condition) {
    if (!spare_row_)
      return model_.add_row({fresh_(name_), condition.sides.lower, condition.sides.upper},
                            condition.terms);
    model_.row(*spare_row_).lower = condition.sides.lower;
    model_.row(*spare_row_).upper = condition.sides.upper;
    return std::exchange(spare_row_, std::nullopt).value();
  }

  ColumnId add_helper(Column column, std::function<double(std::span<const double>)> value) {
    column.name = fresh_(name_ + column.name);
    return file_.helpers
        .emplace_back(HelperColumn{model_.add_column(std::move(column)), std::move(value)})
        .column;
  }

  /// For each case, a binary that can be 1 only where it holds.
  std::vector<Term> binaries_for(const std::vector<Case>& cases) {
    std::vector<Term> binaries;
    for (const Case& each : cases) {
      const ColumnId binary =
          add_helper({"_case", 0, 1, 0, Domain::Integer}, [each](std::span<const double> point) {
            return std::ranges::all_of(each,
                                       [&](const Condition& part) { return part.holds(point); })
                       ? 1
                       : 0;
          });
      for (const Condition& condition : each) model_.add_indicator({add_row(condition), binary, 1});
      binaries.push_back({binary, 1});
    }
    return binaries;
  }

  void require_one_of(const std::vector<Case>& cases) {
    add_row({binaries_for(cases), {.lower = 1}});
  }

  /// With a sign of 1 the greatest, and with -1 the least.
  void extreme(ColumnId result, const std::vector<Term>& operands,
               std::span<const double> constants, double sign) {
    std::vector<Case> cases;
    const auto reach = [&](const std::vector<Term>& terms, double side) {
      add_row({terms, {.lower = side}});
      cases.push_back({{terms, {.upper = side}}});
    };
    for (const Term& operand : operands)
      reach({{result, sign}, {operand.column, -sign * operand.value}}, 0);
    for (const double constant : constants) {
      if (std::abs(constant) < kInfiniteBound) reach({{result, sign}}, sign * constant);
    }
    require_one_of(cases);
  }

  void largest_size(ColumnId result, std::span<const ColumnId> operands) {
    std::vector<Term> both;
    for (const ColumnId column : operands) both.insert(both.end(), {{column, 1}, {column, -1}});
    extreme(result, both, {}, 1);
  }

  void sum_of_sizes(ColumnId result, std::span<const ColumnId> operands) {
    std::vector<Term> sum{{result, -1}};
    for (const ColumnId column : operands) {
      sum.push_back({add_helper({"_size"},
                                [column](std::span<const double> point) {
                                  return std::abs(point[index(column)]);
                                }),
                     1});
      largest_size(sum.back().column, std::array{column});
    }
    add_row({sum, {0, 0}});
  }

  void logic(ColumnId result, std::span<const ColumnId> operands, bool all) {
    const auto make_binary = [&](ColumnId id) {
      Column& column = model_.column(id);
      column = {column.name, std::max(column.lower, 0.0), std::min(column.upper, 1.0), column.cost,
                Domain::Integer};
    };
    make_binary(result);
    const double sign = all ? 1 : -1;
    std::vector<Term> together{{result, sign}};
    for (const ColumnId column : operands) {
      make_binary(column);
      add_row({{{result, sign}, {column, -sign}}, {.upper = 0}});
      together.push_back({column, -sign});
    }
    add_row({together, {.lower = all ? 1 - static_cast<double>(operands.size()) : 0}});
  }

  void curve(ColumnId x, ColumnId y, const std::vector<Piece>& pieces) {
    std::vector<Case> cases;
    for (const Piece& piece : pieces) {
      Case& each = cases.emplace_back();
      if (piece.x != Interval()) each.push_back({{{x, 1}}, piece.x});
      each.push_back({{{y, 1}, {x, -piece.slope}}, {piece.intercept, piece.intercept}});
    }
    require_one_of(cases);
  }

  /// It takes the place of the column's linear cost. Gurobi's LP files name it in the objective.
  void curved_cost(ColumnId x, std::vector<Piece> pieces) {
    // Gurobi prices the 0 of a semi-continuous column by the first piece within its bounds.
    while (pieces.size() > 1 && pieces[1].x.lower < pieces[1].x.upper &&
           pieces.front().x.upper < model_.stated_bounds(x).lower) {
      pieces.erase(pieces.begin());
      pieces.front().x.lower = -kInfinity;
    }
    const double sign = model_.header().sense == Sense::Minimise ? 1 : -1;
    const auto value = [=](std::span<const double> point) {
      double best = kInfinity;
      for (const Piece& piece : pieces) {
        const double at = point[index(x)];
        if (Condition{{{x, 1}}, piece.x}.holds(point))
          best = std::min(best, sign * (piece.intercept + piece.slope * at));
      }
      return sign * best;
    };
    const auto named =
        std::ranges::find(model_.columns(), "__pwl(" + model_.column(x).name + ")", &Column::name);
    const ColumnId cost =
        named == model_.columns().end()
            ? add_helper({"_new"}, value)
            : file_.helpers
                  .emplace_back(HelperColumn{
                      column_at(static_cast<std::size_t>(named - model_.columns().begin())), value})
                  .column;
    model_.column(cost).name = fresh_(name_ + "_cost");
    model_.column(cost).lower = -kInfinity;
    model_.column(cost).cost = 1;
    model_.column(x).cost = 0;
    curve(x, cost, pieces);
  }

  ModelFile& file_;
  Model& model_;
  FreshNames fresh_;
  std::string name_;
  std::optional<RowId> spare_row_;  // Of the file, with the terms of the next row that is added.
};

}  // namespace

std::optional<GeneralKind> general_kind(std::string_view words) {
  using enum GeneralKind;
  constexpr std::array<Named<GeneralKind>, 8> kNames{{{"max", Max},
                                                      {"min", Min},
                                                      {"abs", Abs},
                                                      {"and", And},
                                                      {"or", Or},
                                                      {"norm 1", Norm1},
                                                      {"norm inf", NormInf},
                                                      {"pwl", Pwl}}};
  const auto* const found = std::ranges::find(kNames, lower_case(words), &Named<GeneralKind>::name);
  return found == kNames.end() ? std::nullopt : std::optional(found->value);
}

void add_general(std::span<const GeneralConstraint> generals, std::span<const Converse> converses,
                 ModelFile& file) {
  if (generals.empty() && converses.empty()) return;
  Restatement restatement(file);
  for (const Converse& converse : converses) restatement.add(converse);
  for (const GeneralConstraint& general : generals) restatement.add(general);
}

}  // namespace svmip
