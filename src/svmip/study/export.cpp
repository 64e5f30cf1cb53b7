#include <filesystem>

#include "svmip/api/access.hpp"
#include "svmip/exchange/export.hpp"
#include "svmip/study/axes.hpp"
#include "svmip/study/index.hpp"
#include "svmip/text/file_lock.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

auto model_key(const StudyEntry& each) {
  return std::tie(each.data, each.formulation, each.c, each.encoding, each.big_m, each.tighten);
}

auto run_key(const StudyEntry& each) {
  return std::tie(each.model, each.solver, each.seed, each.no_start, each.parameters);
}

/// Adds to the study in a folder. A run counts only once the index lists it, and a listed model
/// never changes.
class StudyWriter {
 public:
  StudyWriter(const StudyOptions& study, Settings settings, bool several_sets, Study& result)
      : study_(study),
        settings_(std::move(settings)),
        several_sets_(several_sets),
        result_(result),
        entries_(result.entries) {
    settings_.started.reset();  // The time limit is for one model.
  }

  [[nodiscard]] const StudyEntry* listed(const StudyModel& model) const {
    const auto found = std::ranges::find(entries_, model_key(model.entry), model_key);
    return found == entries_.end() ? nullptr : &*found;
  }

  void add(const StudyModel& model, std::span<const StudyRun> runs) {
    StudyEntry entry = model.entry;
    const StudyEntry* const earlier = listed(model);
    entry.model = earlier != nullptr ? earlier->model : model_name(entry);
    // The heuristic's seed has a say in each M.
    settings_.seed = earlier != nullptr ? earlier->seed : runs.front().limits.seed.value();
    const ExportOptions output{.path = in_folder(study_.folder, entry.model),
                               .encoding = entry.encoding,
                               .tighten = entry.tighten,
                               .threads = study_.threads};
    const PreparedExport prepared =
        prepare_export(*model.data, model.options, output, settings_, &runs.front().solver.profile);
    if (settings_.stop != nullptr && *settings_.stop)
      throw SolverError("stopped before the end, so nothing was added to the index of {}",
                        study_.folder);
    require_same_study(entry, prepared.manifest);
    if (earlier != nullptr && !manifest_of(*earlier).model.difference(prepared.model).empty())
      throw InputError(
          "{} is another model of the same name, from an earlier export; choose another folder",
          output.path);
    if (const auto& gain = prepared.summary.tightening) entry.fixed_binaries = gain->fixed_binaries;
    Transaction files;
    for (const Notice& notice : write_export(prepared, output).notices)
      result_.notices.push_back({notice.code, "{}: {}", entry.model, notice.message});
    for (const StudyRun& run : runs) add_run(entry, run, prepared);
    files.commit();
  }

  /// A file by which the commands know this study, or a copy of it.
  [[nodiscard]] std::string marker() const {
    return fmt::format("study-{:08x}.id",
                       static_cast<std::uint32_t>(std::hash<std::string>()(home_)));
  }

 private:
  [[nodiscard]] Manifest manifest_of(const StudyEntry& entry) const {
    return read_manifest(require_manifest(in_folder(study_.folder, entry.model)));
  }

  [[nodiscard]] bool is_taken(const std::string& name, std::string StudyEntry::*file) const {
    return std::ranges::count(entries_, name, file) > 0;
  }

  [[nodiscard]] std::string model_name(const StudyEntry& entry) const {
    const std::string name = fmt::format(
        "{}_C{}_{}{}{}.mps", entry.formulation, entry.c, name_of(kEncodingNames, entry.encoding),
        entry.big_m ? fmt::format("_M{}", *entry.big_m) : "",
        entry.tighten ? fmt::format("_tight{}", *entry.tighten) : "");
    const bool alone =
        !several_sets_ &&
        std::ranges::count(entries_, entry.data, &StudyEntry::data) == std::ssize(entries_);
    return alone ? name : entry.data + "_" + name;
  }

  /// The table would show models of other data or options as if they were of the same.
  void require_same_study(const StudyEntry& entry, const Manifest& added) const {
    const auto earlier = std::ranges::find(entries_, entry.data, &StudyEntry::data);
    if (earlier == entries_.end()) return;
    const Manifest first = manifest_of(*earlier);
    if (first.data.x == added.data.x && first.data.y == added.data.y &&
        first.data.weights == added.data.weights &&
        kernel_of(first.options).describe() == kernel_of(added.options).describe() &&
        first.constrained == added.constrained)
      return;
    throw InputError(
        "{} holds '{}' with other data or options; rename the data's file, or choose another "
        "folder",
        study_.folder, entry.data);
  }

  void add_run(StudyEntry entry, const StudyRun& run, const PreparedExport& prepared) {
    const Profile& profile = run.solver.profile;
    profile.require_readable(prepared.model, entry.model);
    entry.solver = profile.name;
    entry.seed = run.limits.seed.value();
    entry.no_start = run.no_start;
    for (const auto& [name, value] : run.limits.parameters)
      entry.parameters += fmt::format("{}{}={}", entry.parameters.empty() ? "" : " ", name, value);
    const auto earlier = std::ranges::find(entries_, run_key(entry), run_key);
    const std::string stem = earlier != entries_.end()
                                 ? std::filesystem::path(earlier->log).stem().string()
                                 : new_stem(entry);
    entry.log = stem + ".log";
    entry.solution = solution_path(stem, profile);
    if (earlier == entries_.end() &&
        std::filesystem::exists(in_folder(study_.folder, entry.solution))) {
      throw InputError(
          "{} is from an earlier study, and would pass for the new model's solution; move it, or "
          "choose another folder",
          in_folder(study_.folder, entry.solution));
    }
    const Command command = write_command(run.solver, prepared.model,
                                          run.no_start ? std::vector<double>() : prepared.start,
                                          {entry.model,
                                           entry.solution,
                                           stem + ".",
                                           study_.folder,
                                           {},
                                           prepared.manifest.preprocessing.sources},
                                          run.limits);
    entry.start = command.start.value_or("");
    // It runs in the first of these that is this study: the folder of the script, this one, or its
    // home.
    entry.command = fmt::format(
        R"((for d in "${{0%/*}}" . {0}; do test -e "$d/{1}" && cd "$d" && break; done; {2} > {3} 2>&1; code=$?; echo "{4} $code" >> {3}; exit $code))",
        shell_command({home_}), marker(), shell_command(command.words), shell_command({entry.log}),
        kEndOfRun);
    (earlier != entries_.end() ? *earlier : entries_.emplace_back()) = std::move(entry);
  }

  /// A model's first run is called like the model, and the others are numbered.
  [[nodiscard]] std::string new_stem(const StudyEntry& entry) const {
    const std::string first = std::filesystem::path(entry.model).stem();
    std::string stem = first;
    for (int number = 2; is_taken(stem + ".log", &StudyEntry::log); ++number)
      stem = fmt::format("{}_run{}", first, number);
    return stem;
  }

  const StudyOptions& study_;
  Settings settings_;
  bool several_sets_;
  Study& result_;
  std::vector<StudyEntry>& entries_;
  std::string home_ = std::filesystem::canonical(study_.folder);
};

}  // namespace

Study export_study(std::span<const Data> data_sets, const Options& options,
                   const StudyOptions& study, const Settings& settings) {
  if (contains(std::filesystem::absolute(study.folder).string(), "\n"))
    throw InputError("a line break in the folder's path would split its commands; choose another");
  StudyAxes axes = axes_of(data_sets, options, study, settings);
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
  StudyWriter writer(study, settings, data_sets.size() > 1, result);
  // Listed models come first, so that a clash is found before anything is added.
  std::stable_partition(axes.models.begin(), axes.models.end(),
                        [&](const StudyModel& each) { return writer.listed(each) != nullptr; });
  for (const StudyModel& model : axes.models) writer.add(model, axes.runs);
  std::string commands;
  for (const StudyEntry& entry : result.entries) commands += entry.command + "\n";
  Transaction files;
  write_file(in_folder(study.folder, writer.marker()), "", FileKind::StudyCommands);
  write_file(result.commands_path, commands, FileKind::StudyCommands);
  write_file(result.index_path, format_index(result.entries), FileKind::StudyIndex);
  files.commit();
  return result;
}

}  // namespace svmip
