#include "svmip/train/method.hpp"

#include <algorithm>

#include "svmip/solvers/in_process.hpp"

namespace svmip {

const std::vector<MethodInfo>& methods() {
  static const std::vector<MethodInfo> all = [] {
    std::vector<MethodInfo> list{
        {"auto", MethodKind::Auto, "picks spatial, cbc, clp or direct"},
        {"spatial", MethodKind::Spatial,
         "the ramp and 0-1 losses, except rsvm-rl, with up to 100 features in a rule (15 for "
         "gsvm1-rl), or a kernel of that rank; svmip2 and svm-01 under any kernel; kernels and "
         "gsvm "
         "only with no constraints; no fixed M below the cap"},
        {"direct", MethodKind::Direct,
         "svm, lpsvm, linfsvm, svm-sq and lpsvm-sq, and linear gsvm2 and gsvm1 with up to 100 and "
         "15 features; constraints only on the first five, if soft and linear, with up to 100 "
         "features in a rule"},
        {"heuristic", MethodKind::Heuristic, "any formulation; a good rule with no bound"}};
    for (const Solver& solver : {clp_solver(), cbc_solver()}) {
      list.push_back({solver.name, MethodKind::Model, join(solver.capabilities.names(), ", ")});
    }
    for (const Profile& profile : profiles()) {
      list.push_back({profile.name, MethodKind::Model, join(profile.capabilities.names(), ", "),
                      profile.program});
    }
    return list;
  }();
  return all;
}

Method find_method(std::string_view name, const Settings& settings) {
  const MethodInfo& info = find_named(methods(), name, "solver");
  if (info.kind != MethodKind::Model) return {info.kind};
  if (!info.program.empty()) return {info.kind, external_solver(profile_of(name), settings)};
  return {info.kind, name == "clp" ? clp_solver() : cbc_solver()};
}

std::string name_of(const Method& method) {
  if (method.kind == MethodKind::Model) return method.solver.name;
  return std::ranges::find(methods(), method.kind, &MethodInfo::kind)->name;
}

}  // namespace svmip
