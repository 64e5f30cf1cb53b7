#include "show_training.hpp"

#include <nlohmann/json.hpp>

#include "console.hpp"
#include "svmip/rulefile/rule_file.hpp"

namespace svmip::cli {
namespace {

constexpr std::size_t kMostPrintedWeights = 1000;

void print_rule(const Classifier& classifier, const PairRule& pair) {
  fmt::print("\nrule: '{}' if f(x) > 0, else '{}'\n", classifier.classes.all[pair.positive].name,
             classifier.classes.all[pair.negative].name);
  const DecisionRule& rule = pair.rule;
  if (!rule.kernel.is_linear()) {
    fmt::print("  f(x) = {:.12g} + a sum over {} under the {}\n", rule.intercept,
               count_of(rule.coefficients.size(), "support vector"), rule.kernel.describe());
    return;
  }
  const LinearFormula formula = in_data_units(rule, classifier.preprocessing);
  const std::vector<std::string> names = classifier.preprocessing.feature_names();
  fmt::print("  f(x) = {:.12g}\n", formula.intercept);
  std::size_t used = 0;
  for (std::size_t j = 0; j < names.size(); ++j) {
    const double weight = formula.weights[j];
    if (weight != 0 && ++used <= kMostPrintedWeights)
      fmt::print("       {} {:.12g} * {}\n", weight < 0 ? '-' : '+', std::abs(weight), names[j]);
  }
  if (used > kMostPrintedWeights)
    fmt::print("       and {} more terms, which --json and -o give\n", used - kMostPrintedWeights);
}

void print_text(const Training& training, const Standing& standing) {
  const Classifier& classifier = training.classifier;
  fmt::print("model      {}, C = {:g}, {}, {}\n", classifier.formulation, classifier.c,
             count_of(training.examples, "example"),
             count_of(classifier.preprocessing.features(), "feature"));
  standing.print();
  if (!has_point(training.status)) return;
  fmt::print("accuracy   {:.1f}% on the training data\n", 100 * training.accuracy.value_or(0));
  std::vector<std::string> ids;
  for (const ExampleId id : training.outliers) ids.push_back(std::to_string(number(id)));
  fmt::print("outliers   {}{}\n", ids.size(),
             ids.empty() ? "" : fmt::format(" (rows {})", list_some(ids, 12)));
  for (const PairRule& pair : classifier.pairs) print_rule(classifier, pair);
}

Json to_json(const Training& training, const Standing& standing) {
  const Classifier& classifier = training.classifier;
  const bool found = has_point(training.status);
  Json json = standing.json();
  json["formulation"] = classifier.formulation;
  json["C"] = classifier.c;
  json["examples"] = training.examples;
  json["features"] = classifier.preprocessing.features();
  json["classes"] = classifier.classes.names();
  json["accuracy"] = or_null(training.accuracy);
  json["outliers"] = found ? Json(training.outliers) : Json();
  if (classifier.classes.size() == 2 && !found)
    json.update({{"weights", nullptr}, {"intercept", nullptr}});
  if (classifier.classes.size() == 2 && found && classifier.pairs.front().rule.kernel.is_linear()) {
    const LinearFormula formula =
        in_data_units(classifier.pairs.front().rule, classifier.preprocessing);
    json["feature_names"] = classifier.preprocessing.feature_names();
    json["weights"] = formula.weights;
    json["intercept"] = formula.intercept;
  }
  if (training.nodes) json["nodes"] = *training.nodes;
  json["warnings"] = training.notices;
  return json;
}

}  // namespace

ExitCode show_training(const Arguments& arguments, const Training& training, double seconds) {
  print_notices(training.notices);
  if (arguments.output && has_point(training.status))
    write_rule(training.classifier, *arguments.output);
  const Standing standing{training.status, training.objective, training.bound, seconds,
                          training.solver};
  if (arguments.json) {
    print_json(to_json(training, standing));
  } else {
    print_text(training, standing);
  }
  return standing.exit_code();
}

}  // namespace svmip::cli
