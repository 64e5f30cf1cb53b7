// gram/ proves a rule optimal under the L2 regulariser and any kernel. It decides one example at a
// time, and needs only their products. docs/search.md explains it.
#pragma once

#include "svmip/problem/region.hpp"
#include "svmip/spatial/gram/gram_dual.hpp"
#include "svmip/tree/search.hpp"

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
  static void transfer(auto& archive, auto& self) {
    archive(self.margins, self.multipliers, self.least);
  }
};

/// Only rules that beat the objective of `start` are sought.
class GramSearch final : public TreeSearch<GramNode> {
 public:
  GramSearch(const Problem& problem, const Incumbent& start,
             std::size_t memory = kDefaultSearchMemory);

  [[nodiscard]] SharedBest& best() override { return best_; }
  [[nodiscard]] Convergence convergence() const override { return kConvergenceOfExamples; }
  [[nodiscard]] std::string coordinates() const override { return bytes_of(SearchKind::Gram); }
  /// Runs it, and gives the margins of the best rule and of all that was not ruled out.
  std::pair<SearchResult, Region> enclose(const SolveOptions& options);

 private:
  class Worker;

  TreeOptions<GramNode> tree_for(const SolveOptions& options) override;

  GramProblem gram_;
  SharedBest best_;
  std::size_t memory_;
};

}  // namespace svmip
