#include "svmip/model/capabilities.hpp"

#include <algorithm>

#include "svmip/base/error.hpp"
#include "svmip/base/strings.hpp"

namespace svmip {

KeptSets Capabilities::kept_in(const Model& model) const {
  std::vector<int> uses(model.columns().size());
  const auto is_simple = [&](const OrderedSet& set) {
    return std::ranges::all_of(set.members, [&](const Term& member) {
      const Column& column = model.column(member.column);
      return column.lower == 0 && !column.is_integer() && ++uses[index(member.column)] == 1;
    });
  };
  return {sets || (simple_sets && std::ranges::all_of(model.sets(), is_simple)),
          semis && !has_negative_semis(model)};
}

std::vector<std::string> Capabilities::names() const {
  std::vector<std::string> list;
  for (const char* kind : {"LP", "QP", "MILP", "MIQP", "QCP"}) {
    if (covers(kind)) list.emplace_back(kind);
  }
  if (indicators) list.emplace_back("indicators");
  if (sets || simple_sets) list.emplace_back("sos");
  if (semis) list.emplace_back("semicontinuous");
  return list;
}

void Capabilities::require(std::string_view kind, std::string_view solver) const {
  if (covers(kind)) return;
  if (kind.ends_with("QCP")) {
    throw InputError(
        "this model has quadratic rows, which {} does not take; use scip, gurobi or cplex", solver);
  }
  throw InputError(
      "this model is {} {}, which {} cannot solve correctly (it takes {}); use the in-process cbc, "
      "or scip",
      kind == "QP" ? "a" : "an", kind, solver, list_some(names()));
}

}  // namespace svmip
