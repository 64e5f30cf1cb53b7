// Rows that are multiples of one another, or nearly so.
#include <algorithm>

#include "svmip/base/hash.hpp"
#include "svmip/inspect/audit/audit.hpp"

namespace svmip {
namespace {

/// Rows that differ by less than a solver's tolerance are the same to it.
constexpr double kNearlyParallel = kFeasibilityTolerance;

constexpr Check kDuplicateRow{"duplicate-row", Severity::Warning, "remove one of them"};
constexpr Check kParallelRows{"parallel-rows", Severity::Warning, "keep the tighter one"};
constexpr Check kConflictingRows{"conflicting-rows", Severity::Error,
                                 "correct one of the right-hand sides"};
constexpr Check kNearRows{"nearly-parallel-rows", Severity::Warning,
                          "make them the same and keep one, or replace one with their difference"};

/// Sorting by this brings parallel rows together.
struct Direction {
  std::uint64_t pattern = 0;  // Of the columns, and of the signs relative to the first.
  double slope = 0;           // A weighted sum of the logarithms of the ratios to the first.
  RowId row{};

  // NOLINTNEXTLINE(modernize-use-nullptr): the zero is in the code that the compiler writes.
  auto operator<=>(const Direction&) const = default;
};

Direction direction_of(const Model& model, RowId id) {
  Direction direction{.row = id};
  const std::span<const Term> terms = model.terms(id);
  for (const Term& term : terms) {
    const double ratio = term.value / terms.front().value;
    direction.pattern = mix(direction.pattern, 2 * index(term.column) + (ratio > 0 ? 1 : 2));
    direction.slope += static_cast<double>(1024 + direction.pattern % 1024) *
                       (std::log(std::abs(term.value)) - std::log(std::abs(terms.front().value)));
  }
  if (std::isnan(direction.slope)) direction.slope = 0;
  return direction;
}

/// The largest relative difference between one row's coefficients and a multiple of another's.
double distance_between(const Model& model, RowId first, RowId second) {
  const std::span<const Term> a = model.terms(first);
  const std::span<const Term> b = model.terms(second);
  if (!std::ranges::equal(a, b, {}, &Term::column, &Term::column)) return kInfinity;
  const double factor = b.front().value / a.front().value;
  double distance = 0;
  for (std::size_t k = 0; k < a.size(); ++k)
    distance = std::max(distance, std::abs(1 - factor * a[k].value / b[k].value));
  return distance;
}

void compare_rows(const Model& model, RowId first, RowId second, double feasibility,
                  Findings& findings) {
  const double factor = model.terms(second).front().value / model.terms(first).front().value;
  const Row& earlier = model.row(first);
  const Row& row = model.row(second);
  const Interval scaled{factor * (factor > 0 ? earlier.lower : earlier.upper),
                        factor * (factor > 0 ? earlier.upper : earlier.lower)};
  const bool share_a_side = (scaled.lower > -kInfinity && row.lower > -kInfinity) ||
                            (scaled.upper < kInfinity && row.upper < kInfinity);
  const std::string multiple = fmt::format("it is {:g} times {}", factor, row_place(earlier.name));
  const double room = feasibility * (1 + std::abs(factor));
  if (above(scaled.lower, row.upper + room) || above(row.lower, scaled.upper + room)) {
    findings.add(kConflictingRows, row_place(row.name), factor,
                 multiple + ", and both cannot hold");
  } else if (factor == 1 && scaled == Interval{row.lower, row.upper}) {
    findings.add(kDuplicateRow, row_place(row.name), {},
                 fmt::format("it repeats {}", row_place(earlier.name)));
  } else if (share_a_side) {  // Otherwise the two are just a range.
    findings.add(kParallelRows, row_place(row.name), factor, multiple);
  }
}

}  // namespace

void check_parallel_rows(const Model& model, double feasibility, Findings& findings) {
  std::vector<Direction> directions;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const RowId id = row_at(i);
    if (!model.terms(id).empty() && model.is_plain(id))
      directions.push_back(direction_of(model, id));
  }
  std::ranges::sort(directions);
  std::vector<std::pair<RowId, RowId>> pairs;  // The later row first.
  for (auto first = directions.begin(), end = first; first != directions.end(); first = end) {
    end = std::find_if(first + 1, directions.end(), [&](const Direction& each) {
      return !(distance_between(model, first->row, each.row) <= kLongSumRounding);
    });
    std::ranges::sort(first, end, {}, &Direction::row);
    for (auto each = first + 1; each < end; ++each) {
      pairs.emplace_back(each->row, first->row);
      if (each - 1 != first) pairs.emplace_back(each->row, (each - 1)->row);
    }
    if (end != directions.end() && distance_between(model, first->row, end->row) <= kNearlyParallel)
      pairs.emplace_back(std::max(first->row, end->row), std::min(first->row, end->row));
  }
  std::ranges::sort(pairs);
  for (const auto& [row, earlier] : pairs) {
    if (const double distance = distance_between(model, earlier, row);
        distance <= 2 * kLongSumRounding) {
      compare_rows(model, earlier, row, feasibility, findings);
    } else {
      findings.add(
          kNearRows, row_place(model.row(row).name), distance,
          fmt::format(
              "it is nearly parallel to {}: their coefficients differ by {:.2g}, relatively",
              row_place(model.row(earlier).name), distance));
    }
  }
}

}  // namespace svmip
