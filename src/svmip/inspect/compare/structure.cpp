// Two models by their families, whatever data they were built from.
#include <map>

#include "svmip/inspect/compare/compare.hpp"
#include "svmip/model/family_matrix.hpp"

namespace svmip {
namespace {

/// What holds of each item, by its family and the part of it.
using Facts = std::map<std::tuple<Item, std::string, std::string>, std::string>;

Facts facts_of(const Model& model) {
  const FamilyMatrix matrix(model);
  const Outline& outline = matrix.outline;
  Facts facts;
  facts[{Item::Objective, "objective", "sense"}] =
      model.header().sense == Sense::Minimise ? "minimise" : "maximise";
  if (!model.quadratic().empty()) facts[{Item::Objective, "objective", "terms"}] = "quadratic";
  for (const OrderedSet& set : model.sets())
    facts[{Item::Set, set.type == SosType::One ? "SOS1" : "SOS2", ""}] = "sets";
  for (const FamilyOutline& family : outline.rows)
    facts[{Item::Row, family.name, ""}] = family.form;
  for (const FamilyOutline& family : outline.columns) {
    facts[{Item::Column, family.name, ""}] = family.form;
    const Interval costs = family.values.value_or(Interval{0, 0});
    if (costs == Interval{0, 0}) continue;
    facts[{Item::Coefficient, "objective", family.name}] =
        fmt::format("{}{}", costs.upper > 0 ? "+" : "", costs.lower < 0 ? "-" : "");
  }
  for (const FamilyBlock& block : outline.blocks) {
    facts[{Item::Coefficient, outline.rows[block.rows].name, outline.columns[block.columns].name}] =
        block.signs();
  }
  const auto name = [&](auto id) { return matrix.families.of(id).name; };
  for (const auto& [row, binary, trigger] : model.indicators())
    facts[{Item::Coefficient, name(row), fmt::format("{} = {}", name(binary), trigger)}] =
        "indicator";
  for (const auto& [row, terms] : model.quadratic_rows()) {
    for (const QuadraticTerm& term : terms) {
      const auto [one, other] = std::minmax({name(term.first), name(term.second)});
      facts[{Item::Coefficient, name(row), fmt::format("{} * {}", one, other)}] = "quadratic";
    }
  }
  return facts;
}

}  // namespace

ModelDiff compare_structure(const Model& before, const Model& after, const DiffOptions& options) {
  Facts first = facts_of(before);
  Facts second = facts_of(after);
  for (const auto& [key, fact] : first) second.try_emplace(key);
  Differences found(options.most);
  for (const auto& [key, fact] : second) {
    const std::string& earlier = first[key];
    const std::string& later = fact;
    const auto& [item, name, part] = key;
    const Edit change = earlier.empty() ? Edit::Added
                        : later.empty() ? Edit::Removed
                                        : Edit::Changed;
    if (earlier == later) continue;
    if (Difference* const listed = found.add(item, change, name, name)) {
      listed->part = part;
      listed->before = earlier;
      listed->after = later;
    }
  }
  return found.take();
}

}  // namespace svmip
