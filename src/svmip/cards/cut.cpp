#include "svmip/cards/cut.hpp"

#include <algorithm>

namespace svmip {

ItemCut ItemCut::of(const ItemTable& table, std::span<const ItemId> chosen) {
  const auto parts = table.cut_by(chosen);
  ItemCut cut{{}, std::vector<Tally>(table.blocks() * parts.size())};
  for (const auto& [cell, rows] : parts) {
    table.count(rows, 0, &cut.marked[cut.cells.size()], parts.size());
    cut.cells.push_back(cell);
  }
  return cut;
}

/// Let a cell cost T, of which the share r is positive. Splitting off a part that costs t, of which
/// p is positive, lowers its floor by 4 T (p - r t)^2 / (t (T - t)).
void ItemCut::screen(const ItemTable& table, ItemId first, double cutoff, Items& hopeful) const {
  struct Mixed {
    std::size_t place;
    double all;
    double share;
  };
  thread_local std::vector<Mixed> room;
  room.resize(std::max(room.size(), cells.size()));
  on_wide_vectors([&, mixed = room.data()] {
    // No cost moves a floor by more than 4 times its own error, and each cell has several.
    const double rounding = table.rounding();
    double needed = -cutoff - 64 * rounding * static_cast<double>(cells.size());
    std::size_t count = 0;
    for (std::size_t c = 0; c < cells.size(); ++c) {
      const auto [pattern, all, positive] = cells[c];
      const bool counts = std::min(positive, all - positive) > rounding;
      const double share = positive / std::max(all, rounding);
      mixed[count] = {c, all, share};
      count += counts ? 1 : 0;
      needed += counts ? 4 * share * (all - positive) : 0;
    }
    for (std::size_t block = first / kLanes; block < table.blocks(); ++block) {
      const Tally* const parts = &marked[block * cells.size()];
      Four gain{};
      for (const auto& [place, all, share] : std::span(mixed, count)) {
        const Four excess = parts[place].positive - share * parts[place].all;
        const Four spread = parts[place].all * (all - parts[place].all);
        const Four least = Four{} + rounding * all;
        gain += all * excess * excess / (spread > least ? spread : least);
      }
      if (4 * std::max({gain[0], gain[1], gain[2], gain[3]}) <= needed) continue;
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const auto item = static_cast<ItemId>(block * kLanes + lane);
        if (4 * gain[lane] > needed && item >= first && item < table.items())
          hopeful.push_back(item);
      }
    }
  });
}

void ItemCut::split(const ItemTable& table, ItemId item, std::size_t bit,
                    std::vector<ItemCell>& halves) const {
  const auto add = [&](std::uint32_t pattern, double all, double positive) {
    const double negative = std::max(all - positive - table.rounding(), 0.0);
    positive = std::max(positive - table.rounding(), 0.0);
    if (positive + negative > 0) halves.push_back({pattern, positive + negative, positive});
  };
  halves.clear();
  const Tally* parts = &marked[item / kLanes * cells.size()];
  for (const ItemCell& cell : cells) {
    const double all = parts->all[item % kLanes];
    const double positive = parts++->positive[item % kLanes];
    add(cell.pattern, cell.all - all, cell.positive - positive);
    add(cell.pattern | 1U << bit, all, positive);
  }
}

}  // namespace svmip
