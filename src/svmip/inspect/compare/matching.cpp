#include "svmip/inspect/compare/matching.hpp"

#include <algorithm>
#include <utility>

#include "svmip/base/hash.hpp"
#include "svmip/model/usage.hpp"

namespace svmip {
namespace {

/// How far the content of a row or a column reaches into its neighbours.
constexpr int kRoundsOfNeighbours = 3;

using Partners = std::vector<std::size_t>;

/// Pairs off, in order, the unmatched places whose keys are equal. A key may be absent.
template <typename Key, typename KeyOf>
void pair_by(Partners& first, Partners& second, KeyOf key_of) {
  std::unordered_map<Key, std::size_t> heads;
  heads.reserve(static_cast<std::size_t>(std::ranges::count(second, kUnmatched)));
  std::vector<std::size_t> next(second.size(), kUnmatched);
  for (std::size_t k = second.size(); k-- > 0;) {
    const std::optional<Key> key = second[k] == kUnmatched ? key_of(1, k) : std::nullopt;
    if (key) next[k] = std::exchange(heads.try_emplace(*key, kUnmatched).first->second, k);
  }
  for (std::size_t k = 0; k < first.size(); ++k) {
    const std::optional<Key> key = first[k] == kUnmatched ? key_of(0, k) : std::nullopt;
    const auto found = key ? heads.find(*key) : heads.end();
    if (found == heads.end() || found->second == kUnmatched) continue;
    first[k] = std::exchange(found->second, next[found->second]);
    second[first[k]] = k;
  }
}

bool differ_only_in_sides(const Model& model, RowId first, RowId second) {
  const auto condition = [&](RowId id) {
    const Indicator* const indicator = model.indicator_of(id);
    return indicator == nullptr ? std::pair(ColumnId(), -1)
                                : std::pair(indicator->binary, indicator->trigger);
  };
  return std::ranges::equal(model.terms(first), model.terms(second)) &&
         std::ranges::equal(model.quadratic(first), model.quadratic(second)) &&
         condition(first) == condition(second);
}

void join_split_rows(MatchedModel& side) {
  for (std::size_t i = 0; i + 1 < side.rows.size(); ++i) {
    Row& low = side.rows[i];
    const Row& high = side.rows[i + 1];
    if (side.row_partners[i] != kUnmatched || side.row_partners[i + 1] != kUnmatched ||
        !low.name.ends_with("_lo"))
      continue;
    const std::string stem = low.name.substr(0, low.name.size() - 3);
    if (high.name != stem + "_up" || low.upper < kInfinity || high.lower > -kInfinity ||
        !differ_only_in_sides(side.model, row_at(i), row_at(i + 1)))
      continue;
    low = {stem, low.lower, high.upper};
    side.row_partners[i + 1] = kFormatOnly;
  }
}

/// Of what is left unmatched: a column at 1 that only carries a cost, and an empty row that holds.
void set_fillers_aside(MatchedModel& side) {
  const Model& model = side.model;
  std::vector<bool> used = columns_in_use(model);
  for (std::size_t j = 0; j < used.size(); ++j) {
    const Column& column = model.columns()[j];
    if (side.column_partners[j] != kUnmatched || used[j] || column.lower != 1 || column.upper != 1)
      continue;
    side.constant += column.cost;
    side.column_partners[j] = kFormatOnly;
  }
  for (std::size_t i = 0; i < side.rows.size(); ++i) {
    if (side.row_partners[i] == kUnmatched && model.terms(row_at(i)).empty() &&
        model.is_plain(row_at(i)) && side.rows[i].lower <= 0 && side.rows[i].upper >= 0)
      side.row_partners[i] = kFormatOnly;
  }
}

/// Hashes that owe nothing to the names or the order of the unmatched rows and columns.
struct Contents {
  Contents(const MatchedModel& side, bool first) {
    const Model& model = side.model;
    const auto of_pair = [first](std::size_t own, std::size_t partner) {
      return mix(1, first ? own : partner);
    };
    for (std::size_t j = 0; j < model.columns().size(); ++j) {
      const Interval bounds = effective_bounds(model, column_at(j));
      const std::uint64_t state =
          mix_number(model.columns()[j].is_integer() ? 2 : 3, model.columns()[j].cost);
      columns.push_back(side.column_partners[j] != kUnmatched
                            ? of_pair(j, side.column_partners[j])
                            : mix_number(mix_number(state, bounds.lower), bounds.upper));
    }
    for (std::size_t i = 0; i < side.rows.size(); ++i) {
      rows.push_back(side.row_partners[i] != kUnmatched
                         ? of_pair(i, side.row_partners[i])
                         : mix_number(mix_number(4, side.rows[i].lower), side.rows[i].upper));
    }
    for (int round = 0; round < kRoundsOfNeighbours; ++round) spread(side);
  }

  void spread(const MatchedModel& side) {
    std::vector<std::uint64_t> next = columns;
    const auto add = [&](ColumnId column, std::uint64_t value) {
      if (side.column_partners[index(column)] == kUnmatched) next[index(column)] += value;
    };
    const auto add_products = [&](std::span<const QuadraticTerm> terms, std::uint64_t owner) {
      for (const auto& [first, second, value] : terms) {
        add(first, mix_number(mix(owner, columns[index(second)]), value));
        add(second, mix_number(mix(owner, columns[index(first)]), value));
      }
    };
    add_products(side.model.quadratic(), 6);
    for (const OrderedSet& set : side.model.sets()) {
      std::uint64_t sum = 0;
      for (const Term& member : set.members) sum += columns[index(member.column)];
      for (const Term& member : set.members)
        add(member.column, mix(sum, static_cast<std::uint64_t>(set.type)));
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (side.row_partners[i] == kFormatOnly) continue;
      std::uint64_t sum = 0;
      for (const auto& [column, value] : side.model.terms(row_at(i))) {
        sum += mix_number(columns[index(column)], value);
        add(column, mix_number(rows[i], value));
      }
      add_products(side.model.quadratic(row_at(i)), rows[i]);
      for (const QuadraticTerm& term : side.model.quadratic(row_at(i)))
        sum += mix_number(columns[index(term.first)] + columns[index(term.second)], term.value);
      if (const Indicator* indicator = side.model.indicator_of(row_at(i))) {
        sum += mix(mix(columns[index(indicator->binary)], 5), indicator->trigger);
        add(indicator->binary, mix(rows[i], indicator->trigger));
      }
      if (side.row_partners[i] == kUnmatched) rows[i] = mix(rows[i], sum);
    }
    columns = std::move(next);
  }

  std::vector<std::uint64_t> rows;
  std::vector<std::uint64_t> columns;
};

}  // namespace

MatchedModel::MatchedModel(const ModelFile& file)
    : model(file.model),
      constant(model.header().constant),
      rows(model.rows()),
      unnamed(rows.size()),
      row_partners(rows.size(), kUnmatched),
      column_partners(model.columns().size(), kUnmatched) {
  for (const RowId id : file.unnamed_rows) unnamed[index(id)] = true;
}

Interval effective_bounds(const Model& model, ColumnId id) {
  const Interval stated = model.stated_bounds(id);
  const Interval bounds = model.column(id).is_integer() ? whole_within(stated) : stated;
  return bounds.lower > bounds.upper && model.semi_of(id) != nullptr ? Interval{0, 0} : bounds;
}

void match_models(MatchedModel& first, MatchedModel& second) {
  const std::array sides{&first, &second};
  const auto pair_rows_by_name = [&](bool unnamed_too) {
    pair_by<std::string_view>(
        first.row_partners, second.row_partners, [&](int side, std::size_t i) {
          return unnamed_too || !sides[side]->unnamed[i]
                     ? std::optional<std::string_view>(sides[side]->rows[i].name)
                     : std::nullopt;
        });
  };
  pair_by<std::string_view>(
      first.column_partners, second.column_partners, [&](int side, std::size_t j) {
        return std::optional<std::string_view>(sides[side]->model.columns()[j].name);
      });
  pair_rows_by_name(false);
  for (MatchedModel* side : sides) join_split_rows(*side);
  pair_rows_by_name(false);
  for (MatchedModel* side : sides) set_fillers_aside(*side);
  const auto has_unmatched = [](const MatchedModel* side) {
    return std::ranges::count(side->row_partners, kUnmatched) +
               std::ranges::count(side->column_partners, kUnmatched) >
           0;
  };
  if (!std::ranges::all_of(sides, has_unmatched)) return;
  const std::array contents{Contents(first, true), Contents(second, false)};
  pair_by<std::uint64_t>(
      first.column_partners, second.column_partners,
      [&](int side, std::size_t j) { return std::optional(contents[side].columns[j]); });
  pair_by<std::uint64_t>(first.row_partners, second.row_partners, [&](int side, std::size_t i) {
    return std::optional(contents[side].rows[i]);
  });
  // A row with no name and other numbers is still known by its columns and their signs.
  pair_by<std::uint64_t>(first.row_partners, second.row_partners, [&](int side, std::size_t i) {
    std::uint64_t sum = 0;
    for (const auto& [column, value] : sides[side]->model.terms(row_at(i)))
      sum += mix(contents[side].columns[index(column)], value > 0 ? 1 : 2);
    return sides[side]->unnamed[i] ? std::optional(sum) : std::nullopt;
  });
  pair_rows_by_name(true);
}

}  // namespace svmip
