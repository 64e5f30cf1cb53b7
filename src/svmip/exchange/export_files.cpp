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

std::optional<Installed> target_for(const std::optional<std::string>& target,
                                    const Settings& settings) {
  if (settings.solver_config)
    return find_installed(read_solver_config(*settings.solver_config), settings.python);
  if (target) return find_installed(profile_of(*target), settings.python);
  if (!settings.param.empty())
    throw InputError("`param` goes into a solver's command; add `target`");
  return std::nullopt;
}

/// Solvers define the gap differently, so at half the default their optimum is one to decode too.
Limits command_limits(const ExportOptions& output, const Settings& settings) {
  return {output.solver_seconds, settings.gap == kDefaultGap ? kDefaultGap / 2 : settings.gap,
          output.threads, settings.seed, parameters_from(settings.param)};
}

std::string solution_path(const std::string& stem, const Profile& target) {
  return stem + (target.solution_suffix == ".sol" ? "" : ".sol") + target.solution_suffix;
}

Export write_export(const PreparedExport& prepared, const ExportOptions& output,
                    const std::optional<Installed>& target, const Limits& limits) {
  const auto& [summary, model, comments, manifest, start] = prepared;
  Export result = summary;
  if (target) target->profile.require_readable(model, output.path);
  const Sources& sources = manifest.preprocessing.sources;
  Transaction files;
  result.manifest_path = manifest_path(output.path);
  write_model(model, output.path, sources, comments);
  write_file(result.manifest_path, format_manifest(manifest), FileKind::Manifest, sources);
  if (target) {
    const std::string stem = stem_of(output.path);
    result.solution_path = solution_path(stem, target->profile);
    Command command =
        write_command(*target, model, output.no_start ? std::vector<double>() : start,
                      {output.path, result.solution_path, stem + ".", "", {}, sources}, limits);
    result.command = std::move(command.words);
    result.start_path = command.start;
  }
  files.commit();
  return result;
}

}  // namespace svmip
