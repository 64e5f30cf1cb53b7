#include "svmip/train/used_features.hpp"

#include <algorithm>
#include <set>

namespace svmip {

UsedFeatures::UsedFeatures(Dataset& data, const Options& problem, Constraints& constraints)
    : features_(data.features()) {
  // An edit may give any weight a use.
  if (features_ <= data.x.nonzeros() || problem.kernel != KernelType::Linear || problem.edit ||
      !constraints.column_of.empty())
    return;
  std::set<std::size_t> used{0};
  for (std::size_t i = 0; i < data.size(); ++i)
    used.insert(data.x.row(i).features.begin(), data.x.row(i).features.end());
  for (const auto& [feature, sign] : constraints.signs) used.insert(feature);
  kept_.assign(used.begin(), used.end());
  const auto place = [&](std::size_t feature) {
    return static_cast<std::size_t>(std::ranges::lower_bound(kept_, feature) - kept_.begin());
  };
  SparseMatrix narrow(kept_.size());
  for (std::size_t i = 0; i < data.size(); ++i) {
    const SparseRow row = data.x.row(i);
    for (std::size_t k = 0; k < row.size(); ++k) narrow.push(place(row.features[k]), row.values[k]);
    narrow.end_row();
  }
  data.x = std::move(narrow);
  for (auto& [feature, sign] : constraints.signs) feature = place(feature);
}

void UsedFeatures::widen(std::vector<double>& weights) const {
  if (kept_.empty()) return;
  std::vector<double> wide(features_);
  for (std::size_t k = 0; k < kept_.size(); ++k) wide[kept_[k]] = weights[k];
  weights = std::move(wide);
}

}  // namespace svmip
