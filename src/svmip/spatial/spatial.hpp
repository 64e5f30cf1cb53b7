// spatial/ proves a rule optimal under a capped loss without a model, by branch and bound over
// (w, b). docs/search.md explains it.
#pragma once

#include "svmip/problem/region.hpp"
#include "svmip/solvers/solver.hpp"
#include "svmip/spatial/vertex/instruction_set.hpp"

namespace svmip {

class RuleSpace;

inline constexpr std::size_t kDefaultSearchMemory = 2'000'000'000;

enum class Strategy {
  Boxes,      ///< Halve boxes, and bound each by the examples' envelopes.
  Vertices,   ///< Halve cells, and bound each at its vertices: for few features and many outliers.
  Examples,   ///< Decide one example at a time, and probe the margins: for few outliers.
  Conflicts,  ///< Decide one example at a time, and bound by conflicts: for few misses of a 0-1
              ///< loss.
};

/// Whether the search takes the problem, with any fixed M left out.
bool suits_spatial_search(const Problem& problem);

/// The one that was measured to be fastest on problems of this shape, given a rule's objective.
Strategy choose_strategy(const RuleSpace& space, double incumbent);

struct SpatialOptions {
  /// Bytes for open nodes. Beyond that the search goes depth-first.
  std::size_t memory = kDefaultSearchMemory;
  bool wants_region = false;
  /// By default, choose_strategy decides. Vertices takes up to 15 independent features.
  std::optional<Strategy> strategy{};
  InstructionSet instructions = widest_instruction_set();
  bool anneals = true;  ///< Where that suits the problem.
};

struct SpatialResult {
  Incumbent best;
  double bound = 0;
  std::size_t nodes = 0;
  /// If asked for: what the search had not ruled out when it stopped, and the best rule.
  std::optional<Region> region;
  Stopped stopped = Stopped::Proved;  ///< Proved if no open part was left, even with a gap.
};

/// Branch and bound over (w, b), for a problem that suits it and has no fixed M. Only rules that
/// beat the objective of `start` are sought. The bound is true whenever the search stops.
SpatialResult spatial_search(const Problem& problem, Incumbent start, const SolveOptions& options,
                             const SpatialOptions& spatial = {});
SpatialResult spatial_search(std::shared_ptr<const RuleSpace> space, Incumbent start,
                             const SolveOptions& options, const SpatialOptions& spatial = {});

}  // namespace svmip
