#include "svmip/solvers/evidence/alternatives.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "svmip/model/check.hpp"
#include "svmip/solvers/evidence/certificate.hpp"

namespace svmip {

Model with_elastic_rows(const Model& model) {
  Model elastic;
  for (const Column& column : model.columns()) elastic.add_column({"", column.lower, column.upper});
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Row& row = model.rows()[i];
    if (std::isinf(row.lower) && std::isinf(row.upper)) continue;
    std::vector<Term> terms(model.terms(row_at(i)).begin(), model.terms(row_at(i)).end());
    if (std::isfinite(row.lower)) terms.push_back({elastic.add_column({.name = "", .cost = 1}), 1});
    if (std::isfinite(row.upper))
      terms.push_back({elastic.add_column({.name = "", .cost = 1}), -1});
    elastic.add_row({"", row.lower, row.upper}, terms);
  }
  return elastic;
}

bool is_farkas_ray(const Model& model, std::span<const double> point, std::span<const double> ray) {
  Certificate certificate{{point.begin(), point.end()}, {}};
  const double size = 2 * norm_inf(ray);
  if (!(size > 0 && std::isfinite(size))) return false;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Row& row = model.rows()[i];
    if (std::isinf(row.lower) && std::isinf(row.upper)) continue;
    const double value = activity(model, row_at(i), point);
    if (std::isfinite(row.lower)) certificate.point.emplace_back(std::max(0.0, row.lower - value));
    if (std::isfinite(row.upper)) certificate.point.emplace_back(std::max(0.0, value - row.upper));
    certificate.multipliers.push_back(Wide(ray[i]) / -size);
  }
  const Model elastic = with_elastic_rows(model);
  if (checked_bound(elastic, certificate) > kSolverTolerance) return true;
  for (Wide& multiplier : certificate.multipliers) multiplier = -multiplier;
  return checked_bound(elastic, certificate) > kSolverTolerance;
}

Model with_priced_rows(const Model& model, double price) {
  Model priced = with_elastic_rows(model);
  for (std::size_t j = 0; j < priced.columns().size(); ++j)
    priced.column(column_at(j)).cost = j < model.columns().size() ? model.columns()[j].cost : price;
  priced.header().constant = model.header().constant;
  priced.set_quadratic(model.quadratic());
  return priced;
}

Model dual_conditions(const Model& model) {
  Model dual;
  std::vector<std::vector<Term>> prices(model.columns().size());  // A'y - Qx, by column.
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    Column multiplier{"", 0, 0};
    if (std::isfinite(model.rows()[i].upper)) multiplier.lower = -kInfinity;
    if (std::isfinite(model.rows()[i].lower)) multiplier.upper = kInfinity;
    const ColumnId id = dual.add_column(multiplier);
    for (const Term& term : model.terms(row_at(i)))
      prices[index(term.column)].push_back({id, term.value});
  }
  std::map<ColumnId, ColumnId> values;
  const auto value_of = [&](ColumnId column) {
    if (!values.contains(column)) values[column] = dual.add_column({"", -kInfinity});
    return values[column];
  };
  for (const auto& [first, second, value] : model.quadratic()) {
    prices[index(first)].push_back({value_of(second), -value});
    if (first != second) prices[index(second)].push_back({value_of(first), -value});
  }
  for (std::size_t j = 0; j < prices.size(); ++j) {
    const Column& column = model.columns()[j];
    Row row;
    if (std::isinf(column.lower)) row.lower = column.cost;
    if (std::isinf(column.upper)) row.upper = column.cost;
    dual.add_row(row, prices[j]);
  }
  return dual;
}

}  // namespace svmip
