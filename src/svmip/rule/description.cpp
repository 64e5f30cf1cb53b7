#include "svmip/rule/description.hpp"
#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

std::string shortest_within(double value, double error) {
  for (int digits = std::abs(value) < 1 ? 1 : 12; digits < 17; ++digits) {
    std::string text = fmt::format("{:.{}g}", value, digits);
    if (std::abs(parse_number(text).value_or(kInfinity) - value) <= error) return text;
  }
  return fmt::format("{}", value);
}

std::string describe_width(const MarginWidth& width, const Classifier& classifier) {
  if (!width.l2) return "none, since the rule is constant";
  if (!width.l1 || !width.l_infinity) return fmt::format("{:.6g} in the kernel's space", *width.l2);
  return fmt::format("{:.6g} in the L2 distance, {:.6g} in L1, {:.6g} in L-infinity{}", *width.l2,
                     *width.l1, *width.l_infinity,
                     classifier.preprocessing.scale.empty() ? "" : ", after scaling");
}

std::string describe_outliers(const Diagnostics& diagnostics) {
  constexpr std::size_t kMost = 10;
  std::vector<std::string> ids;
  for (const ExampleMargin& each : diagnostics.worst_outliers(kMost))
    ids.push_back(std::to_string(number(each.id)));
  if (ids.empty()) return "0";
  return fmt::format(
      "{}, farthest first: {} {}. They need not be mislabelled; 'svmip suspects' ranks those that "
      "are likely to be",
      diagnostics.count(Place::Outlier), ids.size() == 1 ? "row" : "rows", join(ids, ", "));
}

std::string describe_metrics(const Diagnostics& diagnostics) {
  std::string text = diagnostics.auc ? fmt::format("AUC {:.4f}, ", *diagnostics.auc) : "";
  text += fmt::format("precision {:.3f}, recall {:.3f}, F1 {:.3f}", diagnostics.precision,
                      diagnostics.recall, diagnostics.f1);
  return diagnostics.brier ? fmt::format("{}, Brier {:.4f}", text, *diagnostics.brier) : text;
}

/// What stands in for a missing cell, wherever that has a weight.
std::vector<std::string> describe_fills(const DecisionRule& rule,
                                        const Preprocessing& preprocessing) {
  std::vector<std::string> fills;
  std::span<const double> weights = rule.weights;
  for (const InputColumn& input : preprocessing.inputs) {
    if (weights[input.is_category() ? static_cast<std::size_t>(input.fill) : 0] != 0) {
      fills.push_back(
          !input.is_category()
              ? fmt::format("{} as {:.12g}", input.name, input.fill)
              : fmt::format("{} as '{}'", input.name,
                            input.levels.names()[static_cast<std::size_t>(input.fill)]));
    }
    weights = weights.subspan(input.features());
  }
  return fills;
}

}  // namespace

std::vector<std::string> describe(const PairRule& pair, const Classifier& classifier,
                                  std::size_t most_terms) {
  std::vector<std::string> lines{fmt::format("rule: '{}' if f(x) > 0, else '{}'",
                                             classifier.classes.name(pair.positive),
                                             classifier.classes.name(pair.negative))};
  const DecisionRule& rule = pair.rule;
  const auto add_probability = [&] {
    if (!pair.calibration) return;
    lines.push_back(fmt::format(
        "  probability = 1 / (1 + exp(-({:.8g} * f(x) {} {:.8g})))", pair.calibration->slope,
        pair.calibration->intercept < 0 ? '-' : '+', std::abs(pair.calibration->intercept)));
  };
  if (!rule.kernel.is_linear()) {
    lines.push_back(fmt::format("  f(x) = {:.12g} + a sum over {} under the {}", rule.intercept,
                                count_of(rule.coefficients.size(), "support vector"),
                                rule.kernel.describe()));
    add_probability();
    return lines;
  }
  const LinearFormula formula = in_data_units(rule, classifier.preprocessing);
  // Where the loss jumps, a rule that was rounded for show might not earn its objective.
  const auto digits = [&](double value, double error) {
    return pair.loss.jumps() ? fmt::format("{}", value) : shortest_within(value, error);
  };
  lines.push_back("  f(x) = " + digits(formula.intercept, kTieBreak / 100 * rule.unit_margin));
  std::size_t used = 0;
  for (std::size_t j = 0; j < formula.weights.size(); ++j) {
    const double weight = formula.weights[j];
    if (weight != 0 && ++used <= most_terms)
      lines.push_back(fmt::format("       {} {} * {}", weight < 0 ? '-' : '+',
                                  digits(std::abs(weight), kShortSumRounding * std::abs(weight)),
                                  classifier.preprocessing.feature_name(j)));
  }
  if (used > most_terms)
    lines.push_back(
        fmt::format("       and {} more terms, which the saved rule has", used - most_terms));
  add_probability();
  if (const std::vector<std::string> fills = describe_fills(rule, classifier.preprocessing);
      !fills.empty())
    lines.push_back("  if missing, take " + list_some(fills, most_terms));
  return lines;
}

std::vector<Fact> describe(const Diagnostics& diagnostics, const Classifier& classifier) {
  std::vector<Fact> facts{
      {"accuracy", fmt::format("{:.1f}% (balanced {:.1f}%)", 100 * diagnostics.accuracy,
                               100 * diagnostics.balanced_accuracy)},
      {"metrics", describe_metrics(diagnostics)},
      {"cost", fmt::format("regulariser {:.8g} + loss {:.8g} = {:.8g}", diagnostics.regulariser,
                           diagnostics.loss, diagnostics.regulariser + diagnostics.loss)},
      {"places",
       fmt::format("{} safe, {} on the margin, {} inside it, {} misclassified, {}",
                   diagnostics.count(Place::Safe), diagnostics.count(Place::OnMargin),
                   diagnostics.count(Place::InsideMargin), diagnostics.count(Place::Misclassified),
                   count_of(diagnostics.count(Place::Outlier), "outlier"))},
      {"uses", fmt::format("{}, {} of {}", count_of(diagnostics.support_vectors, "support vector"),
                           diagnostics.features_used,
                           count_of(classifier.preprocessing.features(), "feature"))},
      {"outliers", describe_outliers(diagnostics)}};
  if (diagnostics.widths.size() == 1)
    facts.insert(facts.begin() + 3,
                 {"margin", describe_width(diagnostics.widths.front(), classifier)});
  return facts;
}

std::vector<std::vector<std::string>> confusion_table(const Diagnostics& diagnostics,
                                                      const Classes& classes) {
  std::vector<std::vector<std::string>> rows{{"label"}};
  for (std::size_t k = 0; k < classes.size(); ++k) {
    rows.front().push_back(fmt::format("predicted {}", classes.name(k)));
    rows.push_back({classes.name(k)});
    for (const std::size_t count : diagnostics.confusion[k])
      rows.back().push_back(std::to_string(count));
  }
  return rows;
}

}  // namespace svmip
