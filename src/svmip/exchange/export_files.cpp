#include <filesystem>

#include "svmip/exchange/export.hpp"
#include "svmip/files/model_files.hpp"

namespace svmip {

namespace {

/// Without .gz or .mps in the names of a start and a solution, no solver mistakes their format.
std::string stem_of(std::filesystem::path model) {
  if (model.extension() == ".gz") model.replace_extension();
  return model.replace_extension();
}

}  // namespace

std::string solution_path(const std::string& model_path, const Driver& target) {
  return stem_of(model_path) + (target.solution_suffix == ".sol" ? "" : ".sol") +
         target.solution_suffix;
}

Export write_export(const PreparedExport& prepared, const ExportOptions& settings) {
  const auto& [summary, model, comments, manifest, start] = prepared;
  Export result = summary;
  const Driver* const target = settings.target ? &target_driver(*settings.target) : nullptr;
  if (target != nullptr) target->require_readable(model, settings.path);
  const Sources& sources = manifest.preprocessing.sources;
  Transaction files;
  result.manifest_path = manifest_path(settings.path);
  write_model(model, settings.path, sources, comments);
  write_file(result.manifest_path, format_manifest(manifest), FileKind::Manifest, sources);
  if (target != nullptr) {
    if (!start.empty() && target->start_format != StartFormat::None) {
      result.start_path = stem_of(settings.path) + ".start" + target->start_suffix_for(model);
      write_file(*result.start_path, format_start(model, start, target->start_format),
                 FileKind::Solution, sources);
    }
    result.solution_path = solution_path(settings.path, *target);
    result.command = target->command(
        target->invoke({result.size.kind, settings.path, result.solution_path, result.start_path}));
  }
  files.commit();
  return result;
}

}  // namespace svmip
