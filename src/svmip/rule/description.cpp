#include "svmip/rule/description.hpp"

#include <utility>
#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

/// A rule is printed so that each term is right to about this share of the margin.
constexpr double kPrintedError = 5e-7;

/// With at least `digits` digits, and more if the error needs them.
std::string shortest_within(double value, double error, int digits) {
  for (; digits < 17; ++digits) {
    std::string text = fmt::format("{:.{}g}", value, digits);
    if (std::abs(parse_number(text).value_or(kInfinity) - value) <= error) return text;
  }
  return fmt::format("{}", value);
}

std::string figure_or_dash(std::optional<double> value) {
  return value ? fmt::format("{:.3f}", *value) : "-";
}

std::string describe_auc(const Diagnostics& diagnostics) {
  if (!diagnostics.auc) return "-";
  const std::optional<Interval>& interval = diagnostics.auc_interval;
  return fmt::format(
      "{:.4f}{}", *diagnostics.auc,
      interval ? fmt::format(" (95%: {:.3f} to {:.3f})", interval->lower, interval->upper) : "");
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
  std::string text = diagnostics.auc ? fmt::format("AUC {}, ", describe_auc(diagnostics)) : "";
  text += fmt::format("precision {:.3f}, recall {:.3f}, specificity {:.3f}, F1 {:.3f}",
                      diagnostics.precision, diagnostics.recall, diagnostics.specificity,
                      diagnostics.f1);
  if (diagnostics.brier) text += fmt::format(", Brier {:.4f}", *diagnostics.brier);
  if (diagnostics.calibration_slope)
    text += fmt::format(", calibration slope {:.2f}", *diagnostics.calibration_slope);
  return text;
}

}  // namespace

PrintedRule printed(const PairRule& pair, const Classifier& classifier) {
  const Preprocessing& trained = classifier.preprocessing;
  DecisionRule formula = unscaled(pair.rule, trained);
  // Where the loss jumps, a rule that was rounded for show might not earn its objective.
  const double error = pair.loss.jumps() ? 0 : kPrintedError * pair.rule.unit_margin;
  PrintedRule shown;
  const auto add = [&](const InputColumn& input, std::size_t first) {
    std::vector<double> weights(input.features());
    for (std::size_t k = 0; k < weights.size(); ++k) weights[k] = formula.weight_of(first + k);
    if (input.levels.are_truth_values() && !pair.unit) {
      double& no = weights[truth_of(input.levels.names()[0]) == true ? 1 : 0];
      const double base = no;
      formula.intercept += base;
      for (double& weight : weights) weight -= base;
    }
    const double size = !input.is_value() ? 1
                                          : std::abs(input.fill) +
                                                (trained.scale.empty() ? 0 : trained.scale[first]);
    for (std::size_t k = 0; k < weights.size(); ++k) {
      if (weights[k] != 0)
        shown.terms.push_back(
            {input.feature_name(k), shortest_within(weights[k], error == 0 ? 0 : error / size, 6)});
    }
    if (input.has_items()) {
      if (norm_inf(weights) > 0 && !input.items.marks_missing())
        shown.fills.push_back({input.name, fmt::format("{}", input.fill)});
      return;
    }
    const auto level = static_cast<std::size_t>(input.is_category() ? input.fill : 0);
    if (weights[level] == 0 || trained.sparse) return;
    shown.fills.push_back(
        {input.name, input.is_category()
                         ? fmt::format("'{}'", input.levels.names()[level])
                         : shortest_within(input.fill, error / std::abs(weights[0]), 6)});
  };
  std::size_t feature = 0;
  for (const InputColumn& input : trained.inputs)
    add(input, std::exchange(feature, feature + input.features()));
  for (std::size_t k = 0; k < formula.weights.size() && trained.sparse; ++k) {
    feature = formula.feature_of(k);
    if (formula.weights[k] != 0) add({trained.feature_name(feature)}, feature);
  }
  const bool is_tie_break =
      std::abs(formula.intercept) < error && formula.intercept <= 0 && !shown.terms.empty();
  shown.intercept = is_tie_break ? "0" : shortest_within(formula.intercept, error, 6);
  return shown;
}

std::string describe_choice(const PairRule& pair, const Classifier& classifier) {
  const std::optional<double> threshold = classifier.threshold_in_use();
  const std::string test = classifier.threshold
                               ? fmt::format("probability >= {:.6g}", *classifier.threshold)
                               : "f(x) > 0";
  return fmt::format("'{}' if {}, else '{}'{}", classifier.classes.name(pair.positive), test,
                     classifier.classes.name(pair.negative),
                     threshold && !classifier.threshold
                         ? fmt::format(" (a threshold of {:.4g} on the probability)", *threshold)
                         : "");
}

std::string describe(const Calibration& fit) {
  return fmt::format("probability = 1 / (1 + exp(-({:.6g} * f(x) {} {:.6g})))", fit.slope,
                     fit.intercept < 0 ? '-' : '+', std::abs(fit.intercept));
}

std::vector<std::string> describe(const PairRule& pair, const Classifier& classifier,
                                  std::size_t most_terms) {
  std::vector<std::string> lines{fmt::format("rule: {}", describe_choice(pair, classifier))};
  const DecisionRule& rule = pair.rule;
  const PrintedRule shown =
      rule.kernel.is_linear()
          ? printed(pair, classifier)
          : PrintedRule{fmt::format("{:.6g} + a sum over {} under the {}", rule.intercept,
                                    count_of(rule.coefficients.size(), "support vector"),
                                    rule.kernel.describe())};
  lines.push_back(fmt::format("  f(x) = {}", shown.intercept));
  for (const auto& [name, weight] :
       std::span(shown.terms).first(std::min(most_terms, shown.terms.size()))) {
    const bool negative = weight.starts_with('-');
    lines.push_back(fmt::format("       {} {} * {}", negative ? '-' : '+',
                                weight.substr(negative ? 1 : 0), name));
  }
  if (shown.terms.size() > most_terms)
    lines.push_back(fmt::format("       and {} more terms, which the saved rule has",
                                shown.terms.size() - most_terms));
  if (pair.unit.value_or(0) > 0)
    lines.push_back(
        fmt::format("  each weight{} is a whole number of points, each worth {:.6g}",
                    classifier.preprocessing.scale.empty() ? "" : " of a scaled feature",
                    pair.unit.value_or(0)));
  if (pair.calibration) lines.push_back(fmt::format("  {}", describe(*pair.calibration)));
  std::vector<std::string> fills;
  fills.reserve(shown.fills.size());
  for (const auto& [name, value] : shown.fills)
    fills.push_back(fmt::format("{} as {}", name, value));
  if (!fills.empty()) lines.push_back("  if missing, take " + list_some(fills, most_terms));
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

std::vector<std::vector<std::string>> threshold_table(const Diagnostics& diagnostics,
                                                      const Classifier& classifier) {
  if (diagnostics.thresholds.empty()) return {};
  std::vector<std::vector<std::string>> rows{
      {"threshold", "flagged", "recall", "specificity", "precision"}};
  for (const auto& [threshold, recall, specificity, precision, flagged] : diagnostics.thresholds) {
    rows.push_back({fmt::format("{:.4g}{}", threshold,
                                threshold == classifier.threshold_in_use() ? " (in use)" : ""),
                    fmt::format("{:.1f}%", 100 * flagged), figure_or_dash(recall),
                    figure_or_dash(specificity),
                    figure_or_dash(flagged > 0 ? std::optional(precision) : std::nullopt)});
  }
  return rows;
}

std::vector<std::vector<std::string>> group_table(const Diagnostics& diagnostics) {
  if (diagnostics.groups.empty()) return {};
  std::vector<std::vector<std::string>> rows{{"group", "examples", "accuracy", "AUC", "recall",
                                              "specificity", "precision", "calibration slope"}};
  for (const Diagnostics& each : diagnostics.groups) {
    rows.push_back({each.level.empty() ? "(missing)" : each.level,
                    std::to_string(each.examples.size()),
                    fmt::format("{:.1f}%", 100 * each.accuracy), describe_auc(each),
                    figure_or_dash(each.recall), figure_or_dash(each.specificity),
                    figure_or_dash(each.precision), figure_or_dash(each.calibration_slope)});
  }
  return rows;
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
