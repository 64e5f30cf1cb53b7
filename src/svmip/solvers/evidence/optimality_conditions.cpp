#include "svmip/solvers/evidence/optimality_conditions.hpp"

#include <algorithm>

#include "svmip/solvers/evidence/lemke.hpp"

namespace svmip {

OptimalityConditions::OptimalityConditions(const Model& model) : model_(model) {
  std::vector<bool> interacts(model.columns().size());
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Row& row = model.rows()[i];
    if (std::isfinite(row.lower)) sides_.push_back({row_at(i), {}, 1, row.lower});
    if (std::isfinite(row.upper)) sides_.push_back({row_at(i), {}, -1, row.upper});
    if (std::isinf(row.lower) && std::isinf(row.upper)) continue;
    for (const Term& term : model.terms(row_at(i))) interacts[index(term.column)] = true;
  }
  for (const QuadraticTerm& term : model.quadratic())
    interacts[index(term.first)] = interacts[index(term.second)] = true;
  for (std::size_t j = 0; j < interacts.size(); ++j) place_column(j, interacts[j]);
  first_part_.push_back(parts_.size());
}

void OptimalityConditions::place_column(std::size_t j, bool interacts) {
  const Column& column = model_.columns()[j];
  first_part_.push_back(parts_.size());
  const double nearest = std::max(column.lower, std::min(0.0, column.upper));
  const double cheapest = column.cost == 0  ? nearest
                          : column.cost > 0 ? column.lower
                                            : column.upper;
  if (!interacts && std::isfinite(cheapest)) return origin_.push_back(cheapest);
  // Starting from the value nearest 0 spends no digits on a distant bound.
  origin_.push_back(nearest);
  for (const auto& [sign, end] : {std::pair(1.0, column.upper), std::pair(-1.0, column.lower)}) {
    if (end == nearest) continue;
    parts_.push_back({j, sign});
    if (std::isfinite(end)) sides_.push_back({std::nullopt, {column_at(j), 1}, -sign, end});
  }
}

std::optional<Certificate> OptimalityConditions::solve(const Deadline& deadline) const {
  Complementarity system(size());
  const auto for_parts_of = [&](ColumnId column, const auto& visit) {
    for (std::size_t k = first_part_[index(column)]; k < first_part_[index(column) + 1]; ++k)
      visit(k, parts_[k].sign);
  };
  for (std::size_t k = 0; k < parts_.size(); ++k)
    system.q(k) = parts_[k].sign * model_.columns()[parts_[k].column].cost;
  const auto add_curvature = [&](ColumnId one, ColumnId other, double value) {
    for_parts_of(one, [&](std::size_t k, double sign) {
      system.q(k) += Wide(sign * value) * origin_[index(other)];
      for_parts_of(other, [&](std::size_t l, double by) { system.m(k, l) = sign * by * value; });
    });
  };
  for (const auto& [first, second, value] : model_.quadratic()) {
    add_curvature(first, second, value);
    if (first != second) add_curvature(second, first, value);
  }
  for (std::size_t s = 0; s < sides_.size(); ++s) {
    const Side& side = sides_[s];
    const std::size_t at = parts_.size() + s;
    system.q(at) = -side.sign * side.limit;
    for (const Term& term : side.row ? model_.terms(*side.row) : std::span(&side.alone, 1)) {
      system.q(at) += Wide(side.sign * term.value) * origin_[index(term.column)];
      for_parts_of(term.column, [&](std::size_t k, double sign) {
        system.m(at, k) = side.sign * sign * term.value;
        system.m(k, at) = -system.m(at, k);
      });
    }
  }

  const std::optional<std::vector<Wide>> z = std::move(system).solve(deadline);
  if (!z) return std::nullopt;
  Certificate found{{origin_.begin(), origin_.end()}, std::vector<Wide>(model_.rows().size())};
  for (std::size_t k = 0; k < parts_.size(); ++k)
    found.point[parts_[k].column] += (*z)[k] * parts_[k].sign;
  for (std::size_t s = 0; s < sides_.size(); ++s) {
    if (const std::optional<RowId> row = sides_[s].row)
      found.multipliers[index(*row)] += (*z)[parts_.size() + s] * sides_[s].sign;
  }
  return found;
}

}  // namespace svmip
