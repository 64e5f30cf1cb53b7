// A Strategy is one way to split and bound the space of rules. Each has a file in strategies/.
#pragma once

#include "svmip/base/instruction_set.hpp"
#include "svmip/spatial/part.hpp"
#include "svmip/spatial/vertex/cell_space.hpp"
#include "svmip/tree/search.hpp"

namespace svmip {

struct SearchSetting;

/// How Nodes are treated. Every strategy ends in them.
struct NodeRules {
  Neighbours neighbours;
  bool probes = false;
  bool splits_examples = false;  ///< Otherwise it halves boxes, where that can settle them.
};

/// The threads of one search share it.
class Strategy {
 public:
  Strategy(NodeRules nodes, Convergence convergence, DiveLengths pace = {8, 512})
      : nodes(std::move(nodes)), convergence(convergence), pace(pace) {}
  Strategy(const Strategy&) = delete;
  Strategy& operator=(const Strategy&) = delete;
  virtual ~Strategy() = default;

  /// Parts that together hold every rule that is better than the first.
  [[nodiscard]] virtual std::vector<Part> roots() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Expander<Part>> expander(const SolveOptions& options,
                                                                 unsigned thread) const = 0;
  /// A forecast that does not rest on the bound's trend, if there is one.
  [[nodiscard]] virtual std::optional<double> seconds_left(std::size_t /*nodes*/,
                                                           double /*seconds*/) const {
    return std::nullopt;
  }

  const NodeRules nodes;
  const Convergence convergence;
  const DiveLengths pace;
};

using MakeStrategy = std::unique_ptr<Strategy> (*)(SearchSetting&);

/// Halves boxes, and bounds each by the examples' envelopes.
std::unique_ptr<Strategy> by_boxes(SearchSetting& setting);
/// Decides one example at a time, and probes the margins: for few outliers.
std::unique_ptr<Strategy> by_examples(SearchSetting& setting);
/// Halves cells, and bounds each at its vertices: for many outliers, and up to 15 features.
std::unique_ptr<Strategy> by_vertices(SearchSetting& setting);
/// Decides one example at a time, and bounds by conflicts: for few misses of a 0-1 loss.
std::unique_ptr<Strategy> by_conflicts(SearchSetting& setting);

inline constexpr std::array kStrategies{by_boxes, by_examples, by_vertices, by_conflicts};

/// What the parts of a spatial search are stated in.
struct SavedSpace {
  SearchKind kind = SearchKind::Spatial;
  std::uint8_t strategy = 0;  ///< Its place in kStrategies.
  Axes axes{};
  std::vector<Interval> box{};
  std::vector<std::size_t> seen{};

  static void transfer(auto& archive, auto& self) {
    archive(self.kind, self.strategy, self.axes, self.box, self.seen);
  }
};

struct SpatialOptions {
  std::size_t memory = kDefaultSearchMemory;  ///< Bytes for open parts.
  MakeStrategy strategy = nullptr;  ///< By default, the fastest on problems of this shape.
  InstructionSet instructions = widest_instruction_set();
  bool anneals = true;                ///< Where that suits the problem.
  std::optional<SavedSpace> saved{};  ///< Of an earlier search, to go on with its parts.
};

/// What the threads of one search share, whatever its strategy.
struct SearchSetting {
  SearchSetting(const Problem& problem, Incumbent start, const SpatialOptions& options);

  [[nodiscard]] const Problem& problem() const { return space->problem(); }
  [[nodiscard]] Node node_on(std::vector<Interval> box) const;
  /// The same rules as a Node on the root box.
  [[nodiscard]] Node node_of(const Selection& selection) const;
  /// Keeps for a region a Node that is neither closed nor divisible.
  void keep_stuck(Node node);

  SpatialOptions options;
  std::shared_ptr<const RuleSpace> space;
  CellSpace cells;
  NetCosts net;
  SharedBest best;
  std::optional<std::vector<Node>> stuck;  ///< Kept only if this is set.
  std::mutex stuck_mutex;
};

}  // namespace svmip
