#include "show_training.hpp"

namespace svmip::cli {

ExitCode run_diagnose(const Arguments& arguments) {
  const Rule rule = Rule::load(arguments.rule);
  const ReportOptions report = report_options(arguments, rule);
  const Diagnosis diagnosis(rule, arguments.data, arguments.read, arguments.by);
  remark(diagnosis.read());
  Transaction files;
  if (arguments.report) diagnosis.save_report(*arguments.report, report);
  if (arguments.output) diagnosis.save_margins(*arguments.output);

  files.commit();
  print_notices(diagnosis.notices());
  const Diagnostics& figures = diagnosis.figures();
  if (arguments.json) {
    print_json(
        json_of(diagnosis, {{"classes", rule.classes()},
                            {"threshold", rule.threshold() ? Json(*rule.threshold()) : Json()}}));
    return ExitCode::Done;
  }
  std::FILE* const stream = arguments.output == "-" ? stderr : stdout;
  fmt::print(stream, "rule       {}, C = {:g}, on {}\n", printable(rule.formulation()), rule.c(),
             count_of(figures.examples.size(), "example"));
  print_facts(diagnosis, stream);
  for (const auto& table :
       {diagnosis.confusion_table(), diagnosis.threshold_table(), diagnosis.group_table()}) {
    if (table.empty()) continue;
    fmt::print(stream, "\n");
    print_table(table, stream);
  }
  return ExitCode::Done;
}

}  // namespace svmip::cli
