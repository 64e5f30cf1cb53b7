#include <algorithm>

#include "svmip/inspect/explain/submodel.hpp"
#include "svmip/solvers/coin/basis.hpp"

namespace svmip {
namespace {

/// The multipliers y >= 0 under which a part's inequalities g'x >= h add up to 0 >= 1. Row j is for
/// its column j, and the last row for the sides.
struct Farkas {
  explicit Farkas(const Submodel& part) {
    const Model& of = part.model;
    std::vector<std::vector<Term>> rows(of.columns().size() + 1);
    const auto add = [&](std::size_t owner, std::span<const Term> terms, double sign, double side) {
      if (std::isinf(side)) return;
      double size = terms.empty() ? 1 : 0;
      for (const Term& term : terms) size = std::max(size, std::abs(term.value));
      const ColumnId id = model.add_column({.name = "", .cost = 1});
      for (const Term& term : terms)
        rows[index(term.column)].push_back({id, sign * term.value / size});
      rows.back().push_back({id, sign * side / size});
      owners.push_back(owner);
    };
    for (std::size_t k = 0; k < part.local.size(); ++k) {
      const auto [kind, at] = part.local[k];
      const std::array bound{Term{column_at(at), 1}};
      if (kind == Member::Kind::Lower) add(k, bound, 1, of.columns()[at].lower);
      if (kind == Member::Kind::Upper) add(k, bound, -1, of.columns()[at].upper);
      if (kind != Member::Kind::Row || !of.is_plain(row_at(at))) continue;
      add(k, of.terms(row_at(at)), 1, of.rows()[at].lower);
      add(k, of.terms(row_at(at)), -1, of.rows()[at].upper);
    }
    for (const std::vector<Term>& terms : rows) {
      const double side = &terms == &rows.back() ? 1 : 0;
      model.add_row({"", side, side}, terms);
    }
  }

  Model model;
  std::vector<std::size_t> owners;  // The member behind each multiplier.
};

/// Whether the point meets all of a part but one member.
bool meets_the_rest(Model& model, Member left_out, std::span<const double> point) {
  const auto without = [&](auto& bounded, bool lower, bool upper) {
    const Interval kept{bounded.lower, bounded.upper};
    if (lower) bounded.lower = -kInfinity;
    if (upper) bounded.upper = kInfinity;
    const bool met = find_violations(model, point).empty();
    bounded.lower = kept.lower;
    bounded.upper = kept.upper;
    return met;
  };
  if (!left_out.is_of_column()) return without(model.row(row_at(left_out.at)), true, true);
  const bool lower = left_out.kind == Member::Kind::Lower;
  return without(model.column(column_at(left_out.at)), lower, !lower);
}

/// A row of the inverse of the basis is, up to a factor, a point at which all the other members
/// hold with equality.
Members needed_members(Submodel part, const Farkas& farkas, const LinearProgram& program,
                       const Deadline& deadline) {
  const Basis basis(farkas.model, program);
  Members needed;
  std::vector<double> unit(basis.size());
  for (std::size_t k = 0; k < basis.columns().size() && !basis.singular() && !deadline.reached();
       ++k) {
    unit[k] = 1;
    std::vector<double> point = basis.solve_transposed(unit);
    unit[k] = 0;
    const double factor = -point.back();
    point.pop_back();
    for (double& value : point) value /= factor;
    const std::size_t owner = farkas.owners[index(basis.columns()[k])];
    if (meets_the_rest(part.model, part.local[owner], point)) needed.push_back(part.members[owner]);
  }
  return needed;
}

}  // namespace

Circuit find_circuit(const Model& model, Members members, const Deadline& deadline) {
  for (;;) {
    Submodel part(model, std::move(members));
    const Farkas farkas(part);
    LinearProgram program(farkas.model);
    if (farkas.owners.empty() || program.solve(deadline) != Status::Optimal) return {};
    members = {};
    const double noise = kShortSumRounding * norm_inf(program.point());
    for (std::size_t k = 0; k < farkas.owners.size(); ++k) {
      const Member& owner = part.members[farkas.owners[k]];
      if (program.point()[k] > noise && (members.empty() || members.back() != owner))
        members.push_back(owner);
    }
    if (members.size() < part.members.size()) continue;
    // These points would seldom be whole, and an indicator's binary has bounds that are no members.
    if (part.model.is_discrete()) return {members, {}};
    return {members, needed_members(std::move(part), farkas, program, deadline)};
  }
}

}  // namespace svmip
