#include "svmip/hinge/net_costs.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace svmip {

NetCosts net_costs(const Problem& problem) {
  const Loss& loss = problem.loss();
  const Dataset& data = problem.data();
  NetCosts net{problem.costs()};
  if (problem.options().max_outliers) return net;     // Each example then counts.
  std::map<std::vector<double>, std::size_t> payers;  // By point, the example that has its cost.
  for (std::size_t i = 0; i < net.costs.size(); ++i) {
    const SparseRow row = data.x.row(i);
    std::vector<double> point(row.values.begin(), row.values.end());
    point.insert(point.end(), row.features.begin(), row.features.end());
    point.push_back(loss.is_balanced() ? 1 : data.y[i]);
    const auto [entry, is_new] = payers.try_emplace(std::move(point), i);
    if (is_new) continue;
    std::size_t& payer = entry->second;
    if (data.y[payer] == data.y[i]) {
      net.costs[payer] += std::exchange(net.costs[i], 0);
      continue;
    }
    const double shared = std::min(net.costs[payer], net.costs[i]);
    net.constant += loss.cap * shared;
    net.costs[payer] -= shared;
    net.costs[i] -= shared;
    if (net.costs[i] > 0) payer = i;
  }
  return net;
}

}  // namespace svmip
