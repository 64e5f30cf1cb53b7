#include "svmip/cards/conjunctions.hpp"

namespace svmip {
namespace {

/// The first block that has an item after this one.
std::size_t block_after(ItemId item) { return (item + 1) / kLanes; }

/// Turns what each item marks of the conjunctions into what it marks of the cells, for the cells
/// that the new item marks. The other cells get what is left. `count` is that of the old cells.
void split_block(auto count, const Tally* const* sources, std::size_t block, const Tally* whole,
                 Tally* halves) {
  Tally* const with = halves + count;
  for (std::size_t c = 0; c < count; ++c) with[c] = sources[c][block];
  for (std::size_t bit = 1; bit < count; bit *= 2) {
    for (std::size_t first = 0; first < count; first += 2 * bit) {
      for (std::size_t c = first; c < first + bit; ++c) {
        with[c].all -= with[c + bit].all;
        with[c].positive -= with[c + bit].positive;
      }
    }
  }
  for (std::size_t c = 0; c < count; ++c)
    halves[c] = {whole[c].all - with[c].all, whole[c].positive - with[c].positive};
}

}  // namespace

Conjunctions::Conjunctions(const ItemTable& table, std::size_t memory) : table_(table) {
  for (ItemId item = 0; item < table.items(); ++item)
    starts_.push_back(starts_.back() + table.blocks() - block_after(item));
  double bytes = 0;
  // The largest conjunctions are used once each, so keeping them would gain nothing.
  for (std::size_t size = 0; size + 3 <= table.most_items(); ++size) {
    bytes += binomial(table.items() + kLanes, size + 2) * sizeof(Tally) / kLanes +
             binomial(table.items(), size) * sizeof(Kept);
    if (bytes > static_cast<double>(memory)) break;
    kept_.emplace_back(std::llround(binomial(table.items(), size)));
  }
}

const Tally* Conjunctions::pairs_within(std::span<const ItemId> items, const RowSet& rows) {
  if (items.size() >= kept_.size() || rows.empty()) return nullptr;
  double rank = 0;
  for (std::size_t k = 0; k < items.size(); ++k) rank += binomial(items[k], k + 1);
  Kept& kept = kept_[items.size()][static_cast<std::size_t>(std::llround(rank))];
  std::call_once(kept.counted, [&] {
    const ItemId first = items.empty() ? 0 : items.back() + 1;
    kept.pairs.resize(offset(first, static_cast<ItemId>(table_.items())));
    RowSet marked;
    for (ItemId next = first; next + 1 < table_.items(); ++next) {
      table_.narrow(rows, next, true, marked);
      table_.count(marked, block_after(next), &kept.pairs[offset(first, next)]);
    }
  });
  return kept.pairs.data();
}

ItemPath::ItemPath(Conjunctions& conjunctions)
    : conjunctions_(conjunctions),
      table_(conjunctions.table()),
      cuts_{ItemCut::of(table_, {})},
      subsets_{{table_.everyone(), conjunctions.pairs_within({}, table_.everyone())}},
      nothing_(table_.blocks()) {
  cuts_.resize(table_.most_items());
}

/// For an item that has just joined the path.
void ItemPath::extend_subsets(ItemId item) {
  const std::size_t count = std::size_t{1} << (items_.size() - 1);
  subsets_.resize(std::max(subsets_.size(), 2 * count));
  std::array<ItemId, kMostCardItems> members{};
  for (std::size_t bits = count; bits < 2 * count; ++bits) {
    std::size_t size = 0;
    for (std::size_t k = 0; k < items_.size(); ++k) {
      if (((bits >> k) & 1U) != 0) members[size++] = items_[k];
    }
    Subset& subset = subsets_[bits];
    table_.narrow(subsets_[bits - count].rows, item, true, subset.rows);
    subset.pairs = conjunctions_.pairs_within(std::span(members).first(size), subset.rows);
    subset.next = item + 1;
  }
}

void ItemPath::push(ItemId item) {
  const ItemCut& before = cut();
  const std::size_t count = before.cells.size();
  const std::size_t blocks = table_.blocks();
  const std::size_t first = block_after(item);
  sources_.resize(std::max(sources_.size(), count));
  counted_.resize(std::max(counted_.size(), count * blocks));
  for (std::size_t bits = 0; bits < count; ++bits) {
    const Subset& subset = subsets_[bits];
    if (subset.pairs != nullptr) {
      sources_[bits] = subset.pairs + conjunctions_.offset(subset.next, item);
      continue;
    }
    table_.narrow(subset.rows, item, true, rows_);
    if (!rows_.empty()) table_.count(rows_, first, &counted_[bits * blocks]);
    sources_[bits] = rows_.empty() ? nothing_.data() : &counted_[bits * blocks];
  }
  items_.push_back(item);
  ItemCut& after = cuts_[items_.size()];
  after.cells.resize(2 * count);
  after.marked.resize(2 * count * blocks);
  const auto split = [&](auto cells) {
    for (std::uint32_t c = 0; c < cells; ++c) {
      const Tally& marked = before.marked[item / kLanes * cells + c];
      const ItemCell& with =
          after.cells[cells + c] = {static_cast<std::uint32_t>(cells + c),
                                    marked.all[item % kLanes], marked.positive[item % kLanes]};
      after.cells[c] = {c, before.cells[c].all - with.all,
                        before.cells[c].positive - with.positive};
    }
    for (std::size_t block = first; block < blocks; ++block)
      split_block(cells, sources_.data(), block - first, &before.marked[block * cells],
                  &after.marked[2 * block * cells]);
  };
  // A card of five items spends nearly all its time at this size, and gains by unrolled loops.
  constexpr std::integral_constant<std::size_t, 8> kUsualCells;
  on_wide_vectors([&] { count == kUsualCells ? split(kUsualCells) : split(count); });
  if (items_.size() + 2 <= table_.most_items()) extend_subsets(item);
}

}  // namespace svmip
