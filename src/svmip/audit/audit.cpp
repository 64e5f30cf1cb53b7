#include "svmip/audit/audit.hpp"

namespace svmip {

Findings run_checks(const ModelFile& file, const AuditInputs& options) {
  Findings findings;
  check_text(file, findings);
  check_structure(file.model, findings);
  check_numerics(file.model, findings);
  check_big_m(file.model, findings);
  if (options.target) check_portability(file, *options.target, findings);
  if (options.manifest) check_manifest(file.model, *options.manifest, findings);
  if (options.solution) check_solution(file.model, *options.solution, findings);
  return findings;
}

}  // namespace svmip
