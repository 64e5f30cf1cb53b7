// export and decode, on a folder of models.
#include <filesystem>

#include "console.hpp"
#include "show_training.hpp"
#include "solving.hpp"

namespace svmip::cli {

bool names_folder(const std::string& path) {
  std::error_code absent;
  return path.ends_with('/') || std::filesystem::is_directory(path, absent);
}

ExitCode export_to_folder(const Arguments& arguments) {
  StudyOptions options = arguments.study;
  options.folder = arguments.output.value();
  options.solver_seconds = arguments.exported.solver_seconds;
  options.threads = arguments.exported.threads;
  if (arguments.exported.no_start) options.starts = {StudyStart::None};
  if (options.encodings.empty()) options.encodings = StudyOptions{}.encodings;

  std::vector<Data> data;
  data.reserve(arguments.data_sets.size());
  for (const std::string& path : arguments.data_sets) data.push_back(read_data(arguments, path));
  const Study study =
      export_study(data, arguments.options, options, Solving(arguments.settings).settings());
  print_notices(study.notices);
  if (arguments.json) {
    print_json(json_of(study));
    return ExitCode::Done;
  }
  fmt::print("study      {}\nindex      {}\n\nnext:\n  parallel < {}\n  {}\n",
             count_of(study.entries.size(), "run"), study.index_path,
             shell_command({study.commands_path}),
             shell_command({"svmip", "decode", options.folder}));
  return ExitCode::Done;
}

ExitCode decode_folder(const Arguments& arguments) {
  if (arguments.decode.log || arguments.decode.manifest)
    throw InputError("--log and --manifest are for one model; leave them out for a folder");
  const std::filesystem::path folder = arguments.model;
  const std::string table = arguments.output.value_or(folder / "results.csv");
  const std::vector<StudyRow> rows = decode_study(
      arguments.model, {arguments.test, arguments.read, arguments.decode.gap, catch_interrupts()});

  const std::vector<Configuration> summary = summarise(rows);
  Transaction files;
  if (table != "-") {
    save_study(rows, table, flag_for);
    save_summary(summary, std::filesystem::path(table).replace_filename("summary.csv"));
    save_profiles(summary, std::filesystem::path(table).replace_filename("profiles.csv"));
  }
  if (arguments.report) save_report(summary, *arguments.report);
  commit(files);
  if (arguments.json) {
    Json json{{"table", table}, {"models", Json::array()}};
    for (const StudyRow& row : rows) json["models"].push_back(json_of(row));
    print_json(json);
  } else if (arguments.output.value_or("-") == "-") {
    save_study(rows, "-", flag_for);
  }
  if (table != "-") remark(fmt::format("{}: {}", table, count_of(rows.size(), "row")));
  return ExitCode::Done;
}

}  // namespace svmip::cli
