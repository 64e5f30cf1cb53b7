#include "svmip/model/text.hpp"

#include <cmath>

#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

void append_term(std::string& text, double value, std::string_view name) {
  text += text.empty() ? (value < 0 ? "-" : "") : (value < 0 ? " - " : " + ");
  if (std::abs(value) != 1) text += fmt::format("{} ", std::abs(value));
  text += name;
}

}  // namespace

std::string row_text(const Model& model, RowId id, const Row& sides) {
  std::string text;
  for (const Term& term : model.terms(id))
    append_term(text, term.value, model.column(term.column).name);
  for (const QuadraticTerm& term : model.quadratic(id)) {
    append_term(text, term.coefficient(),
                model.column(term.first).name +
                    (term.first == term.second ? "^2" : " * " + model.column(term.second).name));
  }
  if (text.empty()) text = "0";
  text = sides.lower == sides.upper ? fmt::format("{} = {}", text, sides.lower)
         : sides.is_ranged()        ? fmt::format("{} <= {} <= {}", sides.lower, text, sides.upper)
         : sides.upper < kInfinity  ? fmt::format("{} <= {}", text, sides.upper)
                                    : fmt::format("{} >= {}", text, sides.lower);
  const Indicator* const indicator = model.indicator_of(id);
  if (indicator == nullptr) return text;
  return fmt::format("{} = {} -> {}", model.column(indicator->binary).name, indicator->trigger,
                     text);
}

std::string set_text(const Model& model, const OrderedSet& set) {
  std::vector<std::string> names;
  names.reserve(set.members.size());
  for (const Term& member : set.members) names.push_back(model.column(member.column).name);
  return fmt::format("SOS{}({})", static_cast<int>(set.type), join(names, ", "));
}

std::string domain_text(const Model& model, ColumnId id) {
  const Interval bounds = model.stated_bounds(id);
  return fmt::format("{}{}in [{}, {}]", model.semi_of(id) != nullptr ? "0 or " : "",
                     model.column(id).is_integer() ? "integer " : "", bounds.lower, bounds.upper);
}

}  // namespace svmip
