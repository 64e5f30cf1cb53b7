#pragma once

#include "svmip/heuristics/annealing.hpp"
#include "svmip/spatial/strategy.hpp"

namespace svmip {

/// Expands Nodes. The strategies with other parts derive from it.
class NodeExpander : public Expander<Part> {
 public:
  NodeExpander(SearchSetting& setting, const NodeRules& rules, const SolveOptions& options);

  void expand(Part part, std::vector<Part>& open) override;

 protected:
  [[nodiscard]] SearchSetting& setting() const { return setting_; }
  /// The interval of every margin on a node.
  const std::vector<Interval>& margins_on(const Node& node) {
    return relaxation_.confine(node, best().objective());
  }
  void descend_from(std::span<const double> margins);
  void start_annealing(const HalfSpaces& spaces, unsigned thread);
  /// Makes that many moves, if annealing was started, until it has long found nothing.
  void anneal(double moves);

 private:
  [[nodiscard]] bool worth_probing(const Node& node) const;

  SearchSetting& setting_;
  const NodeRules& rules_;
  double mean_cost_;
  Relaxation relaxation_;
  std::unique_ptr<HingeFitter> fitter_;
  std::optional<Annealing> annealing_;
  double moves_due_ = 0;
  std::size_t moves_ = 0;
  std::size_t last_move_;  // After which annealing ends, unless it finds a better rule.
};

}  // namespace svmip
