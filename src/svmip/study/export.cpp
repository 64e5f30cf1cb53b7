#include <filesystem>

#include "svmip/api/access.hpp"
#include "svmip/api/models.hpp"
#include "svmip/exchange/export.hpp"
#include "svmip/solvers/external/driver.hpp"
#include "svmip/study/index.hpp"
#include "svmip/text/file_lock.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

struct PlannedModel {
  StudyEntry entry;
  Options options;
};

/// The options for each formulation and C.
std::vector<Options> combinations(const Data& data, const Options& common,
                                  const StudyOptions& study) {
  std::vector<Options> all;
  std::vector<Options> problems;
  NoticeList unseen;
  for (const std::string& name :
       study.formulations.empty() ? std::vector{common.formulation} : study.formulations) {
    for (const double c : study.grid.empty() ? std::vector{common.c} : study.grid) {
      Options& options = all.emplace_back(common);
      options.formulation = name;
      options.c = c;
      problems.push_back(problem_for(options, ApiAccess::content(data).data.preprocessing, unseen));
    }
  }
  keep_cap_for_ramps(problems);
  for (std::size_t k = 0; k < all.size(); ++k) {
    all[k].cap = problems[k].cap;
    for (const Encoding encoding : study.encodings) {
      require_exportable(ApiAccess::content(data).data, problems[k],
                         {"", encoding, study.target, study.tighten});
    }
  }
  return all;
}

std::vector<PlannedModel> plan_study(const Data& data, const Options& common,
                                     const StudyOptions& study) {
  std::vector<PlannedModel> plan;
  for (const Options& options : combinations(data, common, study)) {
    for (const Encoding encoding : study.encodings) {
      const std::string stem = fmt::format("{}_C{}_{}", options.formulation, options.c,
                                           name_of(kEncodingNames, encoding));
      const std::string model = stem + ".mps";
      if (std::ranges::any_of(plan, [&](const auto& each) { return each.entry.model == model; }))
        continue;
      const std::string solution = solution_path(model, target_driver(study.target));
      if (std::filesystem::exists(in_folder(study.folder, solution))) {
        throw InputError(
            "{} is from an earlier study, and would pass for the new model's solution; move it, or "
            "choose another folder",
            in_folder(study.folder, solution));
      }
      plan.push_back(
          {{options.formulation, options.c, encoding, model, "", solution, stem + ".log", ""},
           options});
    }
  }
  return plan;
}

/// A study's table would show models of other data as if they were of the same.
void require_same_study(const std::string& folder, const StudyEntry& earlier,
                        const Manifest& added) {
  const Manifest first = read_manifest(require_manifest(in_folder(folder, earlier.model)));
  if (first.data.x == added.data.x && first.data.y == added.data.y &&
      first.data.weights == added.data.weights &&
      kernel_of(first.options).describe() == kernel_of(added.options).describe() &&
      first.constrained == added.constrained)
    return;
  throw InputError("{} holds a study of other data or options; choose another folder", folder);
}

void require_same_model(const std::string& path, const Model& added) {
  if (read_manifest(require_manifest(path)).model.difference(added).empty()) return;
  throw InputError(
      "{} is another model of the same name, from an earlier export; choose another folder", path);
}

/// It runs from anywhere, and from within the folder even after that has been moved.
std::string command_for(const StudyEntry& entry, const std::string& kind,
                        const StudyOptions& study) {
  const Driver& target = target_driver(study.target);
  Job job{.kind = kind,
          .model = entry.model,
          .solution = entry.solution,
          .seconds = study.solver_seconds};
  if (!entry.start.empty()) job.start = entry.start;
  return fmt::format("({} 2> /dev/null; {} > {} 2>&1)",
                     shell_command({"cd", std::filesystem::canonical(study.folder)}),
                     shell_command(target.command(target.invoke(job))), shell_command({entry.log}));
}

}  // namespace

Study export_study(const Data& data, const Options& options, const StudyOptions& study,
                   const Settings& settings) {
  if (study.encodings.empty() || !(study.solver_seconds.value_or(1) > 0))
    throw InputError("a study needs an `encoding`, and `solver_seconds` above 0");
  if (contains(std::filesystem::absolute(study.folder).string(), "\n"))
    throw InputError("a line break in the folder's path would split its commands; choose another");
  std::vector<PlannedModel> plan = plan_study(data, options, study);
  std::error_code error;
  std::filesystem::create_directories(study.folder, error);
  if (error)
    throw FileError("cannot create {}: {}; choose another folder", study.folder, error.message());

  Study result{{}, index_path(study.folder), in_folder(study.folder, "commands.txt"), {}};
  check_outputs(
      {{result.index_path, FileKind::StudyIndex}, {result.commands_path, FileKind::StudyCommands}},
      {});
  const FileLock lock(result.index_path, {}, settings.stop);
  if (std::filesystem::exists(result.index_path)) result.entries = read_index(study.folder);
  const auto listed = [&](const PlannedModel& planned) {
    return std::ranges::find(result.entries, planned.entry.model, &StudyEntry::model);
  };
  // A model counts only once the index lists it, and a listed one never changes. Those come first,
  // so that a clash is found before anything is added.
  const bool grows = !result.entries.empty();
  std::stable_partition(plan.begin(), plan.end(), [&](const PlannedModel& each) {
    return listed(each) != result.entries.end();
  });
  Settings each = settings;
  each.started.reset();  // The time limit is for one model.
  for (PlannedModel& planned : plan) {
    StudyEntry& entry = planned.entry;
    const ExportOptions output{in_folder(study.folder, entry.model), entry.encoding, study.target,
                               study.tighten};
    const PreparedExport prepared = prepare_export(data, planned.options, output, each);
    if (settings.stop != nullptr && *settings.stop)
      throw SolverError("stopped before the end, so nothing was added to the index of {}",
                        study.folder);
    if (grows && &planned == &plan.front())
      require_same_study(study.folder, result.entries.front(), prepared.manifest);
    const auto earlier = listed(planned);
    if (earlier != result.entries.end()) require_same_model(output.path, prepared.model);
    const Export written = write_export(prepared, output);
    for (const Notice& notice : written.notices)
      result.notices.push_back({notice.code, "{}: {}", entry.model, notice.message});
    if (written.start_path) entry.start = std::filesystem::path(*written.start_path).filename();
    entry.command = command_for(entry, written.size.kind, study);
    (earlier != result.entries.end() ? *earlier : result.entries.emplace_back()) = entry;
  }
  std::string commands;
  for (const StudyEntry& entry : result.entries) commands += entry.command + "\n";
  Transaction files;
  write_file(result.commands_path, commands, FileKind::StudyCommands);
  write_file(result.index_path, format_index(result.entries), FileKind::StudyIndex);
  files.commit();
  return result;
}

}  // namespace svmip
