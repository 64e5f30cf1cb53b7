#include "svmip/spatial/strategies/nodes.hpp"

namespace svmip {
namespace {

/// This gives annealing about a third of the time.
constexpr double kMovesForAConflict = 0.6;

class SelectionExpander final : public NodeExpander {
 public:
  SelectionExpander(SearchSetting& setting, const NodeRules& rules, const HalfSpaces& spaces,
                    const SolveOptions& options, unsigned thread)
      : NodeExpander(setting, rules, options), bound_(spaces) {
    if (setting.options.anneals) start_annealing(spaces, thread);
  }

  /// A selection with no conflict left goes on as a Node.
  void expand(Part part, std::vector<Part>& open) override {
    if (!std::holds_alternative<Selection>(part.shape))
      return NodeExpander::expand(std::move(part), open);
    auto& selection = std::get<Selection>(part.shape);
    count(1);
    const double before = best().objective();
    // The bound goes no higher than it is asked to, and a closer one is seldom harder to prove.
    const double goal = proving_bound(before, options().gap / 100);
    let_go(goal);  // Keeping an example lets go of the rules above it.
    const std::optional<std::size_t> example = bound_.solve(selection, goal, deadline());
    anneal(kMovesForAConflict * static_cast<double>(selection.conflicts.size()));
    if (closes(selection.bound)) return;
    if (bound_.objective() < cutoff()) descend_from(bound_.margins());
    if (example) {
      for (const Fixing fixing : {Fixing::Kept, Fixing::GivenUp}) {
        selection.fixings[*example] = fixing;
        open.push_back(part);
      }
    } else if (best().objective() < before) {
      open.push_back(std::move(part));
    } else {
      open.push_back({setting().node_of(selection)});
    }
  }

 private:
  ConflictBound bound_;
};

class ConflictStrategy final : public Strategy {
 public:
  explicit ConflictStrategy(SearchSetting& setting)
      : Strategy({.neighbours = find_neighbours(*setting.space), .probes = true},
                 kConvergenceOfExamples),
        setting_(setting),
        half_spaces_(*setting.space) {}

  [[nodiscard]] std::vector<Part> roots() const override {
    return {{Selection{std::vector(setting_.problem().size(), Fixing::Free)}}};
  }
  [[nodiscard]] std::unique_ptr<Expander<Part>> expander(const SolveOptions& options,
                                                         unsigned thread) const override {
    return std::make_unique<SelectionExpander>(setting_, nodes, half_spaces_, options, thread);
  }

 private:
  SearchSetting& setting_;
  HalfSpaces half_spaces_;
};

}  // namespace

std::unique_ptr<Strategy> by_conflicts(SearchSetting& setting) {
  return std::make_unique<ConflictStrategy>(setting);
}

}  // namespace svmip
