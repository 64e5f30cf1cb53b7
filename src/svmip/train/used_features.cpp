#include "svmip/train/used_features.hpp"

#include <algorithm>

namespace svmip {

UsedFeatures::UsedFeatures(Dataset& data, const Options& problem, Constraints& constraints)
    : features_(data.features()) {
  // An edit may give any weight a use.
  if (features_ <= data.x.nonzeros() || problem.kernel != KernelType::Linear || problem.edit ||
      !constraints.column_of.empty() || !constraints.required.empty() ||
      !constraints.groups.empty())
    return;
  std::vector<std::size_t> used{0};
  for (const SparseRow& row : data.x.all_rows())
    used.insert(used.end(), row.features.begin(), row.features.end());
  for (const auto& [feature, sign] : constraints.signs) used.push_back(feature);
  std::ranges::sort(used);
  for (const std::size_t feature : used) place_of(feature);
  SparseMatrix narrow(kept_.size());
  for (const SparseRow& row : data.x.all_rows()) narrow.append_row(narrowed(row).row(0));
  data.x = std::move(narrow);
  for (auto& [feature, sign] : constraints.signs) feature = place_of(feature);
}

std::size_t UsedFeatures::place_of(std::size_t feature) {
  const auto [entry, is_new] = places_.try_emplace(feature, kept_.size());
  if (is_new) kept_.push_back(static_cast<std::uint32_t>(feature));
  return entry->second;
}

SparseMatrix UsedFeatures::narrowed(SparseRow x) {
  std::vector<std::pair<std::size_t, double>> entries(x.size());
  for (std::size_t k = 0; k < x.size(); ++k)
    entries[k] = {kept_.empty() ? x.features[k] : place_of(x.features[k]), x.values[k]};
  std::ranges::sort(entries);
  SparseMatrix row;
  row.reserve(x.size());
  for (const auto& [place, value] : entries) row.push(place, value);
  row.end_row();
  return row;
}

std::vector<double> UsedFeatures::narrowed(const DecisionRule& rule) const {
  if (kept_.empty()) return rule.all_weights(features_);
  std::vector<double> weights(kept_.size());
  for (std::size_t k = 0; k < kept_.size(); ++k) weights[k] = rule.weight_of(kept_[k]);
  return weights;
}

DecisionRule UsedFeatures::widened(DecisionRule rule) const {
  if (kept_.empty()) return rule;
  std::vector<std::pair<std::uint32_t, double>> entries;
  for (std::size_t k = 0; k < rule.weights.size(); ++k) {
    if (k == 0 || rule.weights[k] != 0) entries.emplace_back(kept_[k], rule.weights[k]);
  }
  std::ranges::sort(entries);
  rule.weights.clear();
  for (const auto& [feature, weight] : entries) {
    rule.features.push_back(feature);
    rule.weights.push_back(weight);
  }
  return rule;
}

}  // namespace svmip
