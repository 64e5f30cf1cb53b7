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
  options.target = arguments.exported.target.value_or(options.target);
  options.tighten = arguments.exported.tighten;
  if (options.encodings.empty()) options.encodings = StudyOptions{}.encodings;

  const Data data = read_data(arguments);
  const Study study =
      export_study(data, arguments.options, options, Solving(arguments.settings).settings());
  print_notices(study.notices);
  if (arguments.json) {
    print_json(json_of(study));
    return ExitCode::Done;
  }
  fmt::print("study      {} for {}\nindex      {}\n\nnext:\n  parallel < {}\n  {}\n",
             count_of(study.entries.size(), "model"), options.target, study.index_path,
             shell_command({study.commands_path}),
             shell_command({"svmip", "decode", options.folder}));
  return ExitCode::Done;
}

ExitCode decode_folder(const Arguments& arguments) {
  if (arguments.decode.log || arguments.decode.manifest || arguments.report)
    throw InputError(
        "--log, --manifest and --report are for one model; leave them out for a folder");
  const std::filesystem::path folder = arguments.model;
  const std::string table = arguments.output.value_or(folder / "results.csv");
  const std::vector<StudyRow> rows =
      decode_study(arguments.model, {arguments.test, arguments.read, arguments.decode.gap});

  if (table != "-") save_study(rows, table, flag_for);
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
