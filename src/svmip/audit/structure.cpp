#include <algorithm>
#include <bit>
#include <unordered_map>

#include "svmip/audit/audit.hpp"
#include "svmip/model/squares.hpp"

namespace svmip {
namespace {

constexpr Check kCrossed{"crossed-bounds", Severity::Error, "correct one of the bounds"};
constexpr Check kNoInteger{"no-integer-in-bounds", Severity::Error,
                           "widen the bounds, or make the column continuous"};
constexpr Check kUnreachable{"unreachable-row", Severity::Error,
                             "correct the right-hand side or the columns' bounds"};
constexpr Check kEmptyRow{"empty-row", Severity::Warning,
                          "remove the row, or add the terms that it lost"};
constexpr Check kDuplicateRow{"duplicate-row", Severity::Warning, "remove one of them"};
constexpr Check kParallelRows{"parallel-rows", Severity::Warning, "keep the tighter one"};
constexpr Check kConflictingRows{"conflicting-rows", Severity::Error,
                                 "correct one of the right-hand sides"};
constexpr Check kUnusedColumn{"unused-column", Severity::Warning,
                              "remove the column, or look for a misspelt name"};
constexpr Check kNotBinary{"indicator-not-binary", Severity::Error, "declare the column binary"};
constexpr Check kNonConvex{"nonconvex-objective", Severity::Error,
                           "check the signs in Q, or use a solver for non-convex models"};
constexpr Check kUnchecked{"convexity-unchecked", Severity::Info, "rely on the solver's own check"};

bool above(double a, double b) {
  return a > b + kNegligible * (1 + std::min(std::abs(a), std::abs(b)));
}

void check_columns(const Model& model, Findings& findings) {
  std::vector<bool> used(model.columns().size());
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    for (const Term& term : model.terms(row_at(i))) used[index(term.column)] = true;
  }
  for (const QuadraticTerm& term : model.quadratic())
    used[index(term.first)] = used[index(term.second)] = true;
  for (const Indicator& indicator : model.indicators()) {
    used[index(indicator.binary)] = true;
    if (model.column(indicator.binary).is_binary()) continue;
    findings.add(kNotBinary, row_place(model.row(indicator.row).name), {},
                 fmt::format("its indicator is on {}, which is not binary",
                             column_place(model.column(indicator.binary).name)));
  }
  for (std::size_t j = 0; j < used.size(); ++j) {
    const Column& column = model.columns()[j];
    if (column.lower > column.upper || column.lower == kInfinity || column.upper == -kInfinity) {
      findings.add(kCrossed, column_place(column.name), column.lower - column.upper,
                   fmt::format("no value lies between its lower bound {} and its upper bound {}",
                               column.lower, column.upper));
    } else if (column.is_integer() &&
               std::ceil(column.lower - kNegligible) > std::floor(column.upper + kNegligible)) {
      findings.add(kNoInteger, column_place(column.name), column.lower,
                   fmt::format("it is integer, but no integer lies in [{}, {}]", column.lower,
                               column.upper));
    }
    if (!used[j] && column.cost == 0)
      findings.add(kUnusedColumn, column_place(column.name), {}, "it is in no row and has no cost");
  }
}

void check_row(const Model& model, RowId id, Findings& findings) {
  const Row& row = model.row(id);
  if (model.terms(id).empty()) findings.add(kEmptyRow, row_place(row.name), {}, "it has no terms");
  if (model.indicator_of(id) != nullptr) return;  // If it cannot hold, that only fixes its binary.
  const Interval reach = model.reach(model.terms(id));
  if (row.lower > row.upper) {
    findings.add(kCrossed, row_place(row.name), row.lower - row.upper,
                 fmt::format("no value lies between its lower side {} and its upper side {}",
                             row.lower, row.upper));
  } else if (above(row.lower, reach.upper) || above(reach.lower, row.upper)) {
    findings.add(
        kUnreachable, row_place(row.name),
        std::max(row.lower - reach.upper, reach.lower - row.upper),
        fmt::format("it must lie in [{}, {}], but the bounds allow only [{:.10g}, {:.10g}]",
                    row.lower, row.upper, reach.lower, reach.upper));
  }
}

/// Equal for rows that are multiples of one another, unless a ratio falls on a rounding boundary.
std::uint64_t direction_hash(std::span<const Term> terms) {
  std::uint64_t hash = 0;
  for (const Term& term : terms) {
    const auto ratio = static_cast<float>(term.value / terms.front().value);
    hash = (hash ^ (index(term.column) << 32U) ^ std::bit_cast<std::uint32_t>(ratio)) *
           0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 31U;
  }
  return hash;
}

void compare_rows(const Model& model, RowId first, RowId second, Findings& findings) {
  const std::span<const Term> a = model.terms(first);
  const std::span<const Term> b = model.terms(second);
  const double factor = b.front().value / a.front().value;
  const auto proportional = [&](const Term& s, const Term& t) {
    return s.column == t.column &&
           std::abs(t.value - factor * s.value) <= kLongSumRounding * std::abs(t.value);
  };
  if (!std::ranges::equal(a, b, proportional)) return;
  const Row& earlier = model.row(first);
  const Row& row = model.row(second);
  const Interval scaled{factor * (factor > 0 ? earlier.lower : earlier.upper),
                        factor * (factor > 0 ? earlier.upper : earlier.lower)};
  const bool share_a_side = (scaled.lower > -kInfinity && row.lower > -kInfinity) ||
                            (scaled.upper < kInfinity && row.upper < kInfinity);
  const std::string multiple = fmt::format("it is {:g} times {}", factor, row_place(earlier.name));
  if (above(scaled.lower, row.upper) || above(row.lower, scaled.upper)) {
    findings.add(kConflictingRows, row_place(row.name), factor,
                 multiple + ", and both cannot hold");
  } else if (factor == 1 && scaled == Interval{row.lower, row.upper}) {
    findings.add(kDuplicateRow, row_place(row.name), {}, "it repeats " + row_place(earlier.name));
  } else if (share_a_side) {  // Otherwise the two are just a range.
    findings.add(kParallelRows, row_place(row.name), factor, multiple);
  }
}

void check_convexity(const Model& model, Findings& findings) {
  try {
    const Squares squares = sum_of_squares(model);
    if (squares.convex()) return;
    findings.add(kNonConvex, column_place(model.column(squares.witness).name),
                 squares.negative_eigenvalue,
                 fmt::format("the objective is not {}: scaled to a unit diagonal, its block of Q "
                             "has an eigenvalue of {:.3g} on the wrong side of 0",
                             model.header().sense == Sense::Minimise ? "convex" : "concave",
                             std::abs(squares.negative_eigenvalue)));
  } catch (const InputError& too_large) {
    findings.add(kUnchecked, "objective", {}, too_large.what());
  }
}

}  // namespace

void check_structure(const Model& model, Findings& findings) {
  check_columns(model, findings);
  std::unordered_map<std::uint64_t, std::array<RowId, 2>> seen;  // The first and the latest.
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const RowId id = row_at(i);
    check_row(model, id, findings);
    if (model.terms(id).empty() || model.indicator_of(id) != nullptr) continue;
    const auto [entry, added] =
        seen.try_emplace(direction_hash(model.terms(id)), std::array{id, id});
    if (added) continue;
    auto& [first, latest] = entry->second;
    compare_rows(model, first, id, findings);
    if (latest != first) compare_rows(model, latest, id, findings);
    latest = id;
  }
  check_convexity(model, findings);
}

}  // namespace svmip
