#include <csignal>
#include <cstdio>

#include "console.hpp"
#include "solving.hpp"

namespace svmip::cli {
namespace {

ExitCode fail(ExitCode code, const Error& error, const Arguments& arguments) {
  const std::string message = error.message().text(flag_for);
  remark("svmip: error: " + message);
  if (arguments.json && std::ferror(stdout) == 0) {
    const Settings& settings = arguments.settings;
    Json json =
        code == ExitCode::NoSolution
            ? json_of(Summary{.stopped = interrupted() ? Stopped::Interrupted : Stopped::Solver,
                              .solver = settings.solver_config.value_or(settings.solver)},
                      seconds_json(settings))
            : Json::object();
    json.update({{"error", message}, {"error_code", error.code()}});
    print_json(json);
  }
  return code;
}

void check_files(const Arguments& arguments) {
  std::vector<std::string> inputs = arguments.compare;
  inputs.insert(
      inputs.end(),
      {arguments.data, arguments.model, arguments.other_model, arguments.rule,
       arguments.solution.value_or(""), arguments.decode.manifest.value_or(""),
       arguments.decode.log.value_or(""), arguments.test.value_or(""),
       arguments.settings.solver_config.value_or(""), arguments.solve.start.value_or("")});
  inputs.insert(inputs.end(), arguments.data_sets.begin(), arguments.data_sets.end());
  FileKind kind = arguments.command == run_convert ? FileKind::Model : arguments.output_kind;
  if (arguments.deployment == Deployment::Libsvm) kind = FileKind::LibsvmModel;
  if (arguments.deployment == Deployment::Markdown) kind = FileKind::Markdown;
  if (arguments.deployment == Deployment::Lp) kind = FileKind::Model;
  if (arguments.command == run_decode && !arguments.solution) kind = FileKind::StudyTable;
  std::vector<PlannedOutput> outputs;
  const auto plan = [&](const std::optional<std::string>& path, FileKind own) {
    if (path) outputs.push_back({*path, own});
  };
  plan(arguments.state, arguments.command == run_update ? FileKind::Scratch : FileKind::State);
  if (arguments.command != run_export || !names_folder(arguments.output.value()))
    plan(arguments.output, kind);
  plan(arguments.report, FileKind::Report);
  plan(arguments.settings.solver_log, FileKind::SolverLog);
  plan(arguments.duals, FileKind::Duals);
  plan(arguments.saved_rule, FileKind::Rule);
  plan(arguments.explain.repaired, FileKind::Model);
  check_outputs(outputs, inputs);
}

ExitCode run(int count, char** words) {
  Arguments arguments;
  try {
    arguments = parse_command_line(count, words);
    check_files(arguments);
    // A closed pipe may end a filter in silence, but not a command with files to save.
    if (arguments.output.value_or("-") != "-" || arguments.state || arguments.report ||
        arguments.duals || arguments.saved_rule || arguments.explain.repaired ||
        arguments.tune.work)
      std::signal(SIGPIPE, SIG_IGN);
    const ExitCode code =
        arguments.command == nullptr ? ExitCode::Done : arguments.command(arguments);
    flush_results();
    return code;
  } catch (const CheckError& error) {
    return fail(ExitCode::CheckFailed, error, arguments);
  } catch (const SolverError& error) {
    return fail(ExitCode::NoSolution, error, arguments);
  } catch (const Error& error) {
    return fail(ExitCode::BadInput, error, arguments);
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::BadInput, Error("out of memory; use fewer examples or features"),
                arguments);
  } catch (const std::exception& error) {
    return fail(ExitCode::BadInput, Error("{}", error.what()), arguments);
  }
}

}  // namespace
}  // namespace svmip::cli

int main(int count, char** words) try {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error, like a full disk.

  return static_cast<int>(svmip::cli::run(count, words));
} catch (...) {
  return static_cast<int>(svmip::cli::ExitCode::BadInput);  // Even the error could not be printed.
}
