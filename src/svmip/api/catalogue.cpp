#include "svmip/api/catalogue.hpp"

#include "svmip/base/platform.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/files/solution_files.hpp"

#include "svmip/problem/formulation.hpp"
#include "svmip/train/method.hpp"

namespace svmip {

std::vector<FormulationEntry> list_formulations() {
  std::vector<FormulationEntry> entries;
  for (const Formulation& each : formulations()) {
    entries.push_back({std::string(each.name), std::string(model_kind(each.norm, each.loss)),
                       each.takes_kernels, std::string(each.summary)});
  }
  return entries;
}

std::vector<SolverEntry> list_solvers() {
  std::vector<SolverEntry> entries;
  for (const MethodInfo& each : methods()) {
    SolverEntry& entry =
        entries.emplace_back(SolverEntry{each.name, each.program, true, each.supports});
    if (each.program.empty()) continue;
    const Installed solver = find_installed(profile_of(each.name));
    entry.installed = solver.is_found;
    if (solver.python) entry.program = solver.profile.package + " (Python)";
  }
  return entries;
}

unsigned usable_cores() { return allowed_cores(); }

std::vector<FormatEntry> list_formats() {
  std::vector<FormatEntry> entries;
  const auto add = [&](std::string_view name, const char* holds, bool writable,
                       std::string_view summary) {
    entries.push_back({std::string(name), holds, writable, std::string(summary)});
  };
  for (const auto& each : kDataFormatNames)
    add(each.name, "data", false, "UTF-8 text; also gzipped");
  for (const ModelFormatInfo& each : model_formats()) add(each.name, "model", true, each.summary);
  for (const SolutionFormatInfo& each : solution_formats())
    add(each.name, "solution", false, each.summary);
  return entries;
}

}  // namespace svmip
