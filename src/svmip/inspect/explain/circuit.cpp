#include <algorithm>

#include "svmip/inspect/explain/submodel.hpp"
#include "svmip/solvers/coin/basis.hpp"

namespace svmip {
namespace {

/// The multipliers y >= 0 under which a part's inequalities g'x >= h add up to 0 >= 1. Row j is for
/// its column j, and the last row for the sides.
struct Farkas {
  /// With `first_at_one`, the last row says that instead if there are as many multipliers as rows.
  /// It is sparse, where the sides' row would make the factors take quadratic time.
  Farkas(const Submodel& part, bool first_at_one) {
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
    is_square = first_at_one && owners.size() == rows.size();
    if (is_square) rows.back() = {{column_at(0), 1}};
    for (const std::vector<Term>& terms : rows) {
      const double side = &terms == &rows.back() ? 1 : 0;
      model.add_row({"", side, side}, terms);
    }
  }

  Model model;
  bool is_square = false;
  std::vector<std::size_t> owners;  // The member behind each multiplier.
};

/// The multipliers of a basis are the only combination of its members in which the columns cancel.
/// Without one whose multiplier is clear of 0, the rest are independent, so they can all be met.
Members needed_members(const Submodel& part, const Farkas& farkas, const LinearProgram& program) {
  const Basis basis(farkas.model, program);
  if (basis.singular()) return {};
  std::vector<double> side(basis.size());
  side.back() = 1;
  const std::vector<double> multipliers = basis.solve(side);
  std::vector<long double> rest(side.begin(), side.end());
  for (const auto& [row, column, value] : basis.entries())
    rest[row] -= static_cast<long double>(value) * multipliers[column];
  const std::vector<double> errors = basis.solve(std::vector<double>(rest.begin(), rest.end()));
  const double noise = kFactorNoise * norm_inf(multipliers);
  Members needed;
  for (std::size_t k = 0; k < basis.columns().size(); ++k) {
    if (multipliers[k] > noise + 1000 * std::abs(errors[k]))
      needed.push_back(part.members[farkas.owners[index(basis.columns()[k])]]);
  }
  return needed;
}

/// Independent inequalities leave a cone with room in it, and so points that are whole too.
bool is_cone(const Model& model) {
  const auto is_one_sided = [](const Row& row) {
    return std::isinf(row.lower) || std::isinf(row.upper);
  };
  return std::ranges::all_of(model.rows(), is_one_sided);
}

}  // namespace

/// The sum of the multipliers overlooks many small ones, so each round prices a row by the inverse
/// of its last multiplier (Candès, Wakin and Boyd, 2008).
Members with_fewer_rows(const Model& model, Members members, const Deadline& deadline) {
  constexpr int kRounds = 4;
  constexpr double kPriceOfBound = 1e-4;
  constexpr double kLeastShare = 1e-4;
  std::erase_if(members, [](const Member& member) { return member.is_of_column(); });
  const Submodel part(model, with_bounds(model, members));
  Farkas farkas(part, false);
  const auto is_bound = [&](std::size_t k) {
    return part.members[farkas.owners[k]].is_of_column();
  };
  std::vector<double> last(farkas.owners.size(), 1);
  for (int round = 0; round < kRounds && !last.empty(); ++round) {
    const double largest = norm_inf(last);
    for (std::size_t k = 0; k < last.size(); ++k)
      farkas.model.column(column_at(k)).cost =
          is_bound(k) ? kPriceOfBound : 1 / (last[k] / largest + kLeastShare);
    LinearProgram program(farkas.model);
    if (program.solve(deadline) != Status::Optimal) break;
    members.clear();
    const double noise = kShortSumRounding * norm_inf(program.point());
    for (std::size_t k = 0; k < last.size(); ++k) {
      last[k] = is_bound(k) ? 0 : program.point()[k];
      const Member& owner = part.members[farkas.owners[k]];
      if (last[k] > noise && (members.empty() || members.back() != owner)) members.push_back(owner);
    }
    if (members.empty()) break;
  }
  return with_bounds(model, std::move(members));
}

Circuit find_circuit(const Model& model, Members members, const Deadline& deadline) {
  // The members that propagation finds are often a circuit already, and then need no search.
  for (bool hopeful = true;; hopeful = false) {
    const Submodel part(model, members);
    const Farkas farkas(part, hopeful);
    LinearProgram program(farkas.model);
    if (farkas.is_square) {
      program.start_from(std::vector(program.columns(), Standing::Basic),
                         std::vector(program.columns(), Standing::AtLower));
    }
    if (farkas.owners.empty()) return {};
    const bool solved = program.solve(deadline) == Status::Optimal;
    if (farkas.is_square && !(solved && std::ranges::min(program.point()) > kFactorNoise)) continue;
    if (!solved) return {};
    members = {};
    const double noise = kShortSumRounding * norm_inf(program.point());
    for (std::size_t k = 0; k < farkas.owners.size(); ++k) {
      const Member& owner = part.members[farkas.owners[k]];
      if (program.point()[k] > noise && (members.empty() || members.back() != owner))
        members.push_back(owner);
    }
    if (members.size() < part.members.size()) continue;
    if (part.model.is_discrete() && !is_cone(part.model)) return {members, {}};
    return {members, needed_members(part, farkas, program)};
  }
}

}  // namespace svmip
