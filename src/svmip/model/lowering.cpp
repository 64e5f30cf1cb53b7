#include "svmip/model/lowering.hpp"

#include <algorithm>

#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

void add_switched_row(Model& model, Row row, std::span<const Term> terms,
                      const Indicator& indicator, double big_m) {
  const double relief = row.lower > -kInfinity ? big_m : -big_m;
  std::vector<Term> switched(terms.begin(), terms.end());
  switched.push_back({indicator.binary, indicator.trigger == 0 ? relief : -relief});
  if (indicator.trigger != 0) {
    row.lower -= relief;
    row.upper -= relief;
  }
  model.add_row(std::move(row), switched);
}

}  // namespace

void require_binary(const Model& model, const Indicator& indicator) {
  if (model.column(indicator.binary).is_binary()) return;
  throw InputError("row '{}' has an indicator on '{}', which is not binary; declare it binary",
                   model.row(indicator.row).name, model.column(indicator.binary).name);
}

double big_m_from_bounds(const Model& model, const Indicator& indicator) {
  const Row& row = model.row(indicator.row);
  const Interval reach = model.reach(model.terms(indicator.row));
  return std::max({0.0, row.lower > -kInfinity ? row.lower - reach.lower : 0.0,
                   row.upper < kInfinity ? reach.upper - row.upper : 0.0});
}

Model loosened(Model model, double amount) {
  const auto is_whole = [](double value) { return value == std::round(value); };
  const auto move_out = [&](auto& item, bool takes_whole_values, bool keeps_zero) {
    for (const auto& [end, step] :
         {std::pair(&item.lower, -amount), std::pair(&item.upper, amount)}) {
      if (!(takes_whole_values && is_whole(*end)) && !(keeps_zero && *end == 0)) *end += step;
    }
  };
  std::vector<bool> switched(model.columns().size());
  for (const SemiColumn& semi : model.semis()) switched[index(semi.column)] = true;
  for (const OrderedSet& set : model.sets()) {
    for (const Term& member : set.members) switched[index(member.column)] = true;
  }
  for (std::size_t j = 0; j < switched.size(); ++j)
    move_out(model.column(column_at(j)), model.columns()[j].is_integer(), switched[j]);
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const bool whole = model.quadratic(row_at(i)).empty() &&
                       std::ranges::all_of(model.terms(row_at(i)), [&](const Term& term) {
                         return model.column(term.column).is_integer() && is_whole(term.value);
                       });
    move_out(model.row(row_at(i)), whole, false);
  }
  return model;
}

Model continuous_relaxation(const Model& model) {
  Model relaxed = model.without_rows();
  relaxed.clear_sets();
  relaxed.clear_semis();
  for (std::size_t j = 0; j < model.columns().size(); ++j)
    relaxed.column(column_at(j)).domain = Domain::Continuous;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    if (const Indicator* const indicator = model.indicator_of(row_at(i))) {
      const Column& binary = model.column(indicator->binary);
      if (binary.lower != indicator->trigger || binary.upper != indicator->trigger) continue;
    }
    const std::span<const QuadraticTerm> quadratic = model.quadratic(row_at(i));
    relaxed.add_quadratic(relaxed.add_row(model.rows()[i], model.terms(row_at(i))),
                          {quadratic.begin(), quadratic.end()});
  }
  return relaxed;
}

Model lower_indicators(const Model& model, std::span<const double> big_m) {
  Model lowered = model.without_rows();
  std::size_t next = 0;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Row& row = model.rows()[i];
    const std::span<const Term> terms = model.terms(row_at(i));
    const Indicator* indicator = model.indicator_of(row_at(i));
    if (indicator == nullptr) {
      lowered.copy_row(model, row_at(i), row);
      continue;
    }
    require_binary(model, *indicator);
    const double m = big_m[next++];
    if (!std::isfinite(m)) {
      lowered.copy_row(model, row_at(i), row);
    } else if (row.lower > -kInfinity && row.upper < kInfinity) {
      add_switched_row(lowered, {row.name + "_lo", row.lower, kInfinity}, terms, *indicator, m);
      add_switched_row(lowered, {row.name + "_up", -kInfinity, row.upper}, terms, *indicator, m);
    } else {
      add_switched_row(lowered, row, terms, *indicator, m);
    }
  }
  return lowered;
}

}  // namespace svmip
