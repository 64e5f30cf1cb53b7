#include <algorithm>

#include "svmip/inspect/audit/audit.hpp"
#include "svmip/model/propagation.hpp"
#include "svmip/model/squares.hpp"
#include "svmip/model/usage.hpp"

namespace svmip {
namespace {

constexpr Check kCrossed{"crossed-bounds", Severity::Error, "correct one of the bounds"};
constexpr Check kNoInteger{"no-integer-in-bounds", Severity::Error,
                           "widen the bounds, or make the column continuous"};
constexpr Check kUnreachable{"unreachable-row", Severity::Error,
                             "correct the right-hand side or the columns' bounds"};
constexpr Check kEmptyRow{"empty-row", Severity::Warning,
                          "remove the row, or add the terms that it lost"};
constexpr Check kContradiction{"infeasible-bounds", Severity::Error,
                               "run 'svmip explain' for the conflict and its least repair"};
constexpr Check kWithinTolerance{"within-tolerance", Severity::Warning,
                                 "give the data more digits, or leave the row some room"};
constexpr Check kUnboundedColumn{"unbounded-column", Severity::Error,
                                 "bound the column, or check the sign of its cost"};
constexpr Check kTiedWeights{"tied-weights", Severity::Warning, "give each member its own weight"};
constexpr Check kUnusedColumn{"unused-column", Severity::Warning,
                              "remove the column, or look for a misspelt name"};
constexpr Check kNotBinary{"indicator-not-binary", Severity::Error, "declare the column binary"};
constexpr Check kNonConvex{"nonconvex-objective", Severity::Error,
                           "check the signs in Q, or use a solver for non-convex models"};
constexpr Check kUnchecked{"convexity-unchecked", Severity::Info, "rely on the solver's own check"};

void check_columns(const Model& model, double feasibility, Findings& findings) {
  const std::vector<bool> used = columns_in_use(model);
  for (const Indicator& indicator : model.indicators()) {
    if (model.column(indicator.binary).is_binary()) continue;
    findings.add(kNotBinary, row_place(model.row(indicator.row).name), {},
                 fmt::format("its indicator is on {}, which is not binary",
                             column_place(model.column(indicator.binary).name)));
  }
  for (std::size_t j = 0; j < used.size(); ++j) {
    const Column& column = model.columns()[j];
    if (column.lower > column.upper + 2 * feasibility || column.lower == kInfinity ||
        column.upper == -kInfinity) {
      findings.add(kCrossed, column_place(column.name), column.lower - column.upper,
                   fmt::format("no value lies between its lower bound {} and its upper bound {}",
                               column.lower, column.upper));
    } else if (column.is_integer() && std::ceil(column.lower - feasibility - kNegligible) >
                                          std::floor(column.upper + feasibility + kNegligible)) {
      findings.add(kNoInteger, column_place(column.name), column.lower,
                   fmt::format("it is integer, but no integer lies in [{}, {}]", column.lower,
                               column.upper));
    }
    if (!used[j] && column.cost == 0)
      findings.add(kUnusedColumn, column_place(column.name), {}, "it is in no row and has no cost");
  }
}

void check_row(const Model& model, RowId id, double feasibility, Findings& findings) {
  const Row& row = model.row(id);
  if (!model.quadratic(id).empty()) return;
  if (model.terms(id).empty()) findings.add(kEmptyRow, row_place(row.name), {}, "it has no terms");
  if (model.indicator_of(id) != nullptr) return;  // If it cannot hold, that only fixes its binary.
  const Interval reach = model.reach(model.terms(id));
  double room = feasibility;
  for (const Term& term : model.terms(id))
    room += model.column(term.column).is_integer() ? 0 : feasibility * std::abs(term.value);
  if (row.lower > row.upper + 2 * feasibility) {
    findings.add(kCrossed, row_place(row.name), row.lower - row.upper,
                 fmt::format("no value lies between its lower side {} and its upper side {}",
                             row.lower, row.upper));
  } else if (above(row.lower, reach.upper + room) || above(reach.lower, row.upper + room)) {
    findings.add(
        kUnreachable, row_place(row.name),
        std::max(row.lower - reach.upper, reach.lower - row.upper),
        fmt::format("it must lie in [{}, {}], but the bounds allow only [{:.10g}, {:.10g}]",
                    row.lower, row.upper, reach.lower, reach.upper));
  }
}

void check_sets(const Model& model, Findings& findings) {
  for (const OrderedSet& set : model.sets()) {
    const auto tie = std::ranges::adjacent_find(set.members, {}, &Term::value);
    if (set.type == SosType::One || tie == set.members.end()) continue;
    findings.add(
        kTiedWeights, set_place(set.name), tie->value,
        fmt::format("two members have the weight {}, so their order is unclear", tie->value));
  }
}

/// A column with a cost, which nothing stops from moving the way that the objective wants.
void check_unbounded(const Model& model, Findings& findings) {
  const double sense = model.header().sense == Sense::Minimise ? 1 : -1;
  const auto rises = [&](ColumnId id) { return sense * model.column(id).cost < 0; };
  std::vector<bool> held = columns_in_squares_or_sets(model);
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Row& row = model.rows()[i];
    for (const Term& term : model.terms(row_at(i))) {
      if (std::isfinite(rises(term.column) == (term.value > 0) ? row.upper : row.lower))
        held[index(term.column)] = true;
    }
  }
  for (std::size_t j = 0; j < held.size(); ++j) {
    const Column& column = model.columns()[j];
    const bool up = rises(column_at(j));
    if (held[j] || column.cost == 0 || std::isfinite(up ? column.upper : column.lower)) continue;
    findings.add(kUnboundedColumn, column_place(column.name), column.cost,
                 fmt::format("the objective gains as it {}, and no bound or row stops it, so the "
                             "model has no optimum",
                             up ? "rises" : "falls"));
  }
}

/// The place where a contradiction ends, and what it is.
std::pair<Site, std::string> describe(const Model& model, const Contradiction& found) {
  std::vector<std::string> others;
  for (const RowId id : found.rows) others.push_back(model.row(id).name);
  for (const std::size_t set : found.sets) others.push_back(model.sets()[set].name);
  if (found.column) {
    return {column_place(model.column(*found.column).name),
            others.empty() ? "its bounds leave it no value"
                           : fmt::format("given {}, it has no value left", list_some(others))};
  }
  others.erase(others.begin());
  const Row& row = model.row(found.rows.front());
  return {
      row_place(row.name),
      others.empty()
          ? fmt::format("with its integers whole, it cannot lie in [{}, {}]", row.lower, row.upper)
          : fmt::format("it must lie in [{}, {}], but given {} it can reach only [{:.5g}, {:.5g}]",
                        row.lower, row.upper, list_some(others), found.reach.lower,
                        found.reach.upper)};
}

void check_propagation(const Model& model, double feasibility, Findings& findings) {
  const std::optional<Contradiction> exact = propagate(model, 0);
  if (!exact) return;
  const std::optional<Contradiction> loose = propagate(model, feasibility);
  auto [place, message] = describe(model, loose ? *loose : *exact);
  if (!loose)
    message = fmt::format("the model can hold only within the tolerance of {:g}: {}", feasibility,
                          message);
  findings.add(loose ? kContradiction : kWithinTolerance, place, {}, std::move(message));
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

void check_structure(const Model& model, double feasibility, Findings& findings) {
  const std::size_t errors = findings.count(Severity::Error);
  check_columns(model, feasibility, findings);
  for (std::size_t i = 0; i < model.rows().size(); ++i)
    check_row(model, row_at(i), feasibility, findings);
  check_parallel_rows(model, feasibility, findings);
  // It would only find the same again.
  if (findings.count(Severity::Error) == errors) check_propagation(model, feasibility, findings);
  check_sets(model, findings);
  check_unbounded(model, findings);
  check_convexity(model, findings);
}

}  // namespace svmip
