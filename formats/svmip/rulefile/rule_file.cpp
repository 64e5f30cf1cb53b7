#include "svmip/rulefile/rule_file.hpp"

#include "svmip/base/numeric.hpp"
#include "svmip/rulefile/json_parts.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

constexpr StoredFormat kRuleFormat{"svmip-rule", 4, "copy it again, or train again"};

/// Its product with any feature is still finite.
constexpr double kLargestWeight = 1e150;

Json pair_to_json(const PairRule& pair) {
  const DecisionRule& rule = pair.rule;
  Json json{{"negative", pair.negative},
            {"positive", pair.positive},
            {"status", name_of(kStatusNames, pair.status)},
            {"objective", pair.objective},
            {"bound", or_null(pair.bound)},
            {"loss", pair.loss.name},
            {"fixed_big_m", or_null(pair.fixed_big_m)},
            {"regulariser", pair.regulariser},
            {"length", pair.length},
            {"kernel", to_json(rule.kernel)},
            {"unit_margin", rule.unit_margin},
            {"intercept", rule.intercept}};
  if (pair.loss.is_capped()) json["cap"] = pair.loss.cap;
  if (pair.unit) json["unit"] = *pair.unit;
  if (const auto& fit = pair.calibration)
    json["calibration"] = {{"slope", fit->slope}, {"intercept", fit->intercept}};
  if (rule.kernel.is_linear()) {
    json["weights"] = rule.weights;
    add_features(rule.features, json);
  } else {
    json["coefficients"] = rule.coefficients;
    json["support"] = to_json(rule.support);
  }
  return json;
}

PairRule pair_from(const Json& json, const Classifier& classifier) {
  PairRule pair;
  json.at("negative").get_to(pair.negative);
  json.at("positive").get_to(pair.positive);
  expect(std::max(pair.negative, pair.positive) < classifier.classes.size(), "positive");
  pair.status = find_named(kStatusNames, json.at("status").get<std::string>(), "status").value;
  json.at("objective").get_to(pair.objective);
  pair.bound = number_or_null(json.at("bound"));
  pair.loss = find_named(kLosses, json.at("loss").get<std::string>(), "loss");
  if (pair.loss.is_capped()) pair.loss.cap = cap_from(json).value_or(pair.loss.cap);
  pair.fixed_big_m = number_or_null(json.at("fixed_big_m"));
  json.at("regulariser").get_to(pair.regulariser);
  json.at("length").get_to(pair.length);
  if (json.contains("calibration"))
    pair.calibration = {json["calibration"].at("slope").get<double>(),
                        json["calibration"].at("intercept").get<double>()};
  expect(classifier.pairs.empty() || classifier.is_calibrated() == pair.calibration.has_value(),
         "calibration");
  DecisionRule& rule = pair.rule;
  rule.kernel = kernel_from(json.at("kernel"));
  json.at("unit_margin").get_to(rule.unit_margin);
  json.at("intercept").get_to(rule.intercept);
  expect(std::abs(rule.intercept) < kLargestWeight, "intercept");
  const std::size_t features = classifier.preprocessing.features();
  if (rule.kernel.is_linear()) {
    json.at("weights").get_to(rule.weights);
    rule.features = features_from(json, rule.weights.size(), features);
    expect(norm_inf(rule.weights) < kLargestWeight, "weights");
    pair.unit = number_or_null(json.value("unit", Json()));
    const auto is_whole = [unit = pair.unit.value_or(0)](double weight) {
      return weight == 0 ||
             (std::abs(weight) <= kMostPoints * unit && std::fmod(weight, unit) == 0);
    };
    expect(!pair.unit || std::ranges::all_of(rule.weights, is_whole), "unit");
  } else {
    json.at("coefficients").get_to(rule.coefficients);
    rule.support = matrix_from(json.at("support"), features);
    expect(rule.support.rows() == rule.coefficients.size(), "support");
    expect(norm_inf(rule.coefficients) < kLargestWeight, "coefficients");
  }
  return pair;
}

std::map<int, std::size_t> totals_from(const Json& json) {
  std::map<int, std::size_t> examples;
  for (const auto& [total, count] : json.get<std::map<double, std::size_t>>()) {
    expect(total == std::floor(total) && std::abs(total) <= kCounts.upper, "examples_by_total");
    examples[static_cast<int>(total)] = count;
  }
  return examples;
}

}  // namespace

std::string format_rule(const Classifier& classifier) {
  Json document = kRuleFormat.start();
  document["formulation"] = classifier.formulation;
  document["C"] = classifier.c;
  if (classifier.threshold) document["threshold"] = *classifier.threshold;
  document["classes"] = to_json(classifier.classes);
  document["preprocessing"] = to_json(classifier.preprocessing_used());
  for (const PairRule& pair : classifier.pairs) document["rules"].push_back(pair_to_json(pair));
  if (const std::optional<CardFacts>& card = classifier.card) {
    document["card"] = {{"examples_by_total", card->examples},
                        {"cv_auc", or_null(card->cv_auc)},
                        {"all_columns_auc", or_null(card->all_columns_auc)}};
  }
  return document.dump(1) + "\n";
}

void write_rule(const Classifier& classifier, const std::string& path) {
  write_file(path, format_rule(classifier), FileKind::Rule, classifier.sources());
}

Classifier read_rule(const std::string& path) {
  InputFile input(path);
  return read_rule(input);
}

Classifier read_rule(InputFile& input) {
  Classifier classifier;
  kRuleFormat.read(input, [&](const Json& document) {
    document.at("formulation").get_to(classifier.formulation);
    document.at("C").get_to(classifier.c);
    classifier.classes = classes_from(document.at("classes"));
    classifier.preprocessing = preprocessing_from(document.at("preprocessing"), classifier.classes);
    for (const Json& entry : document.at("rules"))
      classifier.pairs.push_back(pair_from(entry, classifier));
    const std::size_t classes = classifier.classes.size();
    expect(classifier.pairs.size() == classes * (classes - 1) / 2, "rules");
    if (const auto card = document.find("card"); card != document.end()) {
      expect(classes == 2 && classifier.is_calibrated() && classifier.pairs.front().unit &&
                 classifier.preprocessing.scale.empty(),
             "card");
      classifier.card = {totals_from(card->at("examples_by_total")),
                         number_or_null(card->at("cv_auc")),
                         number_or_null(card->at("all_columns_auc"))};
    }
    if (!document.contains("threshold")) return;
    const double threshold = classifier.threshold.emplace(document["threshold"].get<double>());
    expect(classes == 2 && classifier.is_calibrated() && threshold >= 0 && threshold <= 1,
           "threshold");
  });
  classifier.preprocessing.sources = input.sources().readers_only();
  return classifier;
}

}  // namespace svmip
