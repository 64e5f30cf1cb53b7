#include "svmip/inspect/explain/submodel.hpp"

#include <algorithm>

namespace svmip {
namespace {

using Kind = Member::Kind;

/// Adds the columns that the members mention, and leaves them sorted and distinct.
void add_mentioned(const Model& model, const Members& members, std::vector<ColumnId>& columns) {
  for (const Member& member : members) {
    if (member.is_of_column()) {
      columns.push_back(column_at(member.at));
    } else if (member.kind == Kind::Set) {
      for (const Term& term : model.sets()[member.at].members) columns.push_back(term.column);
    } else {
      const RowId id = row_at(member.at);
      for (const Term& term : model.terms(id)) columns.push_back(term.column);
      for (const QuadraticTerm& term : model.quadratic(id))
        columns.insert(columns.end(), {term.first, term.second});
      if (const Indicator* indicator = model.indicator_of(id)) columns.push_back(indicator->binary);
    }
  }
  std::ranges::sort(columns);
  columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
}

}  // namespace

Submodel::Submodel(const Model& whole, Members chosen) : members(std::move(chosen)) {
  std::vector<ColumnId> columns;
  add_mentioned(whole, members, columns);
  const auto place = [&](ColumnId id) {
    return column_at(
        static_cast<std::size_t>(std::ranges::lower_bound(columns, id) - columns.begin()));
  };
  const auto placed = [&](std::span<const Term> terms) {
    std::vector<Term> moved(terms.begin(), terms.end());
    for (Term& term : moved) term.column = place(term.column);
    return moved;
  };
  model.header().name = "conflict";
  for (const ColumnId id : columns) {
    const auto has = [&](Kind kind) {
      return std::ranges::binary_search(members, Member{kind, index(id)});
    };
    Column column = whole.column(id);
    column.cost = 0;
    if (!has(Kind::Lower)) column.lower = -kInfinity;
    if (!has(Kind::Upper)) column.upper = kInfinity;
    const SemiColumn* const semi = has(Kind::Semi) ? whole.semi_of(id) : nullptr;
    if (semi != nullptr) (semi->threshold > 0 ? column.lower : column.upper) = semi->threshold;
    const ColumnId added = model.add_column(std::move(column));
    if (semi != nullptr) model.make_semi(added);
  }
  for (const Member& member : members) {
    if (member.is_of_column()) {
      local.push_back({member.kind, index(place(column_at(member.at)))});
    } else if (member.kind == Kind::Set) {
      const OrderedSet& set = whole.sets()[member.at];
      local.push_back({Kind::Set, model.sets().size()});
      model.add_set({set.name, set.type, placed(set.members)});
    } else {
      const RowId id = row_at(member.at);
      const RowId row = model.add_row(whole.row(id), placed(whole.terms(id)));
      local.push_back({Kind::Row, index(row)});
      std::vector<QuadraticTerm> quadratic;
      for (const QuadraticTerm& term : whole.quadratic(id))
        quadratic.push_back({place(term.first), place(term.second), term.value});
      model.add_quadratic(row, std::move(quadratic));
      if (const Indicator* indicator = whole.indicator_of(id)) {
        model.add_indicator({row, place(indicator->binary), indicator->trigger});
        Column& binary = model.column(place(indicator->binary));
        binary.lower = std::max(binary.lower, 0.0);
        binary.upper = std::min(binary.upper, 1.0);
      }
    }
  }
}

Members with_bounds(const Model& model, Members members, std::vector<ColumnId> columns) {
  add_mentioned(model, members, columns);
  for (const ColumnId id : columns) {
    if (model.semi_of(id) != nullptr) members.push_back({Kind::Semi, index(id)});
    if (model.column(id).lower > -kInfinity) members.push_back({Kind::Lower, index(id)});
    if (model.column(id).upper < kInfinity) members.push_back({Kind::Upper, index(id)});
  }
  std::ranges::sort(members);
  return members;
}

}  // namespace svmip
