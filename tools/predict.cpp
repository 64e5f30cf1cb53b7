#include "console.hpp"

namespace svmip::cli {

ExitCode run_predict(const Arguments& arguments) {
  const Rule rule = Rule::load(arguments.rule);
  const Predictions predictions =
      rule.predict_file(arguments.data, arguments.read, arguments.threshold);
  remark(predictions.read);
  print_notices(predictions.notices);
  const std::string path = arguments.output.value_or("-");
  if (arguments.output || !arguments.json) rule.save_predictions(predictions, path);
  if (arguments.json) {
    print_json(json_of(predictions));
  } else if (predictions.accuracy) {
    fmt::print(path == "-" ? stderr : stdout, "accuracy {:.2f}% on {}\n",
               100 * *predictions.accuracy, count_of(predictions.labelled, "labelled row"));
  }
  return ExitCode::Done;
}

ExitCode run_deploy(const Arguments& arguments) {
  if (arguments.json && arguments.output.value_or("-") == "-")
    throw InputError("--json takes standard output; give -o a file");
  const NoticeList notices =
      Rule::load(arguments.rule)
          .with_threshold(arguments.threshold)
          .deploy(arguments.deployment, arguments.output.value_or("-"), arguments.read.id);
  print_notices(notices);
  if (arguments.json) print_json(json_of(notices, {{"output", arguments.output.value_or("-")}}));
  return ExitCode::Done;
}

}  // namespace svmip::cli
