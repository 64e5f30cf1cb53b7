#include "svmip/model/tiny_entries.hpp"

#include <algorithm>

#include "svmip/base/numeric.hpp"

namespace svmip {

Model without_tiny_entries(const Model& model, double rounding) {
  Model result = model.without_rows();
  result.reserve(model.nonzeros());
  std::vector<Term> kept;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    kept.clear();
    std::ranges::copy_if(model.terms(row_at(i)), std::back_inserter(kept),
                         [](const Term& term) { return std::abs(term.value) > kSmallestEntry; });
    result.add_row(model.rows()[i], kept);
  }
  for (const Indicator& indicator : model.indicators()) result.add_indicator(indicator);

  // With these additions the change to Q is diagonally dominant, once its diagonal is scaled to 1.
  std::vector<double> neighbours(model.columns().size());
  std::vector<double> dropped(neighbours.size());
  std::vector<QuadraticTerm> q;
  for (const QuadraticTerm& term : model.quadratic()) {
    const bool tiny = term.first != term.second && std::abs(term.value) <= kSmallestEntry;
    if (!tiny) q.push_back(term);
    if (term.first == term.second) continue;
    for (const ColumnId column : {term.first, term.second}) {
      ++neighbours[index(column)];
      if (tiny) dropped[index(column)] += std::abs(term.value);
    }
  }
  for (QuadraticTerm& term : q) {
    const std::size_t j = index(term.first);
    if (term.first == term.second) term.value += dropped[j] + rounding * neighbours[j] * term.value;
  }
  result.set_quadratic(std::move(q));
  return result;
}

}  // namespace svmip
