#include "svmip/api/audit.hpp"

#include <set>

#include "svmip/api/access.hpp"
#include "svmip/base/option.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/files/solution_files.hpp"
#include "svmip/inspect/audit/audit.hpp"
#include "svmip/profiles/profile.hpp"
#include "svmip/recognise/recognition.hpp"
#include "svmip/report/review.hpp"
#include "svmip/rulefile/finding_files.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

/// Counts the findings into the audit, but for those that the user has accepted.
void keep_new(std::vector<Finding> findings, const AuditOptions& options, const Baseline& baseline,
              Audit& result) {
  std::set<std::string> unused(options.ignore.begin(), options.ignore.end());
  bool accepted = false;
  for (Finding& each : findings) {
    const Check& check = each.check;
    if (each.leads > 0) {
      accepted = baseline.accepts(each);
      for (const std::string& name :
           {std::string(check.code), fmt::format("{}:{}", check.code, each.family.value_or(""))}) {
        accepted |= std::ranges::count(options.ignore, name) > 0;
        unused.erase(name);
      }
    }
    if (accepted) {
      result.ignored += check.severity == Severity::Info ? 0 : 1;
      continue;
    }
    result.counts[check.code] += each.leads;
    result.errors += check.severity == Severity::Error ? 1 : 0;
    result.warnings += check.severity == Severity::Warning ? 1 : 0;
    result.passed &= check.severity > options.fail_on;
    result.findings.push_back(std::move(each));
  }
  for (const std::string& name : unused)
    result.notices.push_back({"nothing-ignored", "`ignore` {} matches no finding", excerpt(name)});
}

AuditInputs inputs_for(const ModelFile& file, const AuditOptions& options, NoticeList& notices) {
  AuditInputs inputs{.target = options.target, .feasibility = options.feasibility};
  try {
    if (const auto manifest = options.manifest ? options.manifest : find_manifest(file.path))
      inputs.manifest = read_manifest(*manifest);
  } catch (const InputError& error) {
    if (options.manifest) throw;
    notices.push_back(
        {"manifest-ignored", "auditing without the manifest, since {}", error.message()});
  }
  if (options.solution)
    inputs.solution = read_solution(*options.solution, {}, file.model.header().sense);
  return inputs;
}

}  // namespace

std::vector<std::vector<std::string>> Audit::family_table() const {
  constexpr std::size_t kMostInText = 30;
  return table_of(outline, kMostInText);
}

Audit audit(const std::string& path, const AuditOptions& options, const OptionNamer& namer) {
  if (options.target) profile_of(*options.target);
  require_in_range(options);
  std::vector<PlannedOutput> outputs;
  if (options.sarif) outputs.push_back({*options.sarif, FileKind::Sarif});
  if (options.report) outputs.push_back({*options.report, FileKind::Report});
  check_outputs(outputs, {path, options.baseline.value_or(""), options.solution.value_or("")});
  const Baseline baseline = options.baseline ? Baseline(*options.baseline) : Baseline();
  const ModelFile file = read_model(path);
  FamilyMatrix matrix(file.model);
  Audit result;
  AuditInputs inputs = inputs_for(file, options, result.notices);
  const std::optional<Recognition> recognition =
      file.is_whole() ? Recognition::of(file.model) : std::nullopt;
  if (recognition) result.recognised = recognition->summary();
  if (recognition && result.recognised) inputs.recognition = &*recognition;
  keep_new(run_checks(file, matrix, inputs), options, baseline, result);
  result.outline = std::move(matrix.outline);
  result.size = size_of(file.model);
  if (!file.is_whole()) result.size.kind = "unknown";
  result.sense = file.model.header().sense;
  const Ranges ranges = measure_ranges(file.model);
  for (const auto& [name, range] : {std::pair("matrix", ranges.matrix),
                                    {"objective", ranges.objective},
                                    {"quadratic", ranges.quadratic},
                                    {"bounds", ranges.bounds},
                                    {"rhs", ranges.sides}}) {
    if (range) result.ranges.push_back({name, *range});
  }
  Transaction files;
  if (options.sarif)
    write_file(*options.sarif, format_sarif(path, result.findings, namer), FileKind::Sarif,
               file.sources);
  if (options.report)
    write_file(*options.report,
               format_review({path, result.size, result.ranges, result.outline, result.findings,
                              result.ignored},
                             namer),
               FileKind::Report, file.sources);
  files.commit();
  return result;
}

}  // namespace svmip
