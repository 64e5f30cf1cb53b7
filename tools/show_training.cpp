#include "show_training.hpp"

#include "svmip/rule/description.hpp"
#include "svmip/rulefile/rule_file.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip::cli {
namespace {

constexpr std::size_t kMostPrintedWeights = 1000;
constexpr std::size_t kMostWorstOutliers = 20;

void print_training(const Training& training, double seconds) {
  const Classifier& classifier = training.classifier;
  fmt::print("model      {}, C = {:g}, {}, {}\n", classifier.formulation, classifier.c,
             count_of(training.examples, "example"),
             count_of(classifier.preprocessing.features(), "feature"));
  print_standing(training, seconds);
  if (!has_point(training.status)) return;
  print_facts(training.diagnostics, classifier, stdout);
  for (const PairRule& pair : classifier.pairs)
    fmt::print("\n{}\n", join(describe(pair, classifier, kMostPrintedWeights), "\n"));
}

Json training_json(const Training& training, double seconds) {
  const Classifier& classifier = training.classifier;
  const bool found = has_point(training.status);
  Json json = standing_json(training, seconds);
  json["formulation"] = classifier.formulation;
  json["C"] = classifier.c;
  json["examples"] = training.examples;
  json["features"] = classifier.preprocessing.features();
  json["classes"] = classifier.classes.names();
  json["accuracy"] = found ? Json(training.diagnostics.accuracy) : Json();
  json["outliers"] = found ? Json(training.outliers) : Json();
  if (classifier.classes.size() == 2 && !found)
    json.update({{"weights", nullptr}, {"intercept", nullptr}});
  if (classifier.classes.size() == 2 && found && classifier.pairs.front().rule.kernel.is_linear()) {
    json["feature_names"] = classifier.preprocessing.feature_names();
    json.update(formula_json(classifier.pairs.front().rule, classifier.preprocessing));
  }
  json["diagnostics"] = found ? diagnostics_json(training.diagnostics) : Json();
  if (training.nodes) json["nodes"] = *training.nodes;
  json["warnings"] = training.notices;
  return json;
}

}  // namespace

void print_facts(const Diagnostics& diagnostics, const Classifier& classifier, std::FILE* stream) {
  for (const auto& [name, text] : describe(diagnostics, classifier))
    fmt::print(stream, "{:<10} {}\n", name, text);
}

Json diagnostics_json(const Diagnostics& diagnostics) {
  Json json{{"balanced_accuracy", diagnostics.balanced_accuracy},
            {"regulariser", diagnostics.regulariser},
            {"loss", diagnostics.loss},
            {"support_vectors", diagnostics.support_vectors},
            {"features_used", diagnostics.features_used},
            {"confusion", diagnostics.confusion},
            {"margin_width", nullptr},
            {"worst_outliers", Json::array()}};
  if (diagnostics.widths.size() == 1) {
    const MarginWidth& width = diagnostics.widths.front();
    json["margin_width"] = {
        {"l1", or_null(width.l1)}, {"l2", or_null(width.l2)}, {"linf", or_null(width.l_infinity)}};
  }
  for (const ExampleMargin& each : diagnostics.worst_outliers(kMostWorstOutliers))
    json["worst_outliers"].push_back(each.id);
  for (const auto& [name, place] : kPlaceNames)
    json["places"][std::string(name)] = diagnostics.count(place);
  return json;
}

Json formula_json(const DecisionRule& rule, const Preprocessing& preprocessing) {
  if (!rule.kernel.is_linear()) return Json::object();
  const LinearFormula formula = in_data_units(rule, preprocessing);
  return {{"weights", formula.weights}, {"intercept", formula.intercept}};
}

void save_training(const Arguments& arguments, const Training& training, const Occasion& occasion) {
  if (arguments.output && has_point(training.status))
    write_rule(training.classifier, *arguments.output);
  if (arguments.report && has_point(training.status)) {
    write_file(*arguments.report,
               format_report({occasion.source, training.classifier, occasion.examples,
                              training.diagnostics, occasion.history, occasion.comparisons,
                              training.notices}));
  }
}

ExitCode print_result(const Arguments& arguments, const Training& training,
                      const Occasion& occasion, double seconds) {
  print_notices(training.notices);
  if (arguments.json) {
    Json json = training_json(training, seconds);
    json.update(occasion.keys);
    print_json(json);
  } else {
    print_training(training, seconds);
  }
  return exit_code_of(training.status);
}

ExitCode show_training(const Arguments& arguments, const Training& training,
                       const Occasion& occasion, double seconds) {
  save_training(arguments, training, occasion);
  return print_result(arguments, training, occasion, seconds);
}

}  // namespace svmip::cli
