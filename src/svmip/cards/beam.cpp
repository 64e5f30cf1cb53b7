#include "svmip/cards/beam.hpp"

#include <algorithm>
#include <set>

#include "svmip/base/parallel.hpp"
#include "svmip/cards/cut.hpp"
#include "svmip/cards/point_search.hpp"

namespace svmip {
namespace {

constexpr std::size_t kWidestBeam = 100'000;
/// So many sets are grown at once, whatever the threads, so that they prune alike in every run.
constexpr std::size_t kSetsAtATime = 16;
constexpr std::size_t kMostFitsForASet = 3000;
constexpr std::size_t kFitsForAFirstCard = 100;

/// A set of items, with the objective of its best real weights.
using RatedItems = std::pair<double, Items>;

/// Sets of many items have many cells, and a large table takes long to count, so there are then
/// fewer of them.
std::size_t first_width(const ItemTable& table) {
  constexpr std::size_t kUsualWidth = 128;
  constexpr std::size_t kLeastWidth = 4;
  constexpr std::size_t kUsualItems = 6;
  constexpr std::size_t kWordsForAllSets = 6'000'000;
  const std::size_t halvings = (std::max(table.most_items(), kUsualItems) - kUsualItems + 1) / 2;
  return std::clamp(kWordsForAllSets / (table.everyone().size() * table.items()), kLeastWidth,
                    kUsualWidth >> halvings);
}

class Beam {
 public:
  Beam(const ItemTable& table, SharedBest& best, const SolveOptions& options, std::size_t width)
      : table_(table),
        best_(best),
        options_(options),
        width_(width),
        points_(table, best),
        pools_(table.most_items() + 1) {}

  void run(double bound) {
    pools_.front().emplace_back();
    std::size_t size = 0;
    for (; size < table_.most_items() && !pools_[size].empty(); ++size) {
      std::vector<Items> parents;
      for (const auto& [objective, items] : pools_[size]) parents.push_back(items);
      grow(parents);
      if (!pools_[size + 1].empty())
        points_.search(pools_[size + 1].front().second, {}, kFitsForAFirstCard);
      options_.report(best_.objective(), bound, kInfinity);
    }
    if (pools_[size].empty()) --size;
    while (!options_.deadline.reached() && grow(with_one_less(pools_[size])))
      options_.report(best_.objective(), bound, kInfinity);
    for (; size > 0; --size) give_points(pools_[size]);
  }

 private:
  [[nodiscard]] std::vector<Items> with_one_less(std::span<const RatedItems> pool) const {
    std::vector<Items> parents;
    for (const auto& [objective, items] : pool.first(std::min(pool.size(), width_ / 4))) {
      for (const ItemId item : items) std::erase(parents.emplace_back(items), item);
    }
    return parents;
  }

  /// Tries each item beside each of these sets. False if all had been grown before. Past the
  /// deadline it still grows the first, so that there is always a whole card.
  bool grow(std::vector<Items> parents) {
    std::erase_if(parents, [&](const Items& items) { return !grown_.insert(items).second; });
    for (std::size_t first = 0; first < parents.size(); first += kSetsAtATime) {
      if (first > 0 && options_.deadline.reached()) break;
      std::vector<RatedItems>& pool = pools_[parents[first].size() + 1];
      double worst = kInfinity;
      if (pool.size() == width_) worst = pool.back().first;
      std::vector<std::vector<RatedItems>> found(std::min(kSetsAtATime, parents.size() - first));
      for_each_index(found.size(), options_.threads, [&](std::size_t k) {
        if (first + k == 0 || !options_.deadline.reached())
          found[k] = children_of(parents[first + k], worst);
      });
      const auto known = std::ssize(pool);
      for (std::vector<RatedItems>& children : found) {
        for (RatedItems& child : children) {
          if (rated_.insert(child.second).second) pool.push_back(std::move(child));
        }
      }
      std::sort(pool.begin() + known, pool.end());
      std::ranges::inplace_merge(pool, pool.begin() + known);
      pool.resize(std::min(pool.size(), width_));
    }
    return !parents.empty();
  }

  [[nodiscard]] std::vector<RatedItems> children_of(const Items& parent, double worst) const {
    const ItemCut cut = ItemCut::of(table_, parent);
    Items hopeful;
    cut.screen(table_, 0, worst, hopeful);
    CellFit fit(table_);
    PartialCard start;
    fit.load(parent, cut.cells);
    fit.fit(start, {0, kInfinity});
    std::vector<RatedItems> children;
    std::vector<ItemCell> cells;
    Items items = parent;
    items.emplace_back();
    for (const ItemId item : hopeful) {
      items.back() = item;
      if (std::ranges::binary_search(parent, item) || !table_.fits(items)) continue;
      cut.split(table_, item, parent.size(), cells);
      fit.load(items, cells);
      PartialCard card = start;
      if (const double objective = fit.fit(card, {0, worst}).objective; objective < worst)
        std::ranges::sort(children.emplace_back(objective, items).second);
    }
    return children;
  }

  void give_points(std::span<const RatedItems> pool) {
    for (const auto& [objective, items] : pool) {
      if (objective >= best_.objective() || options_.deadline.reached()) return;
      points_.search(items, options_.deadline, kMostFitsForASet);
    }
  }

  const ItemTable& table_;
  SharedBest& best_;
  const SolveOptions& options_;
  std::size_t width_;
  PointSearch points_;
  std::vector<std::vector<RatedItems>> pools_;  // By their number of items, with the best first.
  std::set<Items> rated_;
  std::set<Items> grown_;
};

}  // namespace

Incumbent find_good_card(const Problem& problem, const SolveOptions& options) {
  const ItemTable table(problem);
  Incumbent constant;
  constant.offer(problem, problem.constant_rule());
  SharedBest best(problem, std::move(constant));
  Beam(table, best, options, first_width(table)).run(-kInfinity);
  return best.get();
}

Incumbent improve_card(const Problem& problem, Incumbent start, const SolveOptions& options,
                       double bound) {
  const ItemTable table(problem);
  SharedBest best(problem, std::move(start));
  for (std::size_t width = 4 * first_width(table);
       width <= kWidestBeam && !options.deadline.reached(); width *= 4)
    Beam(table, best, options, width).run(bound);
  return best.get();
}

}  // namespace svmip
