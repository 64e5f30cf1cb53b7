#include "svmip/recognise/normal_form.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace svmip {
namespace {

class Normaliser {
 public:
  Normaliser(const Model& model, NormalForm& form)
      : model_(model),
        form_(form),
        definition_of_(model.columns().size()),
        rows_(model.columns().size()),
        equations_(model.columns().size()),
        kept_(model.columns().size()),
        sums_(model.columns().size()) {}

  void run() {
    std::vector<bool> used(model_.rows().size());
    for (const QuadraticTerm& term : model_.quadratic())
      kept_[index(term.first)] = kept_[index(term.second)] = true;
    for (std::size_t i = 0; i < model_.rows().size(); ++i) {
      used[i] = take_as_bound(row_at(i));
      for (const Term& term : used[i] ? std::span<const Term>() : model_.terms(row_at(i))) {
        ++rows_[index(term.column)];
        equations_[index(term.column)] += is_equation(row_at(i)) ? 1 : 0;
      }
    }
    for (std::size_t j = 0; j < form_.columns.size(); ++j) {
      const Column& column = form_.columns[j];
      if (column.lower == column.upper && !kept_[j] && !column.is_integer())
        define({column_at(j), column.lower});
    }

    for (const bool weights : {true, false}) {
      for (std::size_t i = 0; i < used.size(); ++i) {
        if (!used[i] && is_equation(row_at(i)) && splits_a_weight(row_at(i)) == weights)
          used[i] = define_by(row_at(i), weights);
      }
    }
    for (std::size_t i = 0; i < used.size(); ++i) {
      const Row& row = model_.rows()[i];
      if (!used[i])
        add_lines(model_.terms(row_at(i)), {row.lower, row.upper}, model_.indicator_of(row_at(i)),
                  false);
    }
    for (const Definition& each : form_.definitions) {
      const Column column = form_[each.column];
      add_lines(std::array{Term{each.column, 1}}, {column.lower, column.upper}, nullptr, true);
      form_.constant += column.cost * each.constant;
      for (const Term& term : each.terms)
        form_.columns[index(term.column)].cost += column.cost * term.value;
      form_.columns[index(each.column)] = {column.name, 0, 0};
    }
  }

 private:
  [[nodiscard]] bool is_equation(RowId id) const {
    return model_.row(id).lower == model_.row(id).upper && model_.is_plain(id);
  }

  bool take_as_bound(RowId id) {
    const std::span<const Term> terms = model_.terms(id);
    if (terms.size() != 1 || !model_.is_plain(id) || form_[terms[0].column].is_integer())
      return false;
    Column& column = form_.columns[index(terms[0].column)];
    const Row& row = model_.row(id);
    const auto [lower, upper] =
        std::minmax({row.lower / terms[0].value, row.upper / terms[0].value});
    if (row.lower > row.upper || lower > column.upper || upper < column.lower) return false;
    column.lower = std::max(column.lower, lower + 0.0);
    column.upper = std::min(column.upper, upper + 0.0);
    return true;
  }

  /// Whether all but one of its columns have a cost. The scores' equations may use that one too.
  [[nodiscard]] bool splits_a_weight(RowId id) const {
    return std::ranges::count_if(model_.terms(id), [&](const Term& term) {
             return model_.column(term.column).cost == 0 || model_.column(term.column).is_integer();
           }) == 1;
  }

  void define(Definition definition) {
    for (const Term& term : definition.terms) kept_[index(term.column)] = true;
    definition_of_[index(definition.column)] = form_.definitions.size();
    form_.definitions.push_back(std::move(definition));
  }

  /// A score, a weight or the objective is the column with the widest bounds, and then the fewest
  /// rows. A count sums binaries, and a complement is one binary less another.
  bool define_by(RowId id, bool may_be_shared) {
    Interval sides{model_.row(id).lower, model_.row(id).upper};
    const std::vector<Term> terms = substitute(model_.terms(id), sides);
    const double side = sides.lower;
    const auto others = std::ranges::count_if(
        terms, [&](const Term& term) { return !model_.column(term.column).is_binary(); });
    const Term* chosen = nullptr;
    std::pair best{-1, 0.0};
    for (const Term& term : terms) {
      const Column& column = model_.column(term.column);

      if (kept_[index(term.column)] || (!may_be_shared && equations_[index(term.column)] > 1))
        continue;
      const bool fits =
          column.is_binary() ? others == 0 && terms.size() == 2 &&
                                   terms[0].value == terms[1].value && term.value == side
          : column.is_integer() ? others == 1 && stays_whole(terms, side, term.value)
                                : others == 1 || column.cost == 0 || std::isinf(column.lower);
      const std::pair rank{(column.lower < 0 ? 1 : 0) + (std::isinf(column.lower) ? 1 : 0),
                           -static_cast<double>(rows_[index(term.column)])};
      if (fits && rank > best) std::tie(chosen, best) = std::pair(&term, rank);
    }
    if (chosen == nullptr) return false;
    Definition definition{chosen->column, side / chosen->value};
    for (const Term& term : terms) {
      if (&term != chosen) definition.terms.push_back({term.column, -term.value / chosen->value});
    }
    define(std::move(definition));
    return true;
  }

  static bool stays_whole(std::span<const Term> terms, double side, double unit) {
    return std::abs(std::remainder(side / unit, 1)) <= kLongSumRounding &&
           std::ranges::all_of(
               terms, [&](const Term& term) { return std::abs(term.value) == std::abs(unit); });
  }

  /// Returns the terms without defined columns, and moves their constants to the sides.
  std::vector<Term> substitute(std::span<const Term> terms, Interval& sides) {
    std::vector<Term> result;
    const auto add = [&](ColumnId column, double value) {
      result.push_back({column, 0});
      sums_[index(column)] += value;
    };
    for (const Term& term : terms) {
      const std::optional<std::size_t> place = definition_of_[index(term.column)];
      if (!place) {
        add(term.column, term.value);
        continue;
      }
      const Definition& definition = form_.definitions[*place];
      sides = {sides.lower - term.value * definition.constant,
               sides.upper - term.value * definition.constant};
      for (const Term& part : definition.terms) add(part.column, term.value * part.value);
    }
    for (Term& term : result) term.value = std::exchange(sums_[index(term.column)], 0);
    std::erase_if(result, [](const Term& term) { return term.value == 0; });
    return result;
  }

  void add_lines(std::span<const Term> given, Interval sides, const Indicator* indicator,
                 bool is_bound) {
    const std::vector<Term> terms = substitute(given, sides);
    const Interval reach = model_.reach(terms);
    for (const double sign : {1.0, -1.0}) {
      if (sign > 0 ? reach.lower >= sides.lower : reach.upper <= sides.upper) continue;
      Line& line = form_.lines.emplace_back(
          Line{terms, sign > 0 ? sides.lower : -sides.upper, {}, is_bound});
      for (Term& term : line.terms) term.value *= sign;
      if (indicator == nullptr) {
        find_switch(line);
      } else if (const auto place = definition_of_[index(indicator->binary)]) {
        line.switched = {form_.definitions[*place].terms.front().column, 1 - indicator->trigger};
      } else {
        line.switched = {indicator->binary, indicator->trigger};
      }
    }
  }

  void find_switch(Line& line) const {
    const auto is_binary = [&](const Term& term) { return model_.column(term.column).is_binary(); };
    if (line.terms.size() < 2 || std::ranges::count_if(line.terms, is_binary) != 1) return;
    const auto binary = std::ranges::find_if(line.terms, is_binary);
    line.switched = {binary->column, binary->value > 0 ? 0 : 1, std::abs(binary->value)};
    if (binary->value < 0) line.side -= binary->value;
    // A side of 0 that is written as M less M, in rounded numbers, is still 0.
    if (std::abs(line.side) <= kLastDigits * std::abs(binary->value)) line.side = 0;
    line.terms.erase(binary);
  }

  const Model& model_;
  NormalForm& form_;
  std::vector<std::optional<std::size_t>> definition_of_;
  std::vector<std::size_t> rows_;       // That each column is in,
  std::vector<std::size_t> equations_;  // and the equations among those.
  std::vector<bool> kept_;
  std::vector<double> sums_;
};

}  // namespace

NormalForm::NormalForm(const Model& model)
    : columns(model.columns()), constant(model.header().constant) {
  Normaliser(model, *this).run();
}

}  // namespace svmip
