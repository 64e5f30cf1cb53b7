#pragma once

#include "svmip/cards/item_table.hpp"

namespace svmip {

/// The cells of some items, and how each further item would split them.
struct ItemCut {
  std::vector<ItemCell> cells;
  std::vector<Tally> marked;  ///< By block, and then by cell.

  /// Counted from the rows of each cell.
  static ItemCut of(const ItemTable& table, std::span<const ItemId> chosen);

  /// Appends to `hopeful` the items from `first` on with which some card may cost less than the
  /// cutoff. A cell whose classes cost p and n pays at least 4 p n / (p + n), whatever its score.
  void screen(const ItemTable& table, ItemId first, double cutoff, Items& hopeful) const;
  /// The cells with one more item, which gets this bit of their patterns. Each class's cost is
  /// lowered by what rounding may have added.
  void split(const ItemTable& table, ItemId item, std::size_t bit,
             std::vector<ItemCell>& halves) const;
};

}  // namespace svmip
