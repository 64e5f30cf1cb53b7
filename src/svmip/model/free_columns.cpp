#include "svmip/model/free_columns.hpp"

#include <algorithm>

namespace svmip {

SplitModel::SplitModel(const Model& model) : model_(model.without_rows()) {
  std::vector<ColumnId> twins(model.columns().size());
  for (std::size_t j = 0; j < twins.size(); ++j) {
    const Column& column = model.columns()[j];
    if (!is_free(column)) continue;
    model_.column(column_at(j)).lower = 0;
    twins[j] = model_.add_column({.name = column.name + "_minus", .cost = -column.cost});
    free_.push_back(j);
  }
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    std::vector<Term> terms(model.terms(row_at(i)).begin(), model.terms(row_at(i)).end());
    for (const Term& term : model.terms(row_at(i))) {
      if (is_free(model.column(term.column)))
        terms.push_back({twins[index(term.column)], -term.value});
    }
    model_.add_row(model.rows()[i], terms);
  }
  for (const Indicator& indicator : model.indicators()) model_.add_indicator(indicator);
}

std::vector<double> SplitModel::split(std::span<const double> point) const {
  std::vector<double> parts(point.begin(), point.end());
  for (std::size_t k = 0; k < free_.size() && !point.empty(); ++k) {
    parts.push_back(std::max(-point[free_[k]], 0.0));
    parts[free_[k]] += parts.back();
  }
  return parts;
}

std::vector<double> SplitModel::merge(std::span<const double> point) const {
  if (point.empty()) return {};
  const std::size_t columns = model_.columns().size() - free_.size();
  std::vector<double> merged(point.data(), point.data() + columns);
  for (std::size_t k = 0; k < free_.size(); ++k) merged[free_[k]] -= point[columns + k];
  return merged;
}

}  // namespace svmip
