#include <csignal>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "console.hpp"

namespace svmip::cli {
namespace {

ExitCode fail(ExitCode code, const std::string& message, const Arguments& arguments) {
  std::fputs(("svmip: error: " + message + "\n").c_str(), stderr);
  if (arguments.json && std::ferror(stdout) == 0) {
    Json json = code == ExitCode::NoSolution
                    ? standing_json({.solver = arguments.solver_config.value_or(arguments.solver),
                                     .stopped = Stopped::Solver},
                                    0)
                    : Json::object();
    json["error"] = message;
    print_json(json);
  }
  return code;
}

ExitCode run(int count, char** words) {
  Arguments arguments;
  try {
    arguments = parse_command_line(count, words);
    check_outputs(arguments);
    // A closed pipe may end a filter in silence, but not a command with files to save.
    if (arguments.output.value_or("-") != "-" || arguments.state || arguments.report ||
        arguments.work)
      std::signal(SIGPIPE, SIG_IGN);
    const ExitCode code =
        arguments.command == nullptr ? ExitCode::Done : arguments.command(arguments);
    flush_results();
    return code;
  } catch (const CheckError& error) {
    return fail(ExitCode::CheckFailed, error.what(), arguments);
  } catch (const SolverError& error) {
    return fail(ExitCode::NoSolution, error.what(), arguments);
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::BadInput, "out of memory; use fewer examples or features", arguments);
  } catch (const std::exception& error) {
    return fail(ExitCode::BadInput, error.what(), arguments);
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
