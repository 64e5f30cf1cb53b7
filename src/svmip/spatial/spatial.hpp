// spatial/ proves a rule optimal under a capped loss without a model, by branch and bound over
// (w, b). docs/search.md explains it.
#pragma once

#include "svmip/problem/region.hpp"
#include "svmip/spatial/strategy.hpp"

namespace svmip {

bool suits_spatial_search(const Problem& problem);
/// Whether that search would split cells, given the objective of a good rule.
bool splits_cells(const Problem& problem, double objective);

/// The search of a problem that suits it. Only rules that beat the objective of
/// `start` are sought. Its parts are valid in any search with the same problem, start and strategy.
class SpatialSearch {
 public:
  SpatialSearch(const Problem& problem, Incumbent start, const SpatialOptions& options = {});

  [[nodiscard]] const Strategy& strategy() const { return *strategy_; }
  [[nodiscard]] Frontier<Part> roots() const { return Frontier(strategy_->roots()); }
  /// Takes a rule that was found elsewhere.
  void offer(const Incumbent& found) { setting_.best.offer(found); }

  /// Searches the frontier's parts, and leaves in it those that are still open.
  SearchResult run(Frontier<Part>& frontier, const SolveOptions& options);
  /// From the roots.
  SearchResult run(const SolveOptions& options);
  /// The same, with a region around the best rule and all that was not ruled out.
  std::pair<SearchResult, Region> enclose(const SolveOptions& options);

 private:
  SearchSetting setting_;
  std::unique_ptr<Strategy> strategy_;
};

inline SearchResult spatial_search(const Problem& problem, Incumbent start,
                                   const SolveOptions& options,
                                   const SpatialOptions& spatial = {}) {
  return SpatialSearch(problem, std::move(start), spatial).run(options);
}

}  // namespace svmip
