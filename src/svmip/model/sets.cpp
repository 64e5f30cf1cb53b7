#include "svmip/model/sets.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "svmip/base/error.hpp"
#include "svmip/model/check.hpp"
#include "svmip/model/fresh_names.hpp"
#include "svmip/model/hazard.hpp"
#include "svmip/model/implied_bounds.hpp"
#include "svmip/model/lowering.hpp"

namespace svmip {
namespace {

class SetLowering {
 public:
  explicit SetLowering(const Model& model)
      : model_(model), fresh_(model), reach_(implied_bounds(model, kInfinity)) {}

  void lower(const SemiColumn& semi) {
    const std::string name = model_.column(semi.column).name;
    const ColumnId on = add_switch(semi.column, "on_" + name);
    Row least{fresh_("least_" + name)};
    (semi.threshold > 0 ? least.lower : least.upper) = 0;
    model_.add_row(least, std::array{Term{semi.column, 1}, Term{on, -semi.threshold}});
  }

  void lower(const OrderedSet& set) {
    const std::size_t size = set.members.size();
    if (size <= static_cast<std::size_t>(set.type)) return;
    std::vector<Term> choices;  // A binary for each member, or for each two neighbours.
    for (std::size_t k = 0; k < size; ++k) {
      const ColumnId on =
          add_switch(set.members[k].column, fmt::format("on_{}_{}", set.name, k + 1));
      if (set.type == SosType::One) {
        choices.push_back({on, 1});
        continue;
      }
      std::vector<Term> link{{on, -1}};
      if (k > 0) link.push_back(choices.back());
      if (k + 1 < size) {
        choices.push_back({add_binary(fmt::format("pair_{}_{}", set.name, k + 1)), 1});
        link.push_back(choices.back());
      }
      model_.add_row({fresh_(fmt::format("link_{}_{}", set.name, k + 1)), 0, 0}, link);
    }
    model_.add_row({fresh_("choose_" + set.name), 1, 1}, choices);
  }

  Model& model() { return model_; }

 private:
  ColumnId add_binary(const std::string& name) {
    return model_.add_column({fresh_(name), 0, 1, 0, Domain::Integer});
  }

  /// A binary that must be 1 for the column to leave 0.
  ColumnId add_switch(ColumnId column, const std::string& name) {
    const ColumnId on = add_binary(name);
    for (const double sign : {1, -1}) {
      const Interval& reach = reach_[index(column)];
      const double stated = sign > 0 ? model_.column(column).upper : -model_.column(column).lower;
      if (stated <= 0) continue;
      // A bound that rows imply is made whole, so that it has no digits of rounding.
      const double big_m =
          std::min(stated, std::max(1.0, std::ceil(sign > 0 ? reach.upper : -reach.lower)));
      const Row row{fresh_(name + (sign > 0 ? "_above" : "_below")), -kInfinity, 0};
      if (big_m < kUntrustedBigM) {
        model_.add_row(row, std::array{Term{column, sign}, Term{on, -big_m}});
      } else {
        model_.add_indicator({model_.add_row(row, std::array{Term{column, sign}}), on, 0});
      }
    }
    return on;
  }

  Model model_;
  FreshNames fresh_;
  std::vector<Interval> reach_;
};

/// The slack that lets a row's terms take any value that the bounds allow.
Column slack_for(const Model& model, RowId id, std::string name) {
  const Row& row = model.row(id);
  const Interval reach = model.reach(model.terms(id));
  Column slack{std::move(name), 0, 0};
  if (row.lower > -kInfinity) slack.upper = std::max(0.0, row.lower - reach.lower);
  if (row.upper < kInfinity) slack.lower = std::min(0.0, row.upper - reach.upper);
  return slack;
}

}  // namespace

bool has_negative_semis(const Model& model) {
  return std::ranges::any_of(model.semis(),
                             [](const SemiColumn& semi) { return semi.threshold < 0; });
}

Model lower_sets(const Model& model, KeptSets kept) {
  if ((kept.sets || model.sets().empty()) && (kept.semis || model.semis().empty())) return model;
  SetLowering lowering(model);
  if (!kept.sets) {
    for (const OrderedSet& set : model.sets()) lowering.lower(set);
    lowering.model().clear_sets();
  }
  if (!kept.semis) {
    for (const SemiColumn& semi : model.semis()) lowering.lower(semi);
    lowering.model().clear_semis();
  }
  return std::move(lowering.model());
}

SetEncoding::SetEncoding(const Model& model) : model_(model.without_rows()) {
  FreshNames fresh(model);
  std::map<ColumnId, ColumnId> complements;
  std::vector<Term> terms;
  std::vector<std::pair<ColumnId, ColumnId>> sums;  // Of a binary and its complement.
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const Row& row = model.rows()[i];
    const Indicator* const indicator = model.indicator_of(row_at(i));
    if (indicator == nullptr) {
      model_.copy_row(model, row_at(i), row);
      continue;
    }
    require_binary(model, *indicator);
    const ColumnId slack = model_.add_column(slack_for(model, row_at(i), fresh("s_" + row.name)));
    terms.assign(model.terms(row_at(i)).begin(), model.terms(row_at(i)).end());
    terms.push_back({slack, 1});
    sources_.push_back(model_.add_row(row, terms));
    ColumnId holds = indicator->binary;
    if (indicator->trigger == 0) {
      const auto [entry, added] = complements.try_emplace(holds);
      if (added) {
        entry->second = model_.add_column({fresh("not_" + model.column(holds).name), 0, 1});
        sources_.push_back(row_at(model.rows().size() + sums.size()));
        sums.emplace_back(*entry);
      }
      holds = entry->second;
    }
    model_.add_set({fresh("sos_" + row.name), SosType::One, {{slack, 1}, {holds, 2}}});
  }
  for (const auto& [binary, complement] : sums) {
    model_.add_row({fresh("either_" + model.column(binary).name), 1, 1},
                   std::array{Term{binary, 1}, Term{complement, 1}});
  }
}

std::vector<double> SetEncoding::lift(std::span<const double> point) const {
  std::vector<double> lifted(point.begin(), point.end());
  if (point.empty()) return lifted;
  lifted.resize(model_.columns().size());
  for (std::size_t k = 0; k < sources_.size(); ++k) {
    const Row& row = model_.row(sources_[k]);
    const double value = activity(model_, sources_[k], lifted);
    if (misses_row(model_, sources_[k], lifted))
      lifted[point.size() + k] = (value < row.lower ? row.lower : row.upper) - value;
  }
  return lifted;
}

}  // namespace svmip
