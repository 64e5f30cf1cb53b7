#include "svmip/spatial/strategies/nodes.hpp"

#include "svmip/heuristics/descent.hpp"
#include "svmip/heuristics/walk.hpp"
#include "svmip/spatial/branching.hpp"

namespace svmip {
namespace {

constexpr std::size_t kMovesWithoutGain = 30'000;

class NodeStrategy final : public Strategy {
 public:
  NodeStrategy(SearchSetting& setting, bool examples, Convergence convergence)
      : Strategy({find_neighbours(*setting.space), examples, examples}, convergence),
        setting_(setting) {}

  [[nodiscard]] std::vector<Part> roots() const override {
    return {{setting_.node_on(setting_.cells.box())}};
  }
  [[nodiscard]] std::unique_ptr<Expander<Part>> expander(const SolveOptions& options,
                                                         unsigned /*thread*/) const override {
    return std::make_unique<NodeExpander>(setting_, nodes, options);
  }

 private:
  SearchSetting& setting_;
};

}  // namespace

std::unique_ptr<Strategy> by_boxes(SearchSetting& setting) {
  return std::make_unique<NodeStrategy>(setting, false, kConvergenceOfCells);
}

std::unique_ptr<Strategy> by_examples(SearchSetting& setting) {
  return std::make_unique<NodeStrategy>(setting, true, kConvergenceOfExamples);
}

NodeExpander::NodeExpander(SearchSetting& setting, const NodeRules& rules,
                           const SolveOptions& options)
    : Expander(setting.best, options),
      setting_(setting),
      rules_(rules),
      mean_cost_(setting.problem().mean_cost()),
      relaxation_(*setting.space, rules.neighbours, setting.net, setting.best.objective()),
      fitter_(make_kink_fitter(setting.space)),
      last_move_(kMovesWithoutGain) {}

/// While an outlier is still affordable, and the bound has moved since the last time.
bool NodeExpander::worth_probing(const Node& node) const {
  const double slack = best().objective() - node.bound;
  return rules_.probes && node.bound < cutoff() &&
         slack > setting_.problem().loss().cap * mean_cost_ &&
         (!node.probes || slack < node.probes->slack - mean_cost_);
}

void NodeExpander::expand(Part part, std::vector<Part>& open) {
  Node& node = std::get<Node>(part.shape);
  count(1);
  relaxation_.solve(node, best().objective(), cutoff(), deadline());
  if (worth_probing(node)) {
    relaxation_.probe(node, best().objective(), deadline());
    relaxation_.solve(node, best().objective(), cutoff(), deadline());
  }
  if (closes(node.bound)) return;
  if (relaxation_.objective() < best().objective() * (1 - kSameObjective / 10))
    descend_from(relaxation_.margins());
  if (closes(node.bound)) return;
  if (auto children = branch(node, rules_, *setting_.space, relaxation_, cutoff())) {
    for (Node& child : *children) open.push_back({std::move(child)});
  } else if (deadline().reached()) {  // Its solve may have been cut short.
    open.push_back(std::move(part));
  } else {
    let_go(node.bound);
    setting_.keep_stuck(std::move(node));
  }
}

void NodeExpander::descend_from(std::span<const double> margins) {
  best().offer(descend(setting_.problem(), *fitter_, margins, deadline()));
}

void NodeExpander::start_annealing(const HalfSpaces& spaces, unsigned thread) {
  annealing_.emplace(spaces, *fitter_, best(), generator_for(options().seed, thread));
}

void NodeExpander::anneal(double moves) {
  if (!annealing_) return;
  for (moves_due_ += moves; moves_due_ >= 1 && moves_ < last_move_ && !deadline().reached();
       --moves_due_) {
    ++moves_;
    if (annealing_->step(deadline())) last_move_ = 2 * moves_ + kMovesWithoutGain;
  }
}

}  // namespace svmip
