#include "svmip/model/usage.hpp"

namespace svmip {

std::vector<bool> columns_in_squares_or_sets(const Model& model) {
  std::vector<bool> used(model.columns().size());
  const auto mark = [&](std::span<const QuadraticTerm> terms) {
    for (const QuadraticTerm& term : terms)
      used[index(term.first)] = used[index(term.second)] = true;
  };
  mark(model.quadratic());
  for (const QuadraticRow& part : model.quadratic_rows()) mark(part.terms);
  for (const OrderedSet& set : model.sets()) {
    for (const Term& member : set.members) used[index(member.column)] = true;
  }
  return used;
}

std::vector<bool> columns_in_use(const Model& model) {
  std::vector<bool> used = columns_in_squares_or_sets(model);
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    for (const Term& term : model.terms(row_at(i))) used[index(term.column)] = true;
  }
  for (const Indicator& indicator : model.indicators()) used[index(indicator.binary)] = true;
  return used;
}

}  // namespace svmip
