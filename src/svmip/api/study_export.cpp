#include <filesystem>

#include "svmip/api/access.hpp"
#include "svmip/api/models.hpp"
#include "svmip/api/study_index.hpp"
#include "svmip/exchange/export.hpp"
#include "svmip/solve/external/driver.hpp"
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
  std::vector<ProblemOptions> problems;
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
  Settings each = settings;
  each.started.reset();  // The time limit is for one model.
  std::string commands;
  for (auto& [entry, chosen] : plan) {
    const Export written = export_model(
        data, chosen,
        {in_folder(study.folder, entry.model), entry.encoding, study.target, study.tighten}, each);
    for (const Notice& notice : written.notices)
      result.notices.push_back({notice.code, "{}: {}", entry.model, notice.message});
    if (written.start_path) entry.start = std::filesystem::path(*written.start_path).filename();
    entry.command = command_for(entry, written.size.kind, study);
    commands += entry.command + "\n";
    result.entries.push_back(std::move(entry));
  }
  write_file(result.commands_path, commands, FileKind::StudyCommands);
  write_file(result.index_path, format_index(result.entries), FileKind::StudyIndex);
  return result;
}

}  // namespace svmip
