// The commands that convert, solve and generate files.
#include "console.hpp"
#include "solving.hpp"

namespace svmip::cli {

ExitCode run_convert(const Arguments& arguments) {
  const std::string& path = arguments.output.value();
  const Conversion made = convert(arguments.model, path, arguments.convert);
  const ModelSize& size = made.size;
  print_notices(made.notices);
  if (arguments.json) {
    print_json(json_of(made, {{"model", path}}));
  } else {
    fmt::print("wrote {}: {}, {}, {}, {}\n", path, size.kind, count_of(size.rows, "row"),
               count_of(size.columns, "column"), constructs_of(size));
  }
  return ExitCode::Done;
}

ExitCode run_solve(const Arguments& arguments) {
  SolveFileOptions options = arguments.solve;
  options.duals = arguments.duals.has_value();
  options.rule = arguments.saved_rule.has_value();
  const ModelSolution solution =
      solve_file(arguments.model, options, Solving(arguments.settings).settings());
  print_notices(solution.notices);
  Transaction files;
  if (arguments.output && has_point(solution.summary.status)) solution.save(*arguments.output);
  if (arguments.duals && solution.has_duals()) solution.save_duals(*arguments.duals);
  if (arguments.saved_rule && solution.rule) solution.rule->save(*arguments.saved_rule);
  if (!options.keeping.shard) commit(files);
  std::vector<std::string> next;
  if (exit_code_of(solution.summary.status) == ExitCode::InfeasibleOrUnbounded)
    next = {"svmip", "explain", arguments.model};
  if (arguments.json) {
    Json json = json_of(solution, seconds_json(arguments.settings));
    if (!next.empty()) json["next"] = next;

    print_json(json);
  } else {
    if (solution.recognised) fmt::print("{:<10} {}\n", "model", solution.recognised->describe());
    print_summary(solution.summary, arguments.settings);
    for (const auto& [name, text] : solution.facts) fmt::print("{:<10} {}\n", name, text);
    print_spreading(solution.summary, arguments);
    if (!next.empty()) fmt::print("\nto see why:\n  {}\n", printable(shell_command(next)));
  }
  return exit_code_of(solution.summary.status);
}

ExitCode run_generate(const Arguments& arguments) {
  if (arguments.topic != "twonorm")
    throw InputError("unknown family '{}'; the only one is twonorm", arguments.topic);
  if (arguments.json && !arguments.output)
    throw InputError("with --json the data needs a file; add -o");
  const TwonormOptions& options = arguments.twonorm;
  write_twonorm(options, arguments.output.value_or("-"));
  if (arguments.json)
    print_json({{"data", *arguments.output},
                {"examples", options.examples},
                {"features", options.features}});
  return ExitCode::Done;
}

}  // namespace svmip::cli
