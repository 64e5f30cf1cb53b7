// gram/ proves a rule optimal under the L2 regulariser and any kernel. It decides one example at a
// time, and needs only their products. docs/search.md explains it.
#pragma once

#include "svmip/problem/region.hpp"
#include "svmip/spatial/gram/gram_dual.hpp"
#include "svmip/tree/forecast.hpp"
#include "svmip/tree/tree.hpp"

namespace svmip {

/// A fixed M is left out, so under one the search gives a bound, and perhaps no rule that obeys it.
bool suits_gram_search(const Problem& problem);
/// Whether it is expected to beat the spatial search, given the objective of a good rule.
bool prefers_gram_search(const Problem& problem, double objective);

/// The rules whose margins lie in some intervals.
struct GramNode {
  std::vector<Interval> margins;  ///< One for each example, and then the intercept.
  Multipliers multipliers{};
  double least = 0;

  [[nodiscard]] double bound() const { return least; }
  [[nodiscard]] std::size_t bytes() const {
    return margins.capacity() * sizeof(Interval) + multipliers.capacity() * sizeof(float);
  }
  [[nodiscard]] static bool is_quick() { return false; }
  [[nodiscard]] static bool waits_for(const GramNode& /*other*/) { return false; }
};

/// Only rules that beat the objective of `start` are sought.
class GramSearch {
 public:
  GramSearch(const Problem& problem, const Incumbent& start,
             std::size_t memory = kDefaultSearchMemory);

  [[nodiscard]] Frontier<GramNode> roots() const;
  /// Searches the frontier's parts, and leaves in it those that are still open.
  SearchResult run(Frontier<GramNode>& frontier, const SolveOptions& options);
  /// From the roots.
  SearchResult run(const SolveOptions& options);
  /// The same, with the margins of the best rule and of all that was not ruled out.
  std::pair<SearchResult, Region> enclose(const SolveOptions& options);

 private:
  class Worker;

  GramProblem gram_;
  SharedBest best_;
  std::size_t memory_;
};

}  // namespace svmip
