// cards/ finds and proves the best whole points under the squared hinge, where every feature is a
// yes-or-no item. A few items cut the examples into cells, and after that only the costs of the two
// classes in each cell matter.
#pragma once

#include "svmip/base/instruction_set.hpp"
#include "svmip/hinge/squared/kinked_quadratic.hpp"

namespace svmip {

/// Whether every value is 0 or 1.
bool has_only_items(const SparseMatrix& x);
bool suits_card_search(const Problem& problem);

/// A place in the ItemTable's order.
using ItemId = std::uint32_t;
using Items = std::vector<ItemId>;

/// Up to 64 examples with one class and one cost.
struct Word {
  std::uint64_t mask = 0;
  std::uint32_t offset = 0;  ///< Of their bits in the table.
  std::uint32_t stratum = 0;
};
/// Some of the examples. No word of it is empty.
using RowSet = std::vector<Word>;

/// Items are counted in blocks of this many.
inline constexpr std::size_t kLanes = 4;

/// For each item of a block, the cost of some examples, and of the positive ones among them.
struct alignas(32) Tally {
  Four all{};
  Four positive{};
};

/// The examples that are marked by just those of some items that are in `pattern`.
struct ItemCell {
  std::uint32_t pattern = 0;
  double all = 0;
  double positive = 0;
};

/// The examples as bits. An item marks those that have its rarer value.
class ItemTable {
 public:
  explicit ItemTable(Problem problem);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  /// Those of required columns come first, and then the ones that tell most by themselves.
  [[nodiscard]] std::size_t items() const { return features_.size(); }
  [[nodiscard]] std::size_t blocks() const { return (items() + kLanes - 1) / kLanes; }
  [[nodiscard]] std::size_t most_items() const { return most_items_; }
  [[nodiscard]] std::size_t feature_of(ItemId item) const { return features_[item]; }
  [[nodiscard]] const Slopes& slopes(ItemId item) const { return slopes_[features_[item]]; }
  /// A bit for each of these items that marks the examples where its feature is 0.
  [[nodiscard]] std::uint32_t flips(std::span<const ItemId> chosen) const;

  /// Whether a card may have all of these items, and whether it then has each required column.
  [[nodiscard]] bool fits(std::span<const ItemId> chosen) const;
  [[nodiscard]] bool is_complete(std::span<const ItemId> chosen) const;
  /// Whether they could become complete, with items from `next` on.
  [[nodiscard]] bool can_complete(std::span<const ItemId> chosen, ItemId next) const;

  [[nodiscard]] const RowSet& everyone() const { return everyone_; }
  [[nodiscard]] ItemCell cell_of(const RowSet& rows, std::uint32_t pattern = 0) const;
  void narrow(const RowSet& rows, ItemId item, bool marked, RowSet& kept) const;
  /// The cells that are not empty, each with its rows.
  [[nodiscard]] std::vector<std::pair<ItemCell, RowSet>> cut_by(
      std::span<const ItemId> chosen) const;
  /// For each block from `first` on, what each item marks of the rows. They go `step` apart.
  void count(const RowSet& rows, std::size_t first, Tally* tallies, std::size_t step = 1) const;
  /// How far rounding can move a cost that is found by adding and subtracting such counts.
  [[nodiscard]] double rounding() const { return rounding_; }

 private:
  struct Stratum {
    double cost = 0;
    bool positive = false;
  };

  void order_items();
  void pack_rows();
  [[nodiscard]] bool has_column(std::span<const ItemId> chosen, std::size_t column) const;

  Problem problem_;
  std::size_t most_items_;
  std::vector<Slopes> slopes_;
  std::vector<std::size_t> features_;
  std::vector<bool> flipped_;          // By feature.
  std::vector<ItemId> required_ends_;  // For each required column, the place after its items.
  std::vector<Stratum> strata_;
  std::vector<std::uint64_t> bits_;  // By word, and then by item.
  RowSet everyone_;
  double rounding_ = 0;
};

}  // namespace svmip
