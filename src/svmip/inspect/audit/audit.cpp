#include "svmip/inspect/audit/audit.hpp"

namespace svmip {
namespace {

constexpr Check kUnjudged{"solution-unchecked", Severity::Error,
                          "check it in a solver that reads the whole file"};

}  // namespace

std::vector<Finding> run_checks(const ModelFile& file, const FamilyMatrix& matrix,
                                const AuditInputs& options) {
  Findings findings(file, &matrix.families);
  check_text(file, findings);
  if (options.target) check_portability(file, *options.target, findings);
  if (!file.is_whole()) {
    if (options.solution)
      findings.add(kUnjudged, "solution", {}, "it cannot be checked against a part of the model");
    return findings.take();
  }
  // Those that point most nearly at a cause come first.
  if (options.recognition != nullptr) check_classifier(file.model, *options.recognition, findings);
  check_siblings(matrix, findings);
  check_units(matrix, findings);
  check_switches(file.model, findings);
  check_structure(file.model, options.feasibility, findings);
  check_big_m(file.model, matrix.families, findings);
  check_numerics(file.model, findings);
  if (options.manifest) check_manifest(file.model, *options.manifest, findings);
  if (options.solution) check_solution(file, *options.solution, options.feasibility, findings);
  return findings.take();
}

}  // namespace svmip
