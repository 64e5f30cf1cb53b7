#include "svmip/solve/solver.hpp"

namespace svmip {

std::vector<std::string> Capabilities::names() const {
  std::vector<std::string> list;
  for (const char* kind : {"LP", "QP", "MILP", "MIQP"}) {
    if (covers(kind)) list.emplace_back(kind);
  }
  if (indicators) list.emplace_back("indicators");
  return list;
}

void Capabilities::require(std::string_view kind, std::string_view solver) const {
  if (covers(kind)) return;
  throw InputError(
      "this model is {} {}, which {} cannot solve correctly (it takes {}); use the in-process cbc, "
      "or scip",
      kind == "QP" ? "a" : "an", kind, solver, list_some(names()));
}

}  // namespace svmip
