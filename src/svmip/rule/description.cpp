#include "svmip/rule/description.hpp"

namespace svmip {
namespace {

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
  // Under a low cap, an outlier may well be on its own side of the boundary.
  for (const ExampleMargin& each : diagnostics.worst_outliers(kMost)) {
    if (each.margin < 0) ids.push_back(std::to_string(number(each.id)));
  }
  const std::size_t all = diagnostics.count(Place::Outlier);
  if (ids.empty()) return std::to_string(all);
  return fmt::format("{}; likeliest to be mislabelled: {} {}", all,
                     ids.size() == 1 ? "row" : "rows", join(ids, ", "));
}

}  // namespace

std::vector<std::string> describe(const PairRule& pair, const Classifier& classifier,
                                  std::size_t most_terms) {
  std::vector<std::string> lines{fmt::format("rule: '{}' if f(x) > 0, else '{}'",
                                             classifier.classes.all[pair.positive].name,
                                             classifier.classes.all[pair.negative].name)};
  const DecisionRule& rule = pair.rule;
  if (!rule.kernel.is_linear()) {
    lines.push_back(fmt::format("  f(x) = {:.12g} + a sum over {} under the {}", rule.intercept,
                                count_of(rule.coefficients.size(), "support vector"),
                                rule.kernel.describe()));
    return lines;
  }
  const LinearFormula formula = in_data_units(rule, classifier.preprocessing);
  // Where the loss jumps, a rule that was rounded for show might not earn its objective.
  const auto digits = [&](double value) {
    return pair.loss.jumps() ? fmt::format("{}", value) : fmt::format("{:.12g}", value);
  };
  lines.push_back("  f(x) = " + digits(formula.intercept));
  std::size_t used = 0;
  for (std::size_t j = 0; j < formula.weights.size(); ++j) {
    const double weight = formula.weights[j];
    if (weight != 0 && ++used <= most_terms)
      lines.push_back(fmt::format("       {} {} * {}", weight < 0 ? '-' : '+',
                                  digits(std::abs(weight)),
                                  classifier.preprocessing.feature_name(j)));
  }
  if (used > most_terms)
    lines.push_back(
        fmt::format("       and {} more terms, which the saved rule has", used - most_terms));
  return lines;
}

std::vector<Fact> describe(const Diagnostics& diagnostics, const Classifier& classifier) {
  std::vector<Fact> facts{
      {"accuracy", fmt::format("{:.1f}% (balanced {:.1f}%)", 100 * diagnostics.accuracy,
                               100 * diagnostics.balanced_accuracy)},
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
    facts.insert(facts.begin() + 2,
                 {"margin", describe_width(diagnostics.widths.front(), classifier)});
  return facts;
}

std::vector<std::vector<std::string>> confusion_table(const Diagnostics& diagnostics,
                                                      const Classes& classes) {
  std::vector<std::vector<std::string>> rows{{"label"}};
  for (std::size_t k = 0; k < classes.size(); ++k) {
    rows.front().push_back(fmt::format("predicted {}", classes.all[k].name));
    rows.push_back({classes.all[k].name});
    for (const std::size_t count : diagnostics.confusion[k])
      rows.back().push_back(std::to_string(count));
  }
  return rows;
}

}  // namespace svmip
