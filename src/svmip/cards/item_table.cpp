#include "svmip/cards/item_table.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "svmip/problem/subsets.hpp"

namespace svmip {

bool has_only_items(const SparseMatrix& x) {
  for (std::size_t i = 0; i < x.rows(); ++i) {
    if (std::ranges::any_of(x.row(i).values, [](double value) { return value != 1; })) return false;
  }
  return true;
}

bool suits_card_search(const Problem& problem) {
  constexpr std::size_t kMostCellsTimesItems = 20'000'000;
  if (!problem.options().points || !problem.loss().squared || problem.options().edit) return false;
  const SparseMatrix& x = problem.data().x;
  const std::size_t most = most_features(problem);
  return most > 0 && most <= kMostCardItems && (x.columns() << most) <= kMostCellsTimesItems &&
         has_only_items(x);
}

ItemTable::ItemTable(Problem problem)
    : problem_(std::move(problem)),
      most_items_(most_features(problem_)),
      slopes_(slopes_of(problem_)),
      rounding_(std::ldexp(kLongSumRounding, static_cast<int>(most_items_)) *
                norm_1(problem_.costs())) {
  order_items();
  pack_rows();
}

void ItemTable::order_items() {
  const Dataset& data = problem_.data();
  const Constraints& constraints = problem_.constraints();
  std::vector<double> counts(data.features());
  std::vector<double> costs(data.features());
  std::vector<double> pulls(data.features());
  const double total = norm_1(problem_.costs());
  const double mean = dot(problem_.costs(), data.y) / total;
  for (std::size_t i = 0; i < data.size(); ++i) {
    data.x.row(i).add_to(counts, 1);
    data.x.row(i).add_to(costs, problem_.costs()[i]);
    data.x.row(i).add_to(pulls, problem_.costs()[i] * (data.y[i] - mean));
  }
  for (const double count : counts)
    flipped_.push_back(2 * count > static_cast<double>(data.size()));
  features_.resize(data.features());
  std::iota(features_.begin(), features_.end(), 0);
  std::ranges::stable_sort(features_, {}, [&](std::size_t j) {
    const double spread = std::max(costs[j] * (total - costs[j]), rounding_ * total);
    return std::pair(std::ranges::find(constraints.required, column_of(constraints, j)),
                     -pulls[j] * pulls[j] / spread);
  });
  for (const std::size_t column : constraints.required)
    required_ends_.push_back(
        static_cast<ItemId>(std::ranges::count_if(features_, [&](std::size_t j) {
          return column_of(constraints, j) <= column &&
                 std::ranges::binary_search(constraints.required, column_of(constraints, j));
        })));
}

/// Like rows go side by side, so that the rows of a cell fill few words.
void ItemTable::pack_rows() {
  const Dataset& data = problem_.data();
  const std::size_t stride = blocks() * kLanes;
  std::vector<ItemId> item_of(items());
  for (ItemId item = 0; item < items(); ++item) item_of[features_[item]] = item;
  std::vector<std::tuple<double, std::uint64_t, std::size_t>> order;
  for (std::size_t i = 0; i < data.size(); ++i) {
    std::uint64_t key = 0;
    for (const std::uint32_t j : data.x.row(i).features)
      key |= item_of[j] < 64 ? std::uint64_t{1} << (63 - item_of[j]) : 0;
    if (problem_.costs()[i] > 0) order.emplace_back(data.y[i] * problem_.costs()[i], key, i);
  }
  std::ranges::sort(order);
  double last = 0;
  for (const auto& [signed_cost, key, i] : order) {
    if (signed_cost != last) strata_.push_back({std::abs(signed_cost), signed_cost > 0});
    if (std::exchange(last, signed_cost) != signed_cost || everyone_.back().mask == UINT64_MAX) {
      require_room(static_cast<double>(bits_.size() + stride), "the table of these items",
                   Message("use fewer items, or round the weights"));
      everyone_.push_back({0, static_cast<std::uint32_t>(bits_.size()),
                           static_cast<std::uint32_t>(strata_.size() - 1)});
      bits_.resize(bits_.size() + stride);
    }
    Word& word = everyone_.back();
    const std::uint64_t bit = word.mask + 1;
    word.mask |= bit;
    for (const std::uint32_t j : data.x.row(i).features) bits_[word.offset + item_of[j]] |= bit;
  }
  for (const Word& word : everyone_) {
    for (ItemId item = 0; item < items(); ++item)
      bits_[word.offset + item] ^= flipped_[features_[item]] ? word.mask : 0;
  }
}

std::uint32_t ItemTable::flips(std::span<const ItemId> chosen) const {
  std::uint32_t bits = 0;
  for (std::size_t k = 0; k < chosen.size(); ++k)
    bits |= flipped_[features_[chosen[k]]] ? 1U << k : 0;
  return bits;
}

bool ItemTable::fits(std::span<const ItemId> chosen) const {
  const Options& options = problem_.options();
  if (!options.max_thresholds && !counts_columns(options) && required_ends_.empty())
    return chosen.size() <= most_items_;
  if (chosen.size() > most_items_) return false;
  std::array<std::size_t, kMostCardItems> room{};
  const std::span features = std::span(room).first(chosen.size());
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    std::size_t at = k;
    for (; at > 0 && features[at - 1] > features_[chosen[k]]; --at) features[at] = features[at - 1];
    features[at] = features_[chosen[k]];
  }
  return fits_budgets(options, problem_.constraints(), features);
}

bool ItemTable::has_column(std::span<const ItemId> chosen, std::size_t column) const {
  return std::ranges::any_of(chosen, [&](ItemId item) {
    return column_of(problem_.constraints(), features_[item]) == column;
  });
}

bool ItemTable::is_complete(std::span<const ItemId> chosen) const {
  return can_complete(chosen, static_cast<ItemId>(items()));
}

bool ItemTable::can_complete(std::span<const ItemId> chosen, ItemId next) const {
  for (std::size_t k = 0; k < required_ends_.size() && required_ends_[k] <= next; ++k) {
    if (!has_column(chosen, problem_.constraints().required[k])) return false;
  }
  return true;
}

ItemCell ItemTable::cell_of(const RowSet& rows, std::uint32_t pattern) const {
  ItemCell cell{pattern};
  for (const Word& word : rows) {
    const double cost = strata_[word.stratum].cost * std::popcount(word.mask);
    cell.all += cost;
    cell.positive += strata_[word.stratum].positive ? cost : 0;
  }
  return cell;
}

void ItemTable::narrow(const RowSet& rows, ItemId item, bool marked, RowSet& kept) const {
  const std::uint64_t turn = marked ? 0 : UINT64_MAX;
  kept.resize(rows.size());
  std::size_t size = 0;
  for (const Word& word : rows) {
    kept[size] = {word.mask & (bits_[word.offset + item] ^ turn), word.offset, word.stratum};
    size += kept[size].mask != 0 ? 1 : 0;
  }
  kept.resize(size);
}

std::vector<std::pair<ItemCell, RowSet>> ItemTable::cut_by(std::span<const ItemId> chosen) const {
  std::vector<std::pair<ItemCell, RowSet>> cells{{{}, everyone_}};
  RowSet kept;
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    for (const auto& [cell, rows] : std::exchange(cells, {})) {
      for (const std::uint32_t marked : {0U, 1U}) {
        narrow(rows, chosen[k], marked != 0, kept);
        if (!kept.empty()) cells.emplace_back(ItemCell{cell.pattern | marked << k}, kept);
      }
    }
  }
  for (auto& [cell, rows] : cells) cell = cell_of(rows, cell.pattern);
  return cells;
}

void ItemTable::count(const RowSet& rows, std::size_t first, Tally* tallies,
                      std::size_t step) const {
  on_wide_vectors([&] {
    for (std::size_t block = first; block < blocks(); ++block, tallies += step) {
      const std::uint64_t* const bits = &bits_[block * kLanes];
      Tally sum;
      for (auto word = rows.begin(); word != rows.end();) {
        const std::uint32_t stratum = word->stratum;
        std::array<int, kLanes> counts{};
        for (; word != rows.end() && word->stratum == stratum; ++word) {
          for (std::size_t lane = 0; lane < kLanes; ++lane)
            counts[lane] += std::popcount(word->mask & bits[word->offset + lane]);
        }
        const Four costs = strata_[stratum].cost *
                           Four{1.0 * counts[0], 1.0 * counts[1], 1.0 * counts[2], 1.0 * counts[3]};
        sum.all += costs;
        if (strata_[stratum].positive) sum.positive += costs;
      }
      *tallies = sum;
    }
  });
}

}  // namespace svmip
