// The commands that make a rule in one step.
#include "show_training.hpp"
#include "solving.hpp"

namespace svmip::cli {

ExitCode run_train(const Arguments& arguments) {
  validate(arguments.options);
  validate(arguments.settings);
  const Data data = read_data(arguments);
  const ReportOptions report = report_options(arguments, data);
  const Result result =
      train_and_save(arguments, data, arguments.options, arguments.settings, report);
  return print_result(arguments, result);
}

ExitCode run_scorecard(const Arguments& arguments) {
  validate(arguments.settings);
  Arguments on_items = arguments;
  on_items.columns.scale = Scaling::Items;
  const Data data = read_data(on_items);
  const ReportOptions report = report_options(arguments, data);
  const Result result =
      scorecard(data, arguments.options, arguments.card, Solving(arguments.settings).settings());
  save_result(arguments, result, report);
  return print_result(arguments, result);
}

ExitCode run_decode(const Arguments& arguments) {
  if (!arguments.solution && names_folder(arguments.model)) return decode_folder(arguments);
  if (!arguments.solution)
    throw InputError("SOLUTION is required, unless MODEL is a folder; see 'svmip decode --help'");
  if (arguments.test)
    throw InputError("--test is for a folder; score one rule with 'svmip diagnose'");
  const Result result = decode(arguments.model, arguments.solution.value(), arguments.decode);
  if (result.rule) save_result(arguments, result, report_options(arguments, *result.rule));
  return print_result(arguments, result);
}

}  // namespace svmip::cli
