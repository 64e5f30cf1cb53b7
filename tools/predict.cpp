#include <nlohmann/json.hpp>

#include "console.hpp"

#include "inputs.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/rulefile/rule_file.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip::cli {

ExitCode run_predict(const Arguments& arguments) {
  const Classifier classifier = read_rule(arguments.rule);
  const Table table = read_like(classifier.preprocessing, arguments);
  Notices notices;
  const Predictions predictions = predict(classifier, table, notices);
  print_notices(notices);

  const std::string path = arguments.output.value_or("-");
  if (arguments.output || !arguments.json) {
    OutputFile out(path);
    out << "label,decision_value\n";
    for (const Prediction& row : predictions.rows)
      out << csv_cell(classifier.classes.all[row.class_index].name) << "," << row.value << "\n";
    out.commit();
  }
  if (arguments.json) {
    print_json({{"examples", predictions.rows.size()},
                {"labelled", predictions.labelled},
                {"accuracy", or_null(predictions.accuracy)},
                {"warnings", notices}});
  } else if (predictions.accuracy) {
    fmt::print(path == "-" ? stderr : stdout, "accuracy {:.2f}% on {}\n",
               100 * *predictions.accuracy, count_of(predictions.labelled, "labelled row"));
  }
  return ExitCode::Done;
}

}  // namespace svmip::cli
