// spatial/ proves a rule optimal under a capped loss without a model, by branch and bound over
// (w, b). docs/search.md explains it.
#pragma once

#include "svmip/problem/region.hpp"
#include "svmip/spatial/strategy.hpp"

namespace svmip {

bool suits_spatial_search(const Problem& problem);
/// Whether that search would split cells, given the objective of a good rule.
bool splits_cells(const Problem& problem, double objective);

/// The search of a problem that suits it. Only rules that beat the objective of `start` are sought.
class SpatialSearch final : public TreeSearch<Part> {
 public:
  SpatialSearch(const Problem& problem, Incumbent start, const SpatialOptions& options = {});

  [[nodiscard]] SharedBest& best() override { return setting_.best; }
  [[nodiscard]] Convergence convergence() const override { return strategy_->convergence; }
  [[nodiscard]] std::string coordinates() const override;
  /// Runs it, and gives a region around the best rule and all that was not ruled out.
  std::pair<SearchResult, Region> enclose(const SolveOptions& options);

 private:
  TreeOptions<Part> tree_for(const SolveOptions& options) override;

  SearchSetting setting_;
  MakeStrategy make_strategy_;
  std::unique_ptr<Strategy> strategy_;
};

inline SearchResult spatial_search(const Problem& problem, Incumbent start,
                                   const SolveOptions& options,
                                   const SpatialOptions& spatial = {}) {
  return SpatialSearch(problem, std::move(start), spatial).run(options);
}

}  // namespace svmip
