#include "svmip/report/report.hpp"

#include <filesystem>

#include "svmip/report/figures.hpp"
#include "svmip/rule/description.hpp"
#include "svmip/rule/scorecard.hpp"

namespace svmip {
namespace {

constexpr std::size_t kMostPairs = 10;
constexpr std::size_t kMostOutliers = 20;
constexpr std::size_t kMostTerms = 60;
constexpr std::size_t kMostConfusedClasses = 20;

/// With several pairs of classes, the figures are their sums.
std::string describe_training(std::span<const PairRule> pairs) {
  double objective = 0;
  std::optional<double> bound = 0;
  for (const PairRule& pair : pairs) {
    objective += pair.objective;
    bound = bound && pair.bound ? std::optional(*bound + *pair.bound) : std::nullopt;
  }
  const auto optimal =
      static_cast<std::size_t>(std::ranges::count(pairs, Status::Optimal, &PairRule::status));
  return fmt::format(
      "{}{}, with objective {:.8g} and {}", optimal == pairs.size() ? "optimal" : "feasible",
      pairs.size() > 1 ? fmt::format(" ({} of {} pairs of classes proved)", optimal, pairs.size())
                       : "",
      objective, bound ? fmt::format("bound {:.8g}", *bound) : "no bound");
}

std::string summary(const ReportContent& content) {
  TableRows rows;
  if (const auto& held_out = content.validation) {
    constexpr std::array kWords{"accuracy", "balanced accuracy", "AUC", "F1"};
    rows.push_back({"cross-validated",
                    fmt::format("{} {:.4f} (standard deviation {:.4f} over {} folds). The figures "
                                "below are on the training examples, and flatter the rule",
                                kWords.at(static_cast<std::size_t>(held_out->metric)),
                                held_out->score, held_out->deviation, held_out->folds)});
  }
  rows.push_back({"training", describe_training(content.classifier.pairs)});
  for (auto& [name, text] : describe(content.diagnostics, content.classifier))
    rows.push_back({name, text});
  std::string html = html_table({}, rows);
  for (const std::string& notice : content.warnings)
    html += fmt::format("<p class=\"warning\">{}</p>\n", escape(notice));
  return html;
}

/// The accuracy of another rule on the examples, which are first put in its own scaling.
double accuracy_of(const Classifier& other, const ReportContent& content) {
  const Preprocessing& from = content.classifier.preprocessing;
  const Preprocessing& to = other.preprocessing;
  const Examples& examples = content.examples;
  const bool same_units = from.scale == to.scale && from.offset == to.offset;
  SparseMatrix rescaled;
  for (std::size_t i = 0; i < examples.size() && !same_units; ++i) {
    std::vector<double> dense(examples.x.columns());
    examples.x.row(i).add_to(dense, 1);
    for (std::size_t j = 0; j < dense.size(); ++j)
      rescaled.push(j, to.scaled(j, from.unscaled(j, dense[j])));
    rescaled.end_row();
  }
  const Predictions predictions = other.predict(same_units ? examples.x : rescaled);
  double correct = 0;
  for (std::size_t i = 0; i < examples.size(); ++i)
    correct += predictions.rows[i].class_index == examples.class_of[i] ? 1 : 0;
  return correct / static_cast<double>(examples.size());
}

std::string comparison_section(const ReportContent& content) {
  if (content.comparisons.empty()) return {};
  TableRows rows;
  const auto add = [&](const std::string& name, const Classifier& rule, double accuracy) {
    rows.push_back({name, rule.formulation, fmt::format("{:g}", rule.c),
                    fmt::format("{:.1f}%", 100 * accuracy)});
  };
  add("this rule", content.classifier, content.diagnostics.accuracy);
  for (const auto& [name, other] : content.comparisons)
    add(name, other, accuracy_of(other, content));
  return fmt::format("<h2>Comparison</h2>\n{}",
                     html_table({"rule", "formulation", "C", "accuracy on this data"}, rows));
}

std::string budget_section(const ReportContent& content) {
  if (content.budgets.empty()) return {};
  TableRows rows;
  for (const BudgetScore& each : content.budgets)
    rows.push_back({fmt::format("{:.4f} with at most {}", each.score, each.max_features),
                    list_some(each.features, kMostTerms)});
  return "<h2>How many features</h2>\n" + budget_figure(content.budgets) +
         "<p>Each budget's score, and the features that it chooses on all the data:</p>\n" +
         html_table({}, rows);
}

std::string pair_section(const ReportContent& content, std::size_t index) {
  const PairView view(content, index);
  std::string html = fmt::format("<h2>Rule for {} against {}</h2>\n<pre>",
                                 escape(view.class_name(true)), escape(view.class_name(false)));
  for (const std::string& line : describe(view.pair, content.classifier, kMostTerms))
    html += escape(line) + "\n";
  html += "</pre>\n";
  if (!view.members.empty())
    html += roc_figure(view) + calibration_figure(view) + data_figure(view) + margin_figure(view);
  return html + weight_figure(view);
}

/// The first row has the headings.
std::string headed_table(const TableRows& rows) {
  return html_table(rows.front(), {rows.begin() + 1, rows.end()});
}

std::string table_section(std::string_view title, const TableRows& rows) {
  return rows.empty() ? "" : fmt::format("<h2>{}</h2>\n{}", title, headed_table(rows));
}

/// In print it has the first page to itself.
std::string card_section(const PrintedCard& card) {
  std::string html = "<div class=\"card\">\n" + headed_table(card.items) + headed_table(card.risks);
  for (const std::string& note : card.notes) html += fmt::format("<p>{}</p>\n", escape(note));
  return html + "</div>\n";
}

std::string outlier_section(const ReportContent& content) {
  const std::vector<Class>& classes = content.classifier.classes.all();
  TableRows rows;
  for (const ExampleMargin& each : content.diagnostics.worst_outliers(kMostOutliers)) {
    rows.push_back({std::to_string(number(each.id)), classes[each.class_index].name,
                    classes[each.predicted].name, fmt::format("{:.3f}", each.margin),
                    fmt::format("{:.3f}", each.loss)});
  }
  const double margin =
      std::ranges::max(content.classifier.pairs, {}, &PairRule::outlier_margin).outlier_margin();
  const std::string where = margin == -1  ? "beyond the other class's margin"
                            : margin == 1 ? "short of their margin"
                                          : fmt::format("below a margin of {:g}", margin);
  if (rows.empty()) return fmt::format("<h2>Outliers</h2>\n<p>No examples lie {}.</p>\n", where);
  const std::size_t all = content.diagnostics.count(Place::Outlier);
  return fmt::format("<h2>Outliers</h2>\n<p>Examples {}{}. They need not be mislabelled.</p>\n{}",
                     where,
                     all > rows.size() ? fmt::format(": the worst {} of {}", rows.size(), all) : "",
                     html_table({"id", "label", "predicted", "margin", "loss"}, rows));
}

}  // namespace

std::string format_report(const ReportContent& content) {
  const Classifier& classifier = content.classifier;
  std::string html = fmt::format("<p>C = {:g}, {}, {}, {}</p>\n", classifier.c,
                                 classifier.pairs.front().rule.kernel.describe(),
                                 count_of(content.examples.size(), "example"),
                                 count_of(classifier.preprocessing.features(), "feature"));
  html += summary(content) + budget_section(content) + comparison_section(content);
  for (std::size_t k = 0; k < std::min(classifier.pairs.size(), kMostPairs); ++k)
    html += pair_section(content, k);
  if (classifier.pairs.size() > kMostPairs)
    html += fmt::format("<p>The other {} pairs of classes are not drawn.</p>\n",
                        classifier.pairs.size() - kMostPairs);
  // With several pairs, the history jumps from one problem to the next.
  if (classifier.pairs.size() == 1) html += history_figure(content.history);
  if (classifier.classes.size() <= kMostConfusedClasses)
    html +=
        table_section("Confusion matrix", confusion_table(content.diagnostics, classifier.classes));
  html += table_section("Thresholds", threshold_table(content.diagnostics, classifier)) +
          table_section("Groups", group_table(content.diagnostics));
  html += outlier_section(content);
  const std::string title = fmt::format("{} on {}", classifier.formulation,
                                        std::filesystem::path(content.source).filename().string());
  const std::optional<PrintedCard> card = printed_card(classifier);
  if (!card) return html_page(title, html);
  return html_page(card->title,
                   fmt::format("{}<h2>{}</h2>\n{}", card_section(*card), escape(title), html));
}

}  // namespace svmip
