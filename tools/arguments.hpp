// tools/ is the command line. It parses flags into the library's options, calls the library, and
// prints the results.
#pragma once

#include <optional>
#include <string>

#include "svmip/svmip.hpp"

namespace svmip::cli {

enum class ExitCode {
  Done = 0,
  CheckFailed = 1,
  BadInput = 2,
  InfeasibleOrUnbounded = 3,
  NoSolution = 4
};

/// The command line. Each command has flags for the members that it reads.
struct Arguments {
  ExitCode (*command)(const Arguments&) = nullptr;
  std::vector<std::string> words;  ///< As they were typed, after the program's name.
  bool json = false;

  std::string data;
  std::vector<std::string> data_sets;  ///< Of an export.
  std::string model;
  std::string rule;
  std::string topic;
  std::optional<std::string> output;
  FileKind output_kind = FileKind::Rule;
  std::optional<std::string> solution;
  std::optional<std::string> state;
  std::optional<std::string> report;
  std::optional<std::string> duals;
  std::optional<std::string> saved_rule;
  std::string other_model;
  std::vector<std::string> compare;

  ReadOptions read;
  Columns columns;
  Options options;
  Settings settings;
  CheckpointOptions keeping;
  TuneOptions tune;
  ScorecardOptions card;
  TwonormOptions twonorm;
  Change change;
  ExportOptions exported;
  /// The lists that export takes. The rest of it is filled in from `exported`.
  StudyOptions study{.folder = {}, .encodings = {}};
  DecodeOptions decode;
  AuditOptions audit;
  ConvertOptions convert;
  SolveFileOptions solve;
  ExplainOutputs explain;
  std::optional<std::string> test;
  std::optional<double> threshold;
  std::optional<std::string> by;
  Deployment deployment = Deployment::Sql;
  bool stream = false;

  DiffOptions diff;
  std::optional<std::size_t> most;
};

/// If this leaves no command to run, it has printed the help or the version. Throws InputError.
Arguments parse_command_line(int count, char** words);

ExitCode run_train(const Arguments& arguments);
ExitCode run_scorecard(const Arguments& arguments);
ExitCode run_predict(const Arguments& arguments);
ExitCode run_export(const Arguments& arguments);
ExitCode run_decode(const Arguments& arguments);
/// What those two do with a folder.
bool names_folder(const std::string& path);
ExitCode export_to_folder(const Arguments& arguments);
ExitCode decode_folder(const Arguments& arguments);
ExitCode run_diagnose(const Arguments& arguments);
ExitCode run_suspects(const Arguments& arguments);
ExitCode run_deploy(const Arguments& arguments);
ExitCode run_update(const Arguments& arguments);
ExitCode run_tune(const Arguments& arguments);
ExitCode run_audit(const Arguments& arguments);
ExitCode run_convert(const Arguments& arguments);
ExitCode run_solve(const Arguments& arguments);
ExitCode run_explain(const Arguments& arguments);
ExitCode run_diff(const Arguments& arguments);
ExitCode run_generate(const Arguments& arguments);
ExitCode run_list(const Arguments& arguments);

}  // namespace svmip::cli
