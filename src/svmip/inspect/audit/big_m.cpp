#include <algorithm>

#include "svmip/inspect/audit/audit.hpp"
#include "svmip/model/hazard.hpp"

namespace svmip {
namespace {

constexpr Check kBigM{"big-m", Severity::Info, "audit each solution, by giving `solution`"};
constexpr Check kLeaky{"big-m-leak", Severity::Warning,
                       "lower M, use an indicator, or tighten the solver's integrality tolerance"};
constexpr Check kLoose{"big-m-loose", Severity::Warning, "lower M to what the bounds need"};
constexpr Check kRedundant{"redundant-row", Severity::Info, "remove the row, or check its side"};
constexpr Check kEdited{"manifest-mismatch", Severity::Warning,
                        "export again, unless the edit is intended"};
constexpr Check kTooSmall{"big-m-too-small", Severity::Warning,
                          "export without `big_m`, so that a valid M is derived"};

/// An inequality that one binary switches on and off.
struct SwitchedRow {
  RowId row;
  ColumnId binary;
  double big_m;
  double needed;  // By the bounds of the other columns. Infinite if they give none.
};

std::optional<SwitchedRow> as_switched(const Model& model, RowId id) {
  const Row& row = model.row(id);
  if ((row.lower > -kInfinity) == (row.upper < kInfinity) || !model.quadratic(id).empty())
    return std::nullopt;
  const std::span<const Term> terms = model.terms(id);
  const auto size_if_binary = [&](const Term& term) {
    const Column& column = model.column(term.column);
    return column.is_binary() && column.lower < column.upper ? std::abs(term.value) : 0;
  };
  const auto binary = std::ranges::max_element(terms, {}, size_if_binary);
  if (binary == terms.end() || size_if_binary(*binary) <= 1) return std::nullopt;
  std::vector<Term> others;
  double smallest = kInfinity;  // Among the other columns that are not binary.
  for (const Term& term : terms) {
    if (term.column == binary->column) continue;
    others.push_back(term);
    if (!model.column(term.column).is_binary()) smallest = std::min(smallest, std::abs(term.value));
  }
  if (std::abs(binary->value) <= smallest) return std::nullopt;
  const Interval reach = model.reach(others);
  const double needed = row.lower > -kInfinity
                            ? row.lower - std::min(binary->value, 0.0) - reach.lower
                            : reach.upper - row.upper + std::max(binary->value, 0.0);
  return SwitchedRow{id, binary->column, std::abs(binary->value), std::max(needed, 0.0)};
}

}  // namespace

void check_big_m(const Model& model, Findings& findings) {
  std::vector<SwitchedRow> rows;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    if (const auto row = as_switched(model, row_at(i))) rows.push_back(*row);
  }
  std::ranges::stable_sort(rows, std::greater{}, &SwitchedRow::big_m);
  for (const SwitchedRow& each : rows) {
    const std::string place = row_place(model.row(each.row).name);
    const double m = each.big_m;
    if (each.needed == 0) {
      findings.add(kRedundant, place, {}, "the bounds alone make it hold, whatever its binary is");
      continue;
    }
    // The solvers' default integrality tolerances.
    findings.add(
        m > kSafeBigM ? kLeaky : kBigM, place, m,
        fmt::format("M = {:g} on '{}' can leak {:.2g} in Cbc, {:.2g} in SCIP and HiGHS, {:.2g} in "
                    "GLPK, Gurobi and CPLEX",
                    m, excerpt(model.column(each.binary).name), m * 1e-7, m * 1e-6, m * 1e-5));
    if (m > 2 * each.needed && m > 10) {
      findings.add(kLoose, place, m,
                   fmt::format("M = {:g}, but the bounds need only {:g}", m, each.needed));
    }
  }
}

void check_manifest(const Model& model, const Manifest& manifest, Findings& findings) {
  if (const std::string difference = manifest.model.difference(model); !difference.empty()) {
    findings.add(kEdited, "model", {},
                 "the file differs from the one that its manifest describes: " + difference);
  }
  if (manifest.options.big_m && manifest.valid_big_m &&
      *manifest.options.big_m < *manifest.valid_big_m) {
    findings.add(
        kTooSmall, "model", manifest.options.big_m,
        fmt::format(
            "the fixed M = {:g} is below the provably valid {:g}, so it may cut off the optimum",
            *manifest.options.big_m, *manifest.valid_big_m));
  }
}

}  // namespace svmip
