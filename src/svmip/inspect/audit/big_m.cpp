#include "svmip/model/big_m.hpp"

#include <algorithm>

#include "svmip/inspect/audit/audit.hpp"
#include "svmip/model/hazard.hpp"

namespace svmip {
namespace {

/// The default integrality tolerance of GLPK, Gurobi and CPLEX.
constexpr double kWidestTolerance = 1e-5;
/// A leak matters from this share of the model's usual right-hand side.
constexpr double kLeakThatMatters = 0.01;
/// A real capacity may well have room to spare, but hardly this many times what is ever used.
constexpr double kLoosestCapacity = 10;

constexpr std::string_view kMend =
    "run 'svmip convert' with `tighten`, or with `encoding` indicator";
constexpr Check kBigM{"big-m", Severity::Info, "audit each solution, by giving `solution`"};
constexpr Check kLeaky{"big-m-leak", Severity::Warning, kMend};
constexpr Check kVoid{"big-m-leak", Severity::Error, kMend};
constexpr Check kLoose{"big-m-loose", Severity::Warning, "run 'svmip convert' with `tighten`"};
constexpr Check kBinds{"big-m-binds", Severity::Info,
                       "unless M is a real capacity, raise it and solve again"};
constexpr Check kRedundant{"redundant-row", Severity::Info, "remove the row, or check its side"};
constexpr Check kFraction{"continuous-switch", Severity::Warning, "declare the column binary"};
constexpr Check kEdited{"manifest-mismatch", Severity::Warning,
                        "export again, unless the edit is intended"};
constexpr Check kTooSmall{"big-m-too-small", Severity::Warning,
                          "export without `big_m`, so that a valid M is derived"};

/// The median of the right-hand sides that are not 0, in rows that have no big-M.
double usual_side(const Model& model, std::span<const SwitchedRow> switched) {
  std::vector<double> sides;
  auto next = switched.begin();
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const double size = std::abs(side_of(model.rows()[i]));
    if (next != switched.end() && next->indicator.row == row_at(i)) {
      ++next;
    } else if (size > 0 && size < kHugeBound) {
      sides.push_back(size);
    }
  }
  if (sides.empty()) return 1;
  const auto middle = sides.begin() + std::ssize(sides) / 2;
  std::ranges::nth_element(sides, middle);
  return *middle;
}

/// Such as 1e6 or 9999999.
bool is_placeholder(double m) {
  return m >= kUntrustedBigM - 1 && std::abs(m - std::pow(10, std::round(std::log10(m)))) <= 1;
}

double needed_by_bounds(const Model& model, const SwitchedRow& row) {
  const Interval reach = model.reach(row.terms(model));
  return (row.sign > 0 ? reach.upper : -reach.lower) - row.limit;
}

std::string what_is_needed(const Model& model, const SwitchedRow& row) {
  if (row.needed >= row.big_m) return "no smaller M was found to be valid";
  return row.by ? fmt::format("{} needs only {:g}", place_of(model, *row.by), row.needed)
                : fmt::format("the bounds and rows need only {:g}", row.needed);
}

}  // namespace

void check_big_m(const Model& model, const Families& families, Findings& findings) {
  std::vector<SwitchedRow> rows = switched_rows(model);
  if (rows.empty()) return;
  const double side = usual_side(model, rows);
  const auto is_roomy = [](const SwitchedRow& row) {
    return row.big_m > kLoosestCapacity * row.needed;
  };
  std::vector<std::ptrdiff_t> roomy_majority(families.rows.families.size());
  for (const SwitchedRow& row : rows)
    roomy_majority[families.rows.places[index(row.indicator.row)]] += is_roomy(row) ? 1 : -1;
  std::ranges::stable_sort(rows, std::greater{}, &SwitchedRow::big_m);
  for (const SwitchedRow& row : rows) {
    const RowId id = row.indicator.row;
    const Site place = place_of(model, id);
    const double m = row.big_m;
    const double by_bounds = needed_by_bounds(model, row);
    if (by_bounds <= 0) {
      findings.add(kRedundant, place, {}, "the bounds alone make it hold, whatever its binary is");
      continue;
    }
    const std::span<const Term> terms = model.terms(id);
    double unit = 0;
    for (const Term& term : terms) unit += std::abs(term.value) == m ? 0 : std::abs(term.value);
    const double usual = side * unit / static_cast<double>(terms.size() - 1);
    const double leak = m * kWidestTolerance;
    const bool leaks = m > kSafeBigM && (leak > kLeakThatMatters * usual || is_placeholder(m));
    if (leaks || !findings.count_note(kBigM, families.of(id))) {
      const bool is_void = m > kUntrustedBigM && leak >= row.needed;
      findings.add(!leaks    ? kBigM
                   : is_void ? kVoid
                             : kLeaky,
                   place, m,
                   fmt::format("M = {:g} on '{}' can leak {:.2g} in Cbc, {:.2g} in SCIP and HiGHS, "
                               "{:.2g} in GLPK, Gurobi and CPLEX; {}",
                               m, excerpt(model.column(row.indicator.binary).name), m * 1e-7,
                               m * 1e-6, leak, what_is_needed(model, row)));
    }
    const Family& family = families.of(id);
    const bool is_habit = !family.is_named || roomy_majority[families.rows.places[index(id)]] > 0;
    if (m > 10 && (m > 2 * by_bounds || (is_roomy(row) && (is_habit || leaks))))
      findings.add(kLoose, place, m,
                   fmt::format("M = {:g}, but {}", m, what_is_needed(model, row)));
  }
}

void check_binding_big_m(const Model& model, std::span<const double> point, Findings& findings) {
  for (const SwitchedRow& row : switched_rows(model)) {
    const auto [id, binary, trigger] = row.indicator;
    double used = -row.limit;
    for (const Term& term : row.terms(model))
      used += row.sign * term.value * point[index(term.column)];
    if (std::round(point[index(binary)]) == trigger || used < row.big_m * (1 - kSolverTolerance) ||
        !above(needed_by_bounds(model, row), row.big_m))
      continue;
    findings.add(
        kBinds, place_of(model, id), row.big_m,
        fmt::format("the solution uses all of M = {:g}, so a larger M may give a better one",
                    row.big_m));
  }
}

/// Such a column has a cost or opens several rows, and no equation ties it to anything whole.
void check_switches(const Model& model, Findings& findings) {
  constexpr double kLeastWeight = 10;
  const auto is_share = [&](const Term& term) {
    return model.column(term.column).lower >= 0 && model.column(term.column).upper <= 1;
  };
  std::map<ColumnId, std::vector<RowId>> gates;
  std::vector<bool> tied(model.columns().size());
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Row& row = model.rows()[i];
    const std::span<const Term> terms = model.terms(row_at(i));
    if (row.lower == row.upper) {
      for (const Term& term : terms) tied[index(term.column)] = true;
    }
    if (row.lower == row.upper || row.is_ranged() || side_of(row) != 0 || terms.size() < 2)
      continue;
    const auto opens = [&](const Term& term) { return (term.value < 0) == (row.upper == 0); };
    const auto gate = std::ranges::find_if(terms, opens);
    if (gate == terms.end() || model.column(gate->column).is_integer() || !is_share(*gate))
      continue;
    if (std::ranges::all_of(terms, [&](const Term& term) {
          return &term == &*gate || (!opens(term) && !is_share(term) &&
                                     std::abs(gate->value) >= kLeastWeight * std::abs(term.value));
        }))
      gates[gate->column].push_back(row_at(i));
  }
  for (const auto& [id, rows] : gates) {
    const Column& column = model.column(id);
    if (tied[index(id)] || column.lower == column.upper || (column.cost == 0 && rows.size() < 2))
      continue;
    findings.add(kFraction, place_of(model, id), {},
                 fmt::format("it is continuous, but {} uses it as a switch, which a small fraction "
                             "of it then opens",
                             place_of(model, rows.front())));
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
