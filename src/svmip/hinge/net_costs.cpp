#include "svmip/hinge/net_costs.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace svmip {

NetCosts net_costs(const RuleSpace& space) {
  const Loss& loss = space.problem().loss();
  NetCosts net{space.problem().costs()};
  if (space.problem().options().max_outliers) return net;  // Each example then counts.
  std::map<std::vector<double>, std::size_t> payers;  // By point, the example that has its cost.
  for (std::size_t i = 0; i < net.costs.size(); ++i) {
    const std::span<const double> row = space.margins().row(i);
    const double label = row[space.rank()];
    std::vector<double> point(row.size());
    add_scaled(point, loss.is_balanced() ? label : 1, row);
    const auto [entry, is_new] = payers.try_emplace(std::move(point), i);
    if (is_new) continue;
    std::size_t& payer = entry->second;
    if (space.margins()(payer, space.rank()) == label) {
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
