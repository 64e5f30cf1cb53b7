#include "svmip/api/files.hpp"

#include "svmip/api/access.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/files/solution_files.hpp"
#include "svmip/inspect/audit/audit.hpp"
#include "svmip/model/lowering.hpp"
#include "svmip/modelfile/portable.hpp"
#include "svmip/solvers/external/driver.hpp"

namespace svmip {
namespace {

Model encoded(Model model, const ConvertOptions& options, const Driver* target,
              NoticeList& notices) {
  const Capabilities takes = target != nullptr
                                 ? target->capabilities
                                 : Capabilities{.indicators = true, .sets = true, .semis = true};
  const bool big_m =
      options.encoding ? options.encoding == Encoding::BigM : options.big_m || !takes.indicators;
  const std::size_t columns = model.columns().size();
  model = lower_sets(model, big_m ? KeptSets() : takes.kept_in(model));
  if (model.columns().size() > columns) {
    notices.push_back({"sets-lowered", "added {} in place of sets and semi-continuous columns",
                       count_of(model.columns().size() - columns, "binary column")});
  }
  if (big_m) return lower_indicators(model, derive_big_m(model, options.big_m, notices));
  if (options.encoding == Encoding::Sos1) return SetEncoding(model).model();
  return model;
}

}  // namespace

ModelFile read_whole_model(const std::string& path, NoticeList& notices) {
  ModelFile file = read_model(path);
  require_complete(file);
  std::ranges::move(text_notices(file), std::back_inserter(notices));
  return file;
}

Audit audit(const std::string& path, const AuditOptions& options) {
  if (options.target) target_driver(*options.target);
  const ModelFile file = read_model(path);
  Audit result;
  AuditInputs inputs{options.target};
  try {
    if (const auto manifest = options.manifest ? options.manifest : find_manifest(path))
      inputs.manifest = read_manifest(*manifest);
  } catch (const InputError& error) {
    if (options.manifest) throw;
    result.notices.push_back(
        {"manifest-ignored", "auditing without the manifest, since {}", error.message()});
  }
  if (options.solution)
    inputs.solution = read_solution(*options.solution, {}, file.model.header().sense);
  const Findings findings = run_checks(file, inputs);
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
  result.findings = findings.shown();
  std::ranges::stable_sort(result.findings, {}, [](const Finding& each) {
    return std::pair(each.check.severity, each.check.code);
  });
  result.counts = findings.counts();
  result.errors = findings.count(Severity::Error);
  result.warnings = findings.count(Severity::Warning);
  return result;
}

Conversion convert(const std::string& from, const std::string& to, const ConvertOptions& options) {
  const Driver* const target = options.target ? &target_driver(*options.target) : nullptr;
  NoticeList notices;
  ModelFile file = read_whole_model(from, notices);
  const ModelFormat format = format_to_write(to);
  Model model = encoded(std::move(file.model), options, target, notices);
  std::vector<std::string> comments;
  if (format == ModelFormat::Mps && model.header().sense == Sense::Maximise) {
    if (target == nullptr) {
      notices.push_back(
          {"maximises",
           "Cbc and Clp ignore OBJSENSE MAX and GLPK rejects it; for those, add `target`"});
    } else if (!target->reads_maximise) {
      model.minimise();
      comments.emplace_back("The original maximises: negate this model's objective value.");
      notices.push_back({"objective-negated",
                         "{} cannot maximise an MPS model, so the objective is negated",
                         target->program});
    }
  }
  model = make_portable(model, format, notices);
  if (target != nullptr) target->require_readable(model, to);
  write_model(model, to, file.sources, comments);
  return {size_of(model), std::move(notices)};
}

}  // namespace svmip
