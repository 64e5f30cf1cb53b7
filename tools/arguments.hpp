#pragma once

#include <optional>
#include <string>

#include "svmip/data/training_data.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/datafile/read_options.hpp"
#include "svmip/formulate/svm_model.hpp"
#include "svmip/solve/external/driver.hpp"
#include "svmip/tune/cells.hpp"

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
  bool json = false;

  std::string data;
  std::string model;
  std::string rule;
  std::string topic;
  std::optional<std::string> output;
  std::optional<std::string> solution;
  std::optional<std::string> manifest;
  std::optional<std::string> log;
  std::optional<std::string> state;
  std::optional<std::string> report;
  std::vector<std::string> compare;

  ReadOptions read;
  DataOptions columns;
  ProblemOptions problem;
  std::optional<double> gamma;
  std::vector<std::string> signs;

  std::string solver = "auto";
  std::optional<std::string> solver_config;
  RunOptions run;
  std::optional<double> time_limit;
  double gap = kDefaultGap;
  std::optional<unsigned> threads;
  unsigned seed = 1;
  double memory_gb = 2;

  std::optional<Encoding> encoding;
  std::optional<std::string> target;
  std::optional<double> tighten;
  TwonormOptions twonorm;

  std::vector<ExampleId> remove;
  std::optional<std::size_t> window;
  bool stream = false;

  TuneOptions tune;
  std::optional<std::string> work;
  std::optional<Shard> shard;
};

/// If this leaves no command to run, it has printed the help or the version. Throws InputError.
Arguments parse_command_line(int count, char** words);

ExitCode run_train(const Arguments& arguments);
ExitCode run_predict(const Arguments& arguments);
ExitCode run_export(const Arguments& arguments);
ExitCode run_decode(const Arguments& arguments);
ExitCode run_diagnose(const Arguments& arguments);
ExitCode run_update(const Arguments& arguments);
ExitCode run_tune(const Arguments& arguments);
ExitCode run_audit(const Arguments& arguments);
ExitCode run_convert(const Arguments& arguments);
ExitCode run_solve(const Arguments& arguments);
ExitCode run_generate(const Arguments& arguments);
ExitCode run_list(const Arguments& arguments);

}  // namespace svmip::cli
