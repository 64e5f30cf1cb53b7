#include "svmip/inspect/audit/audit.hpp"

namespace svmip {
namespace {

constexpr double kHugeEntry = 1e15;  // HiGHS rejects it.
constexpr double kWidestRow = 1e6;
constexpr double kWidestMatrix = 1e8;

constexpr Check kTiny{"tiny-entry", Severity::Warning, "remove it, or rescale the row or column"};
constexpr Check kHuge{"huge-entry", Severity::Warning, "rescale the row or column"};
constexpr Check kInfinite{"huge-bound", Severity::Warning, "remove the bound, or rescale"};
constexpr Check kRowRange{"row-range", Severity::Warning, "rescale the columns, or lower a big-M"};
constexpr Check kMatrixRange{"matrix-range", Severity::Warning,
                             "rescale rows and columns towards 1"};

void include(std::optional<Interval>& range, double value) {
  if (value == 0 || !std::isfinite(value)) return;
  if (!range) range = {kInfinity, 0};
  range->widen({std::abs(value), std::abs(value)});
}

void check_bounds(const Site& place, double lower, double upper, Findings& findings) {
  for (const double value : {lower, upper}) {
    if (std::isfinite(value) && std::abs(value) >= kHugeBound) {
      findings.add(kInfinite, place, value,
                   fmt::format("most solvers take its bound {:g} as infinite", value));
    }
    if (lower == upper) return;
  }
}

void check_entries(const Model& model, RowId id, Findings& findings) {
  const std::string& name = model.row(id).name;
  std::optional<Interval> range;
  for (const Term& term : model.terms(id)) {
    include(range, term.value);
    const bool tiny = std::abs(term.value) <= kSmallestEntry;
    if (!tiny && std::abs(term.value) < kHugeEntry) continue;
    findings.add(tiny ? kTiny : kHuge, row_place(name), term.value,
                 fmt::format("the coefficient {:g} of {} is one that solvers {}", term.value,
                             column_place(model.column(term.column).name),
                             tiny ? "drop" : "reject or take as infinite"));
  }
  if (range && range->upper > kWidestRow * range->lower) {
    findings.add(kRowRange, row_place(name), range->upper / range->lower,
                 fmt::format("its coefficients run from {:g} to {:g}, a ratio above {:g}",
                             range->lower, range->upper, kWidestRow));
  }
}

}  // namespace

Ranges measure_ranges(const Model& model) {
  Ranges ranges;
  for (const Column& column : model.columns()) {
    include(ranges.objective, column.cost);
    include(ranges.bounds, column.lower);
    include(ranges.bounds, column.upper);
  }
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    include(ranges.sides, model.rows()[i].lower);
    include(ranges.sides, model.rows()[i].upper);
    for (const Term& term : model.terms(row_at(i))) include(ranges.matrix, term.value);
  }
  for (const QuadraticTerm& term : model.quadratic()) include(ranges.quadratic, term.value);
  for (const QuadraticRow& part : model.quadratic_rows()) {
    for (const QuadraticTerm& term : part.terms) include(ranges.quadratic, term.coefficient());
  }
  for (const SemiColumn& semi : model.semis()) include(ranges.bounds, semi.threshold);
  return ranges;
}

void check_numerics(const Model& model, Findings& findings) {
  for (const Column& column : model.columns()) {
    check_bounds(column_place(column.name), column.lower, column.upper, findings);
    if (std::abs(column.cost) >= kHugeBound) {
      findings.add(kHuge, column_place(column.name), column.cost,
                   fmt::format("solvers take its cost {:g} as infinite", column.cost));
    }
  }
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    check_bounds(row_place(model.rows()[i].name), model.rows()[i].lower, model.rows()[i].upper,
                 findings);
    check_entries(model, row_at(i), findings);
  }
  if (const auto range = measure_ranges(model).matrix;
      range && range->upper > kWidestMatrix * range->lower) {
    findings.add(kMatrixRange, "matrix", range->upper / range->lower,
                 fmt::format("the coefficients run from {:g} to {:g}, a ratio above {:g}",
                             range->lower, range->upper, kWidestMatrix));
  }
}

}  // namespace svmip
