// export and decode, on a folder of models.
#include <filesystem>

#include "console.hpp"
#include "show_training.hpp"
#include "solving.hpp"

namespace svmip::cli {
namespace {

Json entry_json(const StudyEntry& entry) {
  return {{"formulation", entry.formulation},
          {"C", entry.c},
          {"encoding", name_of(kEncodingNames, entry.encoding)},
          {"model", entry.model},
          {"start", entry.start.empty() ? Json() : Json(entry.start)},
          {"solution", entry.solution},
          {"log", entry.log},
          {"command", entry.command}};
}

Json row_json(const StudyRow& row) {
  const Summary summary = row.summary.value_or(Summary{});
  Json json = entry_json(row.entry);
  json.update({{"status", row.status()},
               {"objective", or_null(summary.objective)},
               {"bound", or_null(summary.bound)},
               {"gap", or_null(relative_gap(summary.objective, summary.bound))},
               {"seconds", or_null(row.seconds)},
               {"nodes", or_null(row.nodes)},
               {"relaxation", or_null(row.relaxation)},
               {"accuracy", or_null(row.accuracy)},
               {"test_accuracy", or_null(row.test_accuracy)},
               {"warnings", texts_of(row.notices, flag_for)}});
  return json;
}

}  // namespace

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
    Json json{{"index", study.index_path}, {"commands", study.commands_path}};
    for (const StudyEntry& entry : study.entries) json["models"].push_back(entry_json(entry));
    json["warnings"] = texts_of(study.notices, flag_for);
    print_json(json);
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
    for (const StudyRow& row : rows) json["models"].push_back(row_json(row));
    print_json(json);
  } else if (arguments.output.value_or("-") == "-") {
    save_study(rows, "-", flag_for);
  }
  if (table != "-") remark(fmt::format("{}: {}", table, count_of(rows.size(), "row")));
  return ExitCode::Done;
}

}  // namespace svmip::cli
