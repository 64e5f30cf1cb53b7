#include <algorithm>
#include <map>
#include <set>

#include "svmip/inspect/explain/explain.hpp"
#include "svmip/inspect/explain/submodel.hpp"
#include "svmip/model/lowering.hpp"
#include "svmip/model/propagation.hpp"
#include "svmip/model/text.hpp"
#include "svmip/solvers/checked_search.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/solvers/solve_model.hpp"

namespace svmip {
namespace {

/// A test of a discrete part gets this long at first, and four times as long in each further round.
constexpr double kFirstTestSeconds = 0.25;
/// With unbounded integers a test may never end, so unless the user set a limit the rounds stop.
constexpr int kUnaskedRounds = 3;
constexpr double kCheckSeconds = 1;
constexpr std::ptrdiff_t kFewRows = 4;
/// The time for that is quadratic, and nobody reads a longer conflict row by row.
constexpr std::ptrdiff_t kMostRowsToThin = 2000;

Members rows_as_members(std::span<const RowId> rows) {
  Members members;
  for (const RowId row : rows) members.push_back({Member::Kind::Row, index(row)});
  return members;
}

Members members_of(const Model& model, const Contradiction& found) {
  Members members = rows_as_members(found.rows);
  for (const std::size_t set : found.sets) members.push_back({Member::Kind::Set, set});
  for (const auto& [column, sign] : found.bounds) {
    if (sign * (sign > 0 ? model.column(column).upper : model.column(column).lower) < kInfinity)
      members.push_back({sign > 0 ? Member::Kind::Upper : Member::Kind::Lower, index(column)});
  }
  std::ranges::sort(members);
  return members;
}

/// What there is to read: its rows and sets, and then all its members.
std::pair<std::ptrdiff_t, std::size_t> length_of(const Members& members) {
  return {std::ranges::count(members, false, &Member::is_of_column), members.size()};
}

std::vector<ConflictPart> parts_of(const Model& model, const Families& families,
                                   const Members& members) {
  using Kind = Member::Kind;
  std::map<std::tuple<Item, bool, std::string_view>, std::vector<std::size_t>> lines;
  for (std::size_t k = 0; k < members.size(); ++k) {
    const auto [kind, at] = members[k];
    if (kind == Kind::Row) {
      lines[{Item::Row, false, families.rows.of(at).name}].push_back(k);
    } else if (kind == Kind::Set) {
      lines[{Item::Set, false, "sets"}].push_back(k);
    } else {
      const Column& column = model.columns()[at];
      const bool is_default = kind == Kind::Lower
                                  ? column.lower == 0
                                  : kind == Kind::Upper && column.is_binary() && column.upper == 1;
      lines[{Item::Column, is_default, families.columns.of(at).name}].push_back(k);
    }
  }
  std::vector<ConflictPart> parts;
  parts.reserve(lines.size());
  for (auto& [key, own] : lines)
    parts.push_back(
        {std::string(std::get<2>(key)), std::get<0>(key), std::get<1>(key), std::move(own)});
  std::ranges::sort(parts, {}, [](const ConflictPart& part) {
    return std::tuple(part.are_defaults, part.item == Item::Column, part.lines.size(),
                      part.lines.front());
  });
  return parts;
}

/// Branching can follow an unbounded integer for ever, though there are points close by.
Model boxed(Model model) {
  double size = 1;
  for (const Row& row : model.rows()) {
    for (const double side : {row.lower, row.upper})
      size = std::max(size, std::isfinite(side) ? std::abs(side) : 0);
  }
  for (std::size_t j = 0; j < model.columns().size(); ++j) {
    Column& column = model.column(column_at(j));
    const double centre = std::max(column.lower, std::min(0.0, column.upper));
    column.lower = std::max(column.lower, std::floor(centre - 10 * size));
    column.upper = std::min(column.upper, std::ceil(centre + 10 * size));
  }
  return model;
}

/// Drops members for as long as the rest stay infeasible.
class ConflictSearch {
 public:
  ConflictSearch(const Model& model, Proof proof, const Solver& solver, const SolveOptions& options)
      : stated_(model),
        model_(loosened(model, options.feasibility)),
        solver_(solver),
        options_(options),
        proof_(proof) {
    options_.feasibility = 0;
    Members all;
    for (std::size_t i = 0; i < model.rows().size(); ++i) all.push_back({Member::Kind::Row, i});
    for (std::size_t k = 0; k < model.sets().size(); ++k) all.push_back({Member::Kind::Set, k});
    std::vector<ColumnId> columns;
    for (std::size_t j = 0; j < model.columns().size(); ++j) columns.push_back(column_at(j));
    members_ = with_bounds(model, std::move(all), std::move(columns));
  }

  /// Takes these members, or a circuit among them, if they are infeasible and have fewer rows.
  void offer(const Members& members) {
    const Circuit circuit = find_circuit(model_, members, options_.deadline);
    if (!circuit.members.empty() && length_of(circuit.members) <= length_of(members_) &&
        test(circuit.members) == Status::Infeasible) {
      needed_ = {circuit.needed.begin(), circuit.needed.end()};
    } else if (length_of(members) < length_of(members_) && test(members) == Status::Infeasible) {
      needed_.clear();
    }
  }

  void prefer_bounds_to_rows() {
    const auto rows = length_of(members_).first;
    if (rows < kFewRows || rows > kMostRowsToThin) return;
    const Members fewer = with_fewer_rows(model_, members_, options_.deadline.share(0.3));
    if (length_of(fewer).first < rows) offer(fewer);
  }

  void reduce() {
    for (int round = 0;
         !options_.deadline.reached() && (round < kUnaskedRounds || !options_.may_give_up);
         ++round) {
      Members open;
      std::ranges::set_difference(members_, needed_, std::back_inserter(open));
      cut_short_ = false;
      drop(open);
      if (!cut_short_) return;
      seconds_ *= 4;
    }
  }

  [[nodiscard]] Conflict conflict(const Families& families) const {
    Submodel part(stated_, members_);
    Conflict conflict;
    for (const Member& member : part.local) describe(part.model, member, conflict);
    for (const Column& column : part.model.columns()) {
      if (column.is_integer()) conflict.integers.push_back(column.name);
    }
    conflict.families = parts_of(stated_, families, members_);
    conflict.irreducible = std::ranges::includes(needed_, members_);
    conflict.proof = proof_;
    if (proof_ != Proof::Checked && within_own_search(part.model) &&
        checked_search(Submodel(model_, members_).model, {},
                       {options_.deadline.with_grace(0.2).within(kCheckSeconds)})
                .status == Status::Infeasible)
      conflict.proof = Proof::Checked;
    conflict.model = std::move(part.model);
    return conflict;
  }

 private:
  static void describe(const Model& model, Member member, Conflict& conflict) {
    if (member.kind == Member::Kind::Row) {
      conflict.rows.push_back(model.rows()[member.at].name);
      conflict.lines.push_back(conflict.rows.back() + ": " +
                               row_text(model, row_at(member.at), model.rows()[member.at]));
    } else if (member.kind == Member::Kind::Set) {
      conflict.sets.push_back(model.sets()[member.at].name);
      conflict.lines.push_back(conflict.sets.back() + ": " +
                               set_text(model, model.sets()[member.at]));
    } else if (const Column& column = model.columns()[member.at];
               member.kind == Member::Kind::Semi) {
      const double threshold = model.semi_of(column_at(member.at))->threshold;
      conflict.semis.push_back(column.name);
      conflict.lines.push_back(fmt::format("{0} = 0 or {0} {1} {2}", column.name,
                                           threshold > 0 ? ">=" : "<=", threshold));
    } else {
      const bool lower = member.kind == Member::Kind::Lower;
      conflict.bounds.push_back(
          {column.name, lower ? Side::Lower : Side::Upper, lower ? column.lower : column.upper});
      conflict.lines.push_back(
          fmt::format("{} {} {}", column.name, lower ? ">=" : "<=", conflict.bounds.back().value));
    }
  }

  SolveResult solve(const Model& part) {
    const bool linear = part.kind() == "LP";
    if (!linear && !solver_.capabilities.covers(part.kind())) return {};
    SolveOptions brief = options_;
    if (!linear) brief.deadline = options_.deadline.within(seconds_);
    SolveResult result;
    try {
      result = solve_model(part, linear ? clp_solver() : solver_, brief);
    } catch (const InputError&) {  // A solver needs an M, and the bounds that gave one are gone.
      if (solver_.uses_clp || !part.quadratic_rows().empty()) return {};
      result = solve_model(part, cbc_solver(), brief);
    } catch (const CheckError&) {
      return {};
    }
    cut_short_ |= result.status == Status::NoSolution && result.stopped == Stopped::TimeLimit;
    return result;
  }

  /// Infeasible, in which case these members become the conflict; Feasible; or NoSolution.
  Status test(const Members& members) {
    if (members.empty()) return Status::Feasible;
    const Model part = Submodel(model_, members).model;
    const SolveResult result =
        propagate(part, 0) ? SolveResult{.status = Status::Infeasible, .backing = Backing::Checked}
                           : solve(part);
    if (result.status == Status::Infeasible) {
      members_ = members;
      proof_ = result.proof();
      return Status::Infeasible;
    }
    const bool met =
        has_point(result.status) || (part.is_discrete() && has_point(solve(boxed(part)).status));
    return met ? Status::Feasible : Status::NoSolution;
  }

  /// Tries them all at once, and then by halves.
  void drop(std::span<const Member> group) {
    if (group.empty() || options_.deadline.reached()) return;
    Members rest;
    std::ranges::set_difference(members_, group, std::back_inserter(rest));
    const Status status = test(rest);
    if (status == Status::Feasible && group.size() == 1) needed_.insert(group.front());
    if (status == Status::Infeasible || group.size() == 1) return;
    drop(group.first(group.size() / 2));
    drop(group.subspan(group.size() / 2));
  }

  const Model& stated_;
  Model model_;  // With the tolerance added.
  const Solver& solver_;
  SolveOptions options_;
  Members members_;  // They are infeasible,
  Proof proof_;      // by this proof.
  std::set<Member> needed_;
  double seconds_ = kFirstTestSeconds;
  bool cut_short_ = false;
};

}  // namespace

Conflict find_conflict(const Model& model, const Families& families, Proof proof,
                       std::span<const RowId> suspects, const Solver& solver,
                       const SolveOptions& options) {
  ConflictSearch search(model, proof, solver, options);
  if (const std::optional<Contradiction> found = propagate(model, options.feasibility))
    search.offer(members_of(model, *found));
  if (!suspects.empty()) search.offer(with_bounds(model, rows_as_members(suspects)));
  search.prefer_bounds_to_rows();
  search.reduce();
  return search.conflict(families);
}

}  // namespace svmip
