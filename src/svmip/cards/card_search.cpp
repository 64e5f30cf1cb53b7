#include "svmip/cards/card_search.hpp"

#include "svmip/cards/conjunctions.hpp"
#include "svmip/cards/point_search.hpp"

namespace svmip {
namespace {

/// A thread takes up to this many cells of sets in one piece, which is a few milliseconds of work.
constexpr double kCellsAtATime = 1e7;

/// The sets that have all of `chosen`, and one or more of the items from `next` on.
struct Prefix {
  Items chosen{};
  ItemId next = 0;
  bool and_itself = false;  ///< Whether it also holds the set `chosen` alone.
  double least = 0;

  [[nodiscard]] double count(const ItemTable& table) const {
    double sets = and_itself ? 1 : 0;
    for (std::size_t more = 1; chosen.size() + more <= table.most_items(); ++more)
      sets += binomial(table.items() - next, more);
    return sets;
  }
  /// Takes from it the sets that have its next item.
  Prefix split_off() {
    Prefix with{chosen, next + 1, true, least};
    with.chosen.push_back(next++);
    return with;
  }

  [[nodiscard]] double bound() const { return least; }
  [[nodiscard]] std::size_t bytes() const { return chosen.size() * sizeof(ItemId); }
  [[nodiscard]] static bool is_quick() { return false; }
  /// The sets with the most telling items come first.
  [[nodiscard]] bool waits_for(const Prefix& other) const {
    const auto first_set = [](Prefix prefix) { return prefix.split_off().chosen; };
    return first_set(*this) > first_set(other);
  }
  static void transfer(auto& archive, auto& self) {
    archive(self.chosen, self.next, self.and_itself, self.least);
  }
};

/// What the threads of one search share.
struct CardSetting {
  ItemTable table;
  SharedBest best;
  Conjunctions conjunctions;
  std::atomic<double> closed = 0;  ///< The sets of this run so far.
};

class PrefixExpander final : public Expander<Prefix> {
 public:
  PrefixExpander(CardSetting& setting, const SolveOptions& options)
      : Expander(setting.best, options),
        setting_(setting),
        table_(setting.table),
        path_(setting.conjunctions),
        fit_(table_),
        points_(table_, setting.best) {}

  void expand(Prefix prefix, std::vector<Prefix>& open) override {
    const double sets = prefix.count(table_);
    const bool allowed =
        table_.fits(prefix.chosen) && table_.can_complete(prefix.chosen, prefix.next);
    const bool grows = sets > (prefix.and_itself ? 1 : 0);
    if (allowed && grows &&
        std::ldexp(sets, static_cast<int>(table_.most_items())) > kCellsAtATime) {
      Prefix with = prefix.split_off();
      open.push_back(std::move(prefix));
      return open.push_back(std::move(with));
    }
    if (prefix.and_itself) let_go(points_.search(prefix.chosen, deadline()));
    if (allowed && grows) {
      for (const ItemId item : prefix.chosen) path_.push(item);
      visit(prefix.next);
      while (!path_.items().empty()) path_.pop();
    }
    if (deadline().reached()) return open.push_back(std::move(prefix));
    let_go(card_cutoff(best()));
    setting_.closed += sets;
  }

 private:
  /// Closes the sets that have the path's items, and some from `next` on.
  void visit(ItemId next) {
    const Items& chosen = path_.items();
    hopeful_.clear();
    path_.cut().screen(table_, next, card_cutoff(best()), hopeful_);
    count(table_.items() - next);
    for (const ItemId item : hopeful_) examine(item);
    if (chosen.size() + 1 == table_.most_items() || deadline().reached()) return;
    for (ItemId item = next; item + 1 < table_.items() && table_.can_complete(chosen, item);
         ++item) {
      if (!table_.fits(path_with(item))) continue;
      path_.push(item);
      visit(item + 1);
      path_.pop();
    }
  }

  const Items& path_with(ItemId item) {
    items_ = path_.items();
    items_.push_back(item);
    return items_;
  }

  void examine(ItemId item) {
    const Items& items = path_with(item);
    if (!table_.fits(items) || !table_.is_complete(items)) return;
    path_.cut().split(table_, item, items.size() - 1, cells_);
    fit_.load(items, cells_);
    const double cutoff = card_cutoff(best());
    if (PartialCard card; fit_.fit(card, {cutoff, cutoff}).bound < cutoff && !deadline().reached())
      let_go(points_.search(items, deadline()));
  }

  CardSetting& setting_;
  const ItemTable& table_;
  ItemPath path_;
  CellFit fit_;
  PointSearch points_;
  Items hopeful_;
  Items items_;
  std::vector<ItemCell> cells_;
};

class CardSearch final : public TreeSearch<Prefix> {
 public:
  CardSearch(const Problem& problem, Incumbent start, double bound, std::size_t memory)
      : setting_{ItemTable(problem), {problem, std::move(start)}, {setting_.table, memory}} {
    // It is the best of the rules with a unit of 0, which no set of items holds.
    setting_.best.offer({problem.constant_rule(), 0});
    frontier().push({.least = bound});
  }

  [[nodiscard]] SharedBest& best() override { return setting_.best; }
  /// Its forecast is a count, and can be trusted more than a trend.
  [[nodiscard]] Convergence convergence() const override { return {1, 0, 2}; }
  [[nodiscard]] std::string coordinates() const override { return bytes_of(SearchKind::Cards); }

  void divide(std::size_t shares, const SolveOptions& /*options*/) override {
    constexpr double kPrefixesInAShare = 32;
    const double most =
        std::max(open_sets() / kPrefixesInAShare / static_cast<double>(shares), 2.0);
    std::vector<Prefix> left;
    while (!frontier().empty()) left.push_back(frontier().pop());
    while (!left.empty()) {
      Prefix prefix = std::move(left.back());
      left.pop_back();
      while (prefix.count(setting_.table) > most) left.push_back(prefix.split_off());
      frontier().push(std::move(prefix));
    }
  }

  std::optional<double> seconds_to_close(const SolveOptions& /*options*/) override {
    if (setting_.closed == 0) return std::nullopt;
    return thread_seconds_ * open_sets() / setting_.closed;
  }

 private:
  double open_sets() {
    double sets = 0;
    for (std::size_t k = 0; k < frontier().size(); ++k) sets += frontier()[k].count(setting_.table);
    return sets;
  }

  TreeOptions<Prefix> tree_for(const SolveOptions& options) override {
    setting_.closed = 0;
    const auto seconds_left = [this, &options, total = open_sets()](
                                  std::size_t /*nodes*/, double seconds) -> std::optional<double> {
      thread_seconds_ = seconds * options.threads;
      return seconds * std::max(total / (setting_.closed + 1) - 1, 0.0);
    };
    const auto expander = [this, &options](unsigned /*thread*/) {
      return std::make_unique<PrefixExpander>(setting_, options);
    };
    return {.make_expander = expander, .threads = options.threads, .seconds_left = seconds_left};
  }

  CardSetting setting_;
  double thread_seconds_ = 0;
};

}  // namespace

std::unique_ptr<Search> make_card_search(const Problem& problem, Incumbent start, double bound,
                                         std::size_t memory) {
  return std::make_unique<CardSearch>(problem, std::move(start), bound, memory);
}

}  // namespace svmip
