#include "svmip/inspect/audit/audit.hpp"

namespace svmip {
namespace {

constexpr Check kUnjudged{"solution-unchecked", Severity::Error,
                          "check it in a solver that reads the whole file"};

}  // namespace

Findings run_checks(const ModelFile& file, const AuditInputs& options) {
  Findings findings;
  check_text(file, findings);
  if (options.target) check_portability(file, *options.target, findings);
  if (!file.is_whole()) {
    if (options.solution)
      findings.add(kUnjudged, "solution", {}, "it cannot be checked against a part of the model");
    return findings;
  }
  check_structure(file.model, options.feasibility, findings);
  check_numerics(file.model, findings);
  check_big_m(file.model, findings);
  if (options.manifest) check_manifest(file.model, *options.manifest, findings);
  if (options.solution) check_solution(file, *options.solution, options.feasibility, findings);
  return findings;
}

}  // namespace svmip
