#include "svmip/mps/writer.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "svmip/modelfile/portable.hpp"

namespace svmip {
namespace {

/// 'G', 'L' or 'E'. A free row is a 'G' with an infinite right-hand side: readers discard 'N' rows.
char row_type(const Row& row) {
  if (row.lower == row.upper) return 'E';
  if (row.is_ranged()) return exact_range(row).value().from_lower ? 'G' : 'L';
  return row.upper < kInfinity ? 'L' : 'G';
}

double finite(double bound) { return std::clamp(bound, -kInfiniteBound, kInfiniteBound); }

void write_columns(const Model& model, OutputFile& out) {
  std::vector<std::size_t> ends(model.columns().size() + 1);
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    for (const Term& term : model.terms(row_at(i))) ++ends[index(term.column) + 1];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<RowId> rows(model.nonzeros());
  std::vector<double> values(model.nonzeros());
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    for (const Term& term : model.terms(row_at(i))) {
      const std::size_t at = ends[index(term.column)]++;
      rows[at] = row_at(i);
      values[at] = term.value;
    }
  }

  out << "COLUMNS\n";
  bool in_integers = false;
  const auto mark = [&](bool integer) {
    if (integer != in_integers)
      out << " MARKER 'MARKER' " << (integer ? "'INTORG'\n" : "'INTEND'\n");
    in_integers = integer;
  };
  for (std::size_t j = 0, at = 0; j < model.columns().size(); ++j) {
    const Column& column = model.columns()[j];
    mark(column.is_integer());
    const std::string lead = " " + column.name + " ";
    // Coin and GLPK reject a column that first appears under BOUNDS.
    if (column.cost != 0 || at == ends[j])
      out << lead << model.header().objective_name << " " << column.cost << "\n";
    for (; at < ends[j]; ++at) out << lead << model.row(rows[at]).name << " " << values[at] << "\n";
  }
  mark(false);
}

void write_sides(const Model& model, OutputFile& out) {
  out << "RHS\n";  // Coin and SCIP need the heading even if nothing follows.
  if (model.header().constant != 0) {
    out << " RHS " << model.header().objective_name << " " << -model.header().constant << "\n";
  }
  bool first = true;  // CPLEX warns of a section with no line.
  for (const Row& row : model.rows()) {
    const double side = finite(row_type(row) == 'L' ? row.upper : row.lower);
    if (std::exchange(first, false) || side != 0) out << " RHS " << row.name << " " << side << "\n";
  }
  if (std::ranges::any_of(model.rows(), &Row::is_ranged)) out << "RANGES\n";
  for (const Row& row : model.rows()) {
    if (row.is_ranged())
      out << " RNG " << row.name << " " << exact_range(row).value().range << "\n";
  }
}

void write_bounds(const Model& model, ColumnId id, OutputFile& out) {
  const Column& column = model.column(id);
  if (model.semi_of(id) != nullptr) {
    const Interval stated = model.stated_bounds(id);
    // CPLEX has no SI, and takes SC between integer markers for it.

    out << " LO BND " << column.name << " " << finite(stated.lower) << "\n"
        << " SC BND " << column.name << " " << finite(stated.upper) << "\n";
    return;
  }
  if (column.lower == column.upper) {
    out << " FX BND " << column.name << " " << finite(column.lower) << "\n";
    return;
  }
  if (column.lower == -kInfinity) {
    out << (column.upper == kInfinity ? " FR BND " : " MI BND ") << column.name << "\n";
  } else if (column.lower != 0 || column.upper < 0) {
    out << " LO BND " << column.name << " " << finite(column.lower) << "\n";
  }
  if (column.upper < kInfinity) {
    out << " UP BND " << column.name << " " << finite(column.upper) << "\n";
  } else if (column.is_integer() && column.lower > -kInfinity) {
    out << " PL BND " << column.name << "\n";  // Else readers take the column as binary.
  }
}

void write_sets(const Model& model, OutputFile& out) {
  if (!model.sets().empty()) out << "SOS\n";
  for (const OrderedSet& set : model.sets()) {
    out << (set.type == SosType::One ? " S1 " : " S2 ") << set.name << "\n";
    for (const Term& member : set.members)
      out << "    " << model.column(member.column).name << " " << member.value << "\n";
  }
}

void write_quadratic(const Model& model, OutputFile& out) {
  const auto entry = [&](ColumnId first, ColumnId second, double value) {
    out << " " << model.column(first).name << " " << model.column(second).name << " " << value
        << "\n";
  };
  if (!model.quadratic().empty()) out << "QUADOBJ\n";
  for (const auto& [first, second, value] : model.quadratic()) entry(first, second, value);
  for (const QuadraticRow& part : model.quadratic_rows()) {
    out << "QCMATRIX " << model.row(part.row).name << "\n";
    for (const auto& [first, second, value] : part.terms) {
      entry(first, second, value / 2);
      if (first != second) entry(second, first, value / 2);
    }
  }
}

}  // namespace

void write_mps(const Model& model, std::span<const std::string> comments, OutputFile& out) {
  for (const std::string& comment : comments) out << "* " << comment << "\n";
  out << "NAME " << model.header().name << " FREE\n";  // Without FREE, Coin reads fixed columns.
  if (model.header().sense == Sense::Maximise) out << "OBJSENSE\n    MAX\n";
  out << "ROWS\n N " << model.header().objective_name << "\n";
  for (auto [role, heading] : {std::pair(RowRole::Ordinary, ""),
                               {RowRole::UserCut, "USERCUTS\n"},
                               {RowRole::Lazy, "LAZYCONS\n"},
                               {RowRole::Lazy2, "LAZYCONS 2\n"},
                               {RowRole::Lazy3, "LAZYCONS 3\n"}}) {
    for (const Row& row : model.rows()) {
      if (row.role == role)
        out << std::exchange(heading, "") << std::string{' ', row_type(row), ' '} << row.name
            << "\n";
    }
  }
  write_columns(model, out);
  write_sides(model, out);
  out << "BOUNDS\n";
  for (std::size_t j = 0; j < model.columns().size(); ++j) write_bounds(model, column_at(j), out);
  // SCIP needs the last sections in this order.
  write_sets(model, out);
  write_quadratic(model, out);
  if (!model.indicators().empty()) out << "INDICATORS\n";
  for (const Indicator& indicator : model.indicators()) {
    out << " IF " << model.row(indicator.row).name << " " << model.column(indicator.binary).name
        << (indicator.trigger == 0 ? " 0\n" : " 1\n");
  }
  out << "ENDATA\n";
}

}  // namespace svmip
