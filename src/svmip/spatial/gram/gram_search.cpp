#include "svmip/spatial/gram/gram_search.hpp"

#include "svmip/heuristics/descent.hpp"
#include "svmip/spatial/spatial.hpp"

namespace svmip {
namespace {

/// With more examples, a probe costs much and raises no floor by much.
constexpr std::size_t kMostProbedExamples = 2000;
constexpr std::size_t kMostProbesInARound = 500;
/// An example above this margin hardly weighs on any bound.
constexpr double kHighestProbedMargin = 1.2;
/// A node is probed again while a round closes this share of its gap.
constexpr double kWorthwhileRound = 0.3;

/// Of the margins in a node's solve. One with nothing to branch on is solved to the next.
constexpr std::array kMarginTolerances{3e-3, 1e-6, 1e-10};
constexpr double kLeastEnvelopeError = 1e-8;

std::size_t steps_for(const GramProblem& gram) { return 2000 + 50 * gram.size(); }

Incumbent without_tails(const Problem& free, const Incumbent& start) {
  Incumbent relaxed = start;
  relaxed.offer(free, start.rule);
  return relaxed;
}

}  // namespace

class GramSearch::Worker final : public Expander<GramNode> {
 public:
  Worker(GramSearch& search, const SolveOptions& options)
      : Expander(search.best_, options),
        gram_(search.gram_),
        loss_(gram_.problem.loss()),
        dual_(gram_),
        probes_(gram_.size()) {}

  void expand(GramNode node, std::vector<GramNode>& open) override {
    count(1);
    dual_.confine(node.margins);
    if (solve(node, 0)) return;
    if (gram_.size() <= kMostProbedExamples && nodes_ > 1) {
      const double before = node.least;
      probe(node);
      if (solve(node, 0)) return;
      if (node.least - before > kWorthwhileRound * (cutoff() - node.least))
        return open.push_back(std::move(node));
    } else if (nodes_ == 1) {  // Its bound is shown before any longer work.
      return open.push_back(std::move(node));
    }
    for (std::size_t level = 1; !deadline().reached(); ++level) {
      if (const std::optional<std::size_t> example = worst_example(node))
        return split(std::move(node), *example, open);
      if (level == kMarginTolerances.size()) return let_go(node.least);
      if (solve(node, level)) return;
    }
    open.push_back(std::move(node));
  }

 private:
  [[nodiscard]] bool is_undecided(const GramNode& node, std::size_t i) const {
    return gram_.net.costs[i] > 0 && node.margins[i].lower < loss_.outlier_margin() &&
           node.margins[i].upper > loss_.outlier_margin();
  }

  /// True if that closes the node.
  bool solve(GramNode& node, std::size_t level) {
    const double goal = proving_bound(best().objective(), options().gap / 100);
    const std::size_t steps = steps_for(gram_) * (level == 0 ? 1 : 50);
    node.least = std::max(node.least, dual_.solve(node.multipliers, (goal + best().objective()) / 2,
                                                  kMarginTolerances[level], steps, deadline()));
    if (closes(node.least)) return true;
    margins_ = dual_.margins();
    const bool due = ++nodes_ >= next_descent_;
    if (due) next_descent_ *= 2;
    if ((due || level > 0 || dual_.objective(margins_) < cutoff()) && !deadline().reached()) {
      if (!fitter_) fitter_ = make_fitter(gram_.problem);
      best().offer(descend(gram_.problem, *fitter_, margins_, deadline()));
    }
    return closes(node.least);
  }

  /// Each floor that rises steepens an envelope for the probes after it.
  void probe(GramNode& node) {
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < gram_.size(); ++i) {
      if (is_undecided(node, i) && margins_[i] < kHighestProbedMargin) order.push_back(i);
    }
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return margins_[i]; });
    order.resize(std::min(order.size(), kMostProbesInARound));
    for (const std::size_t i : order) {
      if (deadline().reached()) return;
      if (probes_[i].empty()) probes_[i] = node.multipliers;
      node.margins[i].lower = dual_.probe(i, probes_[i], best().objective());
    }
  }

  /// The one whose envelope is farthest below its loss, with a bonus for the most misclassified.
  [[nodiscard]] std::optional<std::size_t> worst_example(const GramNode& node) const {
    std::optional<std::size_t> worst;
    double highest = 0;
    for (std::size_t i = 0; i < gram_.size(); ++i) {
      if (!is_undecided(node, i)) continue;
      const Loss::Envelope envelope = loss_.envelope(node.margins[i]);
      const double error = loss_.at_margin(margins_[i]) - envelope.floor -
                           envelope.slope * std::max(0.0, envelope.corner - margins_[i]);
      const double score =
          gram_.net.costs[i] * (error + std::max(0.0, loss_.outlier_margin() - margins_[i]));
      if (error <= kLeastEnvelopeError || score <= highest) continue;
      worst = i;
      highest = score;
    }
    return worst;
  }

  void split(GramNode node, std::size_t example, std::vector<GramNode>& open) const {
    GramNode kept = node;
    kept.margins[example].lower = node.margins[example].upper = loss_.outlier_margin();
    if (margins_[example] < loss_.outlier_margin()) std::swap(kept, node);
    open.push_back(std::move(node));
    open.push_back(std::move(kept));
  }

  const GramProblem& gram_;
  const Loss& loss_;
  GramDual dual_;
  std::unique_ptr<HingeFitter> fitter_;
  std::vector<Multipliers> probes_;  // Where each example's last probe ended, at any node.
  std::vector<double> margins_;
  std::size_t nodes_ = 0;
  std::size_t next_descent_ = 2;
};

bool suits_gram_search(const Problem& problem) {
  return problem.loss().is_capped() && problem.traits().squared_length && !problem.constrained() &&
         (problem.linear() ? !problem.fixed_big_m() && problem.size() <= kMostProbedExamples
                           : problem.adds_tails());
}

bool prefers_gram_search(const Problem& problem, double objective) {
  if (!suits_gram_search(problem)) return false;
  if (!suits_spatial_search(problem)) return true;
  if (problem.loss().jumps() || splits_cells(problem, objective)) return false;
  // Pairwise steps crawl on badly scaled data, where the other search is exact.
  const GramProblem gram(problem);
  std::vector<Interval> margins = gram.root(objective);
  for (std::size_t i = 0; i < gram.size(); ++i)
    margins[i].lower = problem.loss().outlier_margin() - 1;
  GramDual dual(gram);
  dual.confine(margins);
  Multipliers start;
  return dual.solve(start, 2 * objective, kMarginTolerances[0], steps_for(gram), {}) > objective ||
         dual.converged();
}

GramSearch::GramSearch(const Problem& problem, const Incumbent& start, std::size_t memory)
    : gram_(problem.without_big_m()),
      best_(gram_.problem, without_tails(gram_.problem, start)),
      memory_(memory) {
  frontier().push({gram_.root(best_.objective())});
}

TreeOptions<GramNode> GramSearch::tree_for(const SolveOptions& options) {
  const auto worker = [this, &options](unsigned /*thread*/) {
    return std::make_unique<Worker>(*this, options);
  };
  return {worker, options.threads, {1, 32}, memory_};
}

std::pair<SearchResult, Region> GramSearch::enclose(const SolveOptions& options) {
  const SearchResult result = run(options);
  const Frontier<GramNode>& open = frontier();
  Region region = open_region(gram_.problem);
  // A node that ran out of digits is no longer known.
  if (open.closed < best_.cutoff(options.gap)) return {result, region};
  const std::vector<double> known = gram_.problem.margins(result.best.rule);
  for (std::size_t i = 0; i < known.size(); ++i) {
    Interval hull{known[i], known[i]};
    for (std::size_t k = 0; k < open.size(); ++k) hull.widen(open[k].margins[i]);
    region.margins[i] = with_room(hull);
  }
  return {result, region};
}

}  // namespace svmip
