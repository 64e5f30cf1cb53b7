// Rows and columns that are unlike the others of their families.
#include <algorithm>
#include <set>

#include "svmip/inspect/audit/audit.hpp"

namespace svmip {
namespace {

/// Fewer than these show no habit.
constexpr std::size_t kFewestSiblings = 12;
/// How many times larger or smaller than all the usual ones an odd number is.
constexpr double kOddCoefficient = 10;
constexpr double kOddSide = 50;
/// One wrong cell of the data can reach this share of a family.
constexpr double kShareOfOneCell = 0.2;

constexpr Check kOddSign{"odd-sign", Severity::Warning, "check the sign where this row is built"};
constexpr Check kOddSize{"odd-coefficient", Severity::Warning,
                         "check the data behind this number, and its units"};
constexpr Check kOddRight{"odd-side", Severity::Warning, kOddSize.remedy};
constexpr Check kOddColumn{"odd-column", Severity::Warning,
                           "declare it as its siblings are, unless it is meant to differ"};
constexpr Check kMissing{"missing-index", Severity::Warning,
                         "check the range over which this family is built"};

using Entries = std::span<const FamilyMatrix::Entry>;

bool is_rare(std::size_t count, std::size_t among) {
  return among >= kFewestSiblings && count <= std::max<std::size_t>(1, among / 50);
}

/// The range of the usual sizes, if a few others lie beyond a gap that is wider than that range and
/// than `gap`.
std::optional<Interval> usual_sizes(std::vector<double> sizes, double gap) {
  if (sizes.size() < kFewestSiblings) return std::nullopt;
  const auto few = static_cast<std::ptrdiff_t>(kShareOfOneCell * static_cast<double>(sizes.size()));
  const auto low = sizes.begin() + few;
  const auto high = sizes.end() - 1 - few;
  std::ranges::nth_element(sizes, low);
  std::nth_element(low + 1, high, sizes.end());
  std::sort(sizes.begin(), low);
  std::sort(high, sizes.end());
  auto first = low;
  auto last = high;
  for (bool grew = true; grew;) {
    const double reach = std::max(gap, *last / *first);
    const bool down = first != sizes.begin() && *first < reach * first[-1];
    const bool up = last + 1 != sizes.end() && last[1] < reach * *last;
    if (down) --first;
    if (up) ++last;
    grew = down || up;
  }
  const std::ptrdiff_t odd = std::ssize(sizes) - (last - first + 1);
  return odd > 0 && odd <= few ? std::optional(Interval{*first, *last}) : std::nullopt;
}

bool is_outside(double value, const Interval& sizes) {
  return std::abs(value) < sizes.lower || std::abs(value) > sizes.upper;
}

std::string range_text(const Interval& sizes) {
  return sizes.lower == sizes.upper ? fmt::format("{:g}", sizes.lower)
                                    : fmt::format("{:g} to {:g}", sizes.lower, sizes.upper);
}

/// A family of rows, with its blocks.
class Siblings {
 public:
  Siblings(const FamilyMatrix& matrix, std::size_t first, std::size_t end, Findings& findings)
      : matrix_(matrix),
        model_(matrix.model),
        family_(matrix.families.rows.families[matrix.outline.blocks[first].rows]),
        first_(first),
        end_(end),
        findings_(findings) {}

  void check() {
    if (!family_.is_named || family_.members.size() < kFewestSiblings) return;
    check_signs();
    for (std::size_t block = first_; block < end_; ++block) check_sizes(block);
    check_sides();
    check_indices();
  }

 private:
  /// A row's terms in one block.
  struct Signs {
    RowId row;
    std::size_t terms = 0;
    unsigned pattern = 0;  // 1 if all are positive, 2 if all are negative, and otherwise 3.
  };

  [[nodiscard]] const Family& columns_of(std::size_t block) const {
    return matrix_.families.columns.families[matrix_.outline.blocks[block].columns];
  }

  /// 1 for <=, -1 for >=, and otherwise 0.
  [[nodiscard]] int sense_of(std::size_t row) const {
    return int{model_.rows()[row].upper < kInfinity} - int{model_.rows()[row].lower > -kInfinity};
  }

  /// The sense that only a few inequalities have. Those are compared as if turned round.
  [[nodiscard]] std::optional<int> rare_sense() const {
    for (const int sense : {1, -1}) {
      const auto count = [&](int wanted) {
        return static_cast<std::size_t>(std::ranges::count(
            family_.members, wanted, [&](std::size_t row) { return sense_of(row); }));
      };
      if (is_rare(count(sense), count(sense) + count(-sense))) return sense;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Signs> signs_in(std::size_t block, std::optional<int> turned) const {
    std::vector<Signs> rows;
    for (const auto& [row, column, value] : matrix_.entries(block)) {
      if (rows.empty() || rows.back().row != row) rows.push_back({row});
      ++rows.back().terms;
      rows.back().pattern |= (value > 0) != (sense_of(index(row)) == turned) ? 1U : 2U;
    }
    return rows;
  }

  /// Whether an equation is like one of its first siblings, with its two sides swapped.
  [[nodiscard]] bool is_turned_round(RowId id) const {
    const auto opposite = [](const Term& a, const Term& b) {
      return (a.value > 0) != (b.value > 0);
    };
    return std::ranges::any_of(
        std::span(family_.members).first(std::min<std::size_t>(family_.members.size(), 1000)),
        [&](std::size_t other) {
          return side_of(model_.rows()[other]) * model_.row(id).lower <= 0 &&
                 std::ranges::equal(model_.terms(id), model_.terms(row_at(other)), opposite);
        });
  }

  void check_signs() {
    const std::optional<int> turned = rare_sense();
    std::map<RowId, std::vector<std::size_t>> odd;  // With the blocks in which it is.
    std::vector<std::size_t> of_one_sign;
    for (std::size_t block = first_; block < end_; ++block) {
      const std::vector<Signs> rows = signs_in(block, turned);
      std::array<std::size_t, 4> counts{};
      std::array<Interval, 4> lengths;
      lengths.fill({kInfinity, 0});
      for (const Signs& each : rows) {
        ++counts[each.pattern];
        lengths[each.pattern].widen(
            {static_cast<double>(each.terms), static_cast<double>(each.terms)});
      }
      const auto usual = static_cast<unsigned>(std::ranges::max_element(counts) - counts.begin());
      if (usual != 3 && !is_rare(rows.size() - counts[usual], rows.size())) continue;
      if (usual != 3) of_one_sign.push_back(block);
      for (const Signs& each : rows) {
        if (each.pattern == usual || !is_rare(counts[each.pattern], rows.size())) continue;
        // A first period, or the source of a flow, has other terms and not other signs.
        const auto length = static_cast<double>(each.terms);
        if (usual == 3 ? lengths[3] == Interval{length, length} : length <= lengths[usual].upper)
          odd[each.row].push_back(block);
      }
    }
    for (const auto& [id, blocks] : odd) {
      const Row& row = model_.row(id);
      if (row.lower == row.upper && is_turned_round(id)) continue;
      findings_.add(kOddSign, place_of(model_, id), {},
                    sense_of(index(id)) == turned && blocks == of_one_sign
                        ? "it has the opposite sense to its siblings"
                        : fmt::format("its terms in {} have other signs than in its siblings",
                                      columns_of(blocks.front()).name));
    }
  }

  void check_sizes(std::size_t block) {
    const Interval& all = matrix_.outline.blocks[block].sizes;
    if (all.upper < kOddCoefficient * all.lower || !columns_of(block).is_named) return;
    const Entries entries = matrix_.entries(block);
    std::vector<double> sizes;
    sizes.reserve(entries.size());
    for (const auto& entry : entries) sizes.push_back(std::abs(entry.value));
    const std::optional<Interval> usual = usual_sizes(std::move(sizes), kOddCoefficient);
    if (!usual) return;
    for (const auto& [row, column, value] : entries) {
      if (!is_outside(value, *usual)) continue;
      findings_.add(
          kOddSize, place_of(model_, row), value,
          fmt::format("{} has the coefficient {:g}, where the others of {} have sizes of {}",
                      place_of(model_, column), value, columns_of(block).name, range_text(*usual)));
    }
  }

  /// Each sign apart, since a supply is the sum of many demands.
  void check_sides() {
    for (const double sign : {1, -1}) {
      const auto size_of = [&](std::size_t row) {
        const double side = sign * side_of(model_.rows()[row]);
        return std::isfinite(side) ? side : 0;
      };
      std::vector<double> sizes;
      for (const std::size_t row : family_.members) {
        if (size_of(row) > 0) sizes.push_back(size_of(row));
      }
      const std::optional<Interval> usual = usual_sizes(std::move(sizes), kOddSide);
      if (!usual) continue;
      for (const std::size_t row : family_.members) {
        if (size_of(row) <= 0 || !is_outside(size_of(row), *usual)) continue;
        findings_.add(
            kOddRight, place_of(model_, row_at(row)), sign * size_of(row),
            fmt::format("its right-hand side is {:g}, where its siblings' have sizes of {}",
                        sign * size_of(row), range_text(*usual)));
      }
    }
  }

  /// The columns of a block's family that are in none of these rows.
  [[nodiscard]] std::vector<std::size_t> left_out(std::size_t block) const {
    const std::vector<std::size_t>& all = columns_of(block).members;
    const Entries entries = matrix_.entries(block);
    if (static_cast<double>(entries.size()) <
        (1 - kShareOfOneCell) * static_cast<double>(all.size()))
      return all;
    std::vector<bool> met(all.back() - all.front() + 1);
    for (const auto& entry : entries) met[index(entry.column) - all.front()] = true;
    std::vector<std::size_t> rest;
    std::ranges::copy_if(all, std::back_inserter(rest),
                         [&](std::size_t column) { return !met[column - all.front()]; });
    return rest;
  }

  /// Whether another family is there for just these columns, as for a last period.
  [[nodiscard]] bool has_own_rows(std::size_t chief, std::span<const std::size_t> absent) const {
    const std::vector<FamilyBlock>& blocks = matrix_.outline.blocks;
    const auto is_absent = [&](const auto& entry) {
      return std::ranges::binary_search(absent, index(entry.column));
    };
    for (std::size_t k = 0; k < blocks.size(); ++k) {
      if (blocks[k].columns == blocks[chief].columns &&
          std::ranges::all_of(matrix_.entries(k), is_absent))
        return true;
    }
    return false;
  }

  /// Whether two of its indices share values, but are never equal. Such a network has ends.
  [[nodiscard]] bool is_of_arcs(const Family& columns) const {
    constexpr std::size_t kMostIndices = 4;
    std::array<std::set<std::string_view>, kMostIndices> values;
    std::array<std::array<bool, kMostIndices>, kMostIndices> equal{};
    for (const std::size_t column : columns.members) {
      const std::vector<std::string_view> own = indices_of(model_.columns()[column].name, columns);
      for (std::size_t k = 0; k < std::min(own.size(), kMostIndices); ++k) {
        values[k].insert(own[k]);
        for (std::size_t l = 0; l < k; ++l) equal[k][l] |= own[k] == own[l];
      }
    }
    for (std::size_t k = 0; k < kMostIndices; ++k) {
      for (std::size_t l = 0; l < k; ++l) {
        if (!equal[k][l] &&
            std::ranges::any_of(values[k], [&](auto value) { return values[l].contains(value); }))
          return true;
      }
    }
    return false;
  }

  /// The family reaches all of its largest family of columns, but for those with one index. The
  /// first value of an index is often left out on purpose, as a depot or a start.
  void check_indices() {
    std::size_t chief = first_;
    for (std::size_t block = first_; block < end_; ++block) {
      if (columns_of(block).members.size() > columns_of(chief).members.size()) chief = block;
    }
    const Family& columns = columns_of(chief);
    if (!columns.is_named || columns.members.size() < kFewestSiblings) return;
    const std::vector<std::size_t> absent = left_out(chief);
    if (absent.empty() || static_cast<double>(absent.size()) >
                              kShareOfOneCell * static_cast<double>(columns.members.size()))
      return;
    for (std::size_t block = first_; block < end_; ++block) {
      if (columns_of(block).members.size() >= family_.members.size() && left_out(block).empty())
        return;
    }
    const auto indices = [&](std::size_t column) {
      return indices_of(model_.columns()[column].name, columns);
    };
    std::vector<std::string_view> shared = indices(absent.front());
    for (const std::size_t column : absent) {
      if (model_.columns()[column].lower == model_.columns()[column].upper) return;
      const std::vector<std::string_view> own = indices(column);
      for (std::size_t k = 0; k < shared.size(); ++k) {
        if (k >= own.size() || own[k] != shared[k]) shared[k] = {};
      }
    }
    const std::vector<std::string_view> start = indices(columns.members.front());
    std::vector<std::string> values;
    bool is_start = true;
    for (std::size_t k = 0; k < shared.size(); ++k) {
      if (shared[k].empty()) continue;
      values.emplace_back(shared[k]);
      is_start &= (k < start.size() && start[k] == shared[k]) || shared[k] == "0";
    }
    if (is_start || has_own_rows(chief, absent) || is_of_arcs(columns)) return;
    findings_.add(
        kMissing, place_of(model_, row_at(family_.members.back())), {},
        fmt::format(
            "its family has no row for the index {}, and so leaves out {} of {}, such as '{}'",
            join(values, ", "), count_of(absent.size(), "column"), columns.name,
            excerpt(model_.columns()[absent.front()].name)));
  }

  const FamilyMatrix& matrix_;
  const Model& model_;
  const Family& family_;
  std::size_t first_;
  std::size_t end_;
  Findings& findings_;
};

void check_declarations(const Model& model, const Family& family, Findings& findings) {
  using Test = bool (*)(const Column&);
  constexpr std::array<std::pair<Test, std::string_view>, 3> kLacks{
      {{[](const Column& column) { return column.lower == -kInfinity; }, "has no lower bound"},
       {[](const Column& column) { return column.upper == kInfinity; }, "has no upper bound"},
       {[](const Column& column) { return !column.is_integer() && column.lower < column.upper; },
        "is continuous"}}};
  for (const auto& [lacks, words] : kLacks) {
    std::vector<std::size_t> odd;
    for (const std::size_t column : family.members) {
      if (lacks(model.columns()[column])) odd.push_back(column);
    }
    if (!is_rare(odd.size(), family.members.size())) continue;
    for (const std::size_t column : odd) {
      findings.add(kOddColumn, place_of(model, column_at(column)), {},
                   fmt::format("it {}, unlike its {}", words,
                               count_of(family.members.size() - odd.size(), "sibling")));
    }
  }
}

}  // namespace

void check_siblings(const FamilyMatrix& matrix, Findings& findings) {
  const std::vector<FamilyBlock>& blocks = matrix.outline.blocks;
  for (std::size_t first = 0, end = 0; first < blocks.size(); first = end) {
    while (end < blocks.size() && blocks[end].rows == blocks[first].rows) ++end;
    Siblings(matrix, first, end, findings).check();
  }
  for (const Family& family : matrix.families.columns.families) {
    if (family.is_named) check_declarations(matrix.model, family, findings);
  }
}

}  // namespace svmip
