// The cells of a set of items follow by inclusion and exclusion from its conjunctions, which are
// the examples that all items of a subset mark. Only the whole set's conjunction is new to it, and
// that has few rows. The others are shared with many sets, and are kept while there is memory.
#pragma once

#include <mutex>

#include "svmip/cards/cut.hpp"

namespace svmip {

/// Threads share it.
class Conjunctions {
 public:
  Conjunctions(const ItemTable& table, std::size_t memory);

  [[nodiscard]] const ItemTable& table() const { return table_; }
  /// What each two later items both mark of the conjunction of these, whose rows are given. It is
  /// null if that is not kept. The item `next` has its blocks from offset(first, next) on,
  /// where `first` is the item after their last.
  const Tally* pairs_within(std::span<const ItemId> items, const RowSet& rows);
  [[nodiscard]] std::size_t offset(ItemId first, ItemId next) const {
    return starts_[next] - starts_[first];
  }

 private:
  struct Kept {
    std::once_flag counted;
    std::vector<Tally> pairs;
  };

  const ItemTable& table_;
  std::vector<std::size_t> starts_{0};
  std::vector<std::vector<Kept>> kept_;  // By the number of items, and then by their rank.
};

/// A set of items that grows and shrinks at its end, in ascending order, with its cut.
class ItemPath {
 public:
  explicit ItemPath(Conjunctions& conjunctions);

  [[nodiscard]] const Items& items() const { return items_; }
  /// It knows only of the items after the last.
  [[nodiscard]] const ItemCut& cut() const { return cuts_[items_.size()]; }
  /// At most one short of a full card, and not the table's last item.
  void push(ItemId item);
  void pop() { items_.pop_back(); }

 private:
  /// The conjunction of a subset of the path.
  struct Subset {
    RowSet rows;
    const Tally* pairs = nullptr;
    ItemId next = 0;  ///< After its last item.
  };

  void extend_subsets(ItemId item);

  Conjunctions& conjunctions_;
  const ItemTable& table_;
  Items items_;
  std::vector<ItemCut> cuts_;    // By the length of the path.
  std::vector<Subset> subsets_;  // By their bits.
  std::vector<const Tally*> sources_;
  std::vector<Tally> counted_;  // By subset and then by block, for those that are not kept.
  std::vector<Tally> nothing_;
  RowSet rows_;
};

}  // namespace svmip
