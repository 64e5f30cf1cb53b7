#include "inputs.hpp"
#include "show_training.hpp"
#include "svmip/data/labelled_data.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/rule/description.hpp"
#include "svmip/rulefile/rule_file.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip::cli {
namespace {

void write_margins(const Diagnostics& diagnostics, const Classes& classes,
                   const std::string& path) {
  OutputFile out(path);
  out << "id,label,predicted,decision_value,margin,loss,place\n";
  for (const ExampleMargin& each : diagnostics.examples) {
    out << std::to_string(number(each.id)) << "," << csv_cell(classes.all[each.class_index].name)
        << "," << csv_cell(classes.all[each.predicted].name) << "," << each.value << ","
        << each.margin << "," << each.loss << "," << name_of(kPlaceNames, each.place) << "\n";
  }
  out.commit();
}

}  // namespace

ExitCode run_diagnose(const Arguments& arguments) {
  const Classifier classifier = read_rule(arguments.rule);
  const std::vector<Comparison> comparisons =
      load_comparisons(arguments, classifier.preprocessing, classifier.classes);
  Notices notices;
  const Examples examples = prepare_labelled_data(classifier.preprocessing, classifier.classes,
                                                  read_like(classifier.preprocessing, arguments),
                                                  Purpose::Diagnosis, notices);
  const Diagnostics diagnostics = diagnose(classifier, examples);
  if (arguments.report)
    write_file(*arguments.report,
               format_report(
                   {arguments.data, classifier, examples, diagnostics, {}, comparisons, notices}));
  if (arguments.output) write_margins(diagnostics, classifier.classes, *arguments.output);

  print_notices(notices);
  if (arguments.json) {
    Json json{{"examples", examples.size()},
              {"accuracy", diagnostics.accuracy},
              {"classes", classifier.classes.names()}};
    json.update(diagnostics_json(diagnostics));
    json["warnings"] = notices;
    print_json(json);
    return ExitCode::Done;
  }
  std::FILE* const stream = arguments.output == "-" ? stderr : stdout;
  fmt::print(stream, "rule       {}, C = {:g}, on {}\n", classifier.formulation, classifier.c,
             count_of(examples.size(), "example"));
  print_facts(diagnostics, classifier, stream);
  fmt::print(stream, "\n");
  print_table(confusion_table(diagnostics, classifier.classes), stream);
  return ExitCode::Done;
}

}  // namespace svmip::cli
