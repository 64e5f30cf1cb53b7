#include "svmip/spatial/strategy.hpp"

#include "svmip/heuristics/annealing.hpp"

namespace svmip {

SearchSetting::SearchSetting(const Problem& problem, Incumbent start, const SpatialOptions& options)
    : options(options),
      space(std::make_shared<RuleSpace>(
          problem, options.saved ? options.saved->axes : principal_axes(problem))),
      cells(options.saved ? CellSpace(*space, options.saved->box, options.saved->seen)
                          : CellSpace(*space, start.objective)),
      net(net_costs(problem)),
      best(space->problem(), std::move(start)) {
  this->options.anneals = options.anneals && suits_annealing(problem);
}

Node SearchSetting::node_on(std::vector<Interval> box) const {
  return {std::move(box),
          {},
          std::vector<double>(space->dimension()),
          std::make_shared<Matrix>(0, space->dimension())};
}

Node SearchSetting::node_of(const Selection& selection) const {
  Node node = node_on(cells.box());
  node.bound = selection.bound;
  for (std::size_t i = 0; i < selection.fixings.size(); ++i) {
    if (selection.fixings[i] == Fixing::Kept) node.limits.push_back({i, {.lower = 1}});
    if (selection.fixings[i] == Fixing::GivenUp) node.limits.push_back({i, {.upper = 1}});
  }
  return node;
}

void SearchSetting::keep_stuck(Node node) {
  const std::scoped_lock lock(stuck_mutex);
  if (stuck) stuck->push_back(std::move(node));
}

}  // namespace svmip
