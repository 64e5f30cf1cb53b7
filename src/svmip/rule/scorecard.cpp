#include "svmip/rule/scorecard.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "svmip/rule/description.hpp"
#include "svmip/rule/threshold.hpp"

namespace svmip {
namespace {

/// What a column can add to the total, given the points of its features.
std::set<int> sums_of(const InputColumn& input, std::span<const int> points) {
  if (input.is_value()) return {0, points.front()};
  if (input.is_category()) return {points.begin(), points.end()};
  const std::span<const int> cuts = points.first(input.items.cuts().size());
  const std::size_t below = input.items.below();
  std::set<int> sums{0};
  int sum = 0;
  for (std::size_t k = below; k > 0; --k) sums.insert(sum += cuts[k - 1]);
  sum = 0;
  for (const int each : cuts.subspan(below)) sums.insert(sum += each);
  if (input.items.marks_missing()) sums.insert(points.back());
  return sums;
}

std::set<int> possible_totals(const Preprocessing& trained, std::span<const int> points) {
  std::set<int> totals{0};
  const InputColumn of_sparse_data;
  for (std::size_t k = 0; !points.empty(); ++k) {
    const InputColumn& input = trained.sparse ? of_sparse_data : trained.inputs[k];
    const std::set<int> sums = sums_of(input, points.first(input.features()));
    points = points.subspan(input.features());
    for (const int total : std::exchange(totals, {})) {
      for (const int sum : sums) totals.insert(total + sum);
    }
  }
  return totals;
}

/// Of two levels, points against one are as many for the other. A card names the one that says yes,
/// or else the one that adds points.
void avoid_double_negatives(const Preprocessing& trained, DecisionRule& rule) {
  std::size_t first = 0;
  for (const InputColumn& input : trained.inputs) {
    const std::size_t j = std::exchange(first, first + input.features());
    if (input.levels.size() != 2 || !rule.features.empty() ||
        (rule.weights[j] == 0) == (rule.weights[j + 1] == 0))
      continue;
    const std::size_t level = rule.weights[j] == 0 ? 1 : 0;
    const double weight = rule.weights[j + level];
    if (input.levels.are_truth_values() ? truth_of(input.levels.names()[level]) == true
                                        : weight > 0)
      continue;
    rule.weights[j + level] = 0;
    rule.weights[j + 1 - level] = -weight;
    rule.intercept += weight;
  }
}

/// By column, with the columns that weigh most first.
std::vector<Scorecard::Item> items_of(const Preprocessing& trained, std::span<const int> points) {
  std::vector<std::pair<int, std::vector<Scorecard::Item>>> columns;
  for (std::size_t k = 0, j = 0; j < points.size(); ++k) {
    const std::size_t end = j + (trained.sparse ? 1 : trained.inputs[k].features());
    auto& [largest, items] = columns.emplace_back();
    for (; j < end; ++j) {
      if (points[j] != 0) items.push_back({trained.feature_name(j), points[j]});
      largest = std::max(largest, std::abs(points[j]));
    }
  }
  std::ranges::stable_sort(columns, std::greater{},
                           [](const auto& column) { return column.first; });
  std::vector<Scorecard::Item> all;
  for (const auto& [largest, items] : columns) all.insert(all.end(), items.begin(), items.end());
  return all;
}

std::vector<std::string> notes_on_missing(const Classifier& classifier) {
  std::vector<std::string> notes;
  std::vector<std::string> fills;
  for (const auto& [name, value] : printed(classifier.pairs.front(), classifier).fills)
    fills.push_back(fmt::format("{} as {}", name, value));
  if (!fills.empty()) notes.push_back(fmt::format("If missing, take {}.", join(fills, ", ")));
  std::vector<std::string> marked;
  const std::vector<bool> used = classifier.inputs_used();
  for (std::size_t k = 0; k < used.size(); ++k) {
    const InputColumn& input = classifier.preprocessing.inputs[k];
    if (used[k] && input.items.marks_missing()) marked.push_back(input.name);
  }
  if (!marked.empty())
    notes.push_back(
        fmt::format("If {} is missing, none of its thresholds holds.", join(marked, " or ")));
  return notes;
}

std::string percentage(double share) {
  return share < 0.001 ? "< 0.1%" : share > 0.999 ? "> 99.9%" : fmt::format("{:.1f}%", 100 * share);
}

std::string describe_labels(const Scorecard& card, const Classifier& classifier) {
  const std::string& positive = classifier.classes.name(1);
  for (const Scorecard::Risk& each : card.risks) {
    if (classifier.vote(std::array{classifier.value_at(each.total)}).class_index == 1)
      return &each == &card.risks.front()
                 ? fmt::format("Every total is labelled '{}'.", positive)
                 : fmt::format("A total of {} or more is labelled '{}'.", each.total, positive);
  }
  return fmt::format("No total is labelled '{}'.", positive);
}

}  // namespace

void make_card(const Examples& examples, const Options& options, Classifier& classifier) {
  if (!classifier.pairs.front().unit || !classifier.is_calibrated() ||
      !classifier.preprocessing.scale.empty())
    return;
  if (options.signs.empty())
    avoid_double_negatives(classifier.preprocessing, classifier.pairs.front().rule);
  const std::optional<WholePoints> whole = classifier.points();
  if (!whole) return;
  CardFacts card;
  std::vector<Scored> scored;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const SparseRow x = examples.x.row(i);
    int total = 0;
    for (std::size_t k = 0; k < x.size(); ++k) {
      if (whole->points[x.features[k]] != 0 && x.values[k] != 1) return;
      total += whole->points[x.features[k]];
    }
    ++card.examples[total];
    const std::size_t label = examples.class_of[i];
    scored.push_back({classifier.probabilities(std::array{classifier.value_at(total)}).back(),
                      label == 1,
                      examples.weights[i] / classifier.preprocessing.class_weight(label)});
  }
  for (const int total : possible_totals(classifier.preprocessing, whole->points))
    card.examples.try_emplace(total);
  classifier.card = std::move(card);
  for (InputColumn& input : classifier.preprocessing.inputs) {
    if (input.is_value()) input.fill = std::round(input.fill);
  }
  if (std::optional<double>& threshold = classifier.threshold) {
    const double own = choose_threshold(scored, options).threshold;
    threshold = options.min_recall ? std::min(own, *threshold) : std::max(own, *threshold);
    if (*threshold > std::ranges::max(scored, {}, &Scored::value).value) {
      throw InputError(
          "on held-out rows, even the card's highest total does not meet `{}`; ask for less, or "
          "for "
          "more `items`",
          options.min_precision ? "min_precision" : "min_specificity");
    }
  }
}

std::optional<Scorecard> scorecard_of(const Classifier& classifier) {
  const std::optional<WholePoints> whole = classifier.card ? classifier.points() : std::nullopt;
  if (!classifier.card || !whole) return std::nullopt;
  const Preprocessing& trained = classifier.preprocessing;
  Scorecard card{{},
                 {},
                 classifier.card->cv_auc,
                 classifier.card->all_columns_auc,
                 trained.class_weight(1) / trained.class_weight(0)};
  card.items = items_of(trained, whole->points);
  for (const auto& [total, examples] : classifier.card->examples)
    card.risks.push_back(
        {total, classifier.probabilities(std::array{classifier.value_at(total)}).back(), examples});
  return card;
}

std::optional<PrintedCard> printed_card(const Classifier& classifier) {
  const std::optional<Scorecard> card = scorecard_of(classifier);
  if (!card) return std::nullopt;
  const std::string& label = classifier.preprocessing.label_name;
  PrintedCard shown{
      fmt::format("Scorecard for {} = '{}'", label.empty() ? "label" : label,
                  classifier.classes.name(1)),
      {{"item", "points"}},
      {{"total", "risk", "examples"}},
      {"Add the points of each item that holds. " + describe_labels(*card, classifier)}};
  for (const auto& [name, points] : card->items)
    shown.items.push_back({name, fmt::format("{:+}", points)});
  for (const auto& [total, risk, examples] : card->risks)
    shown.risks.push_back({std::to_string(total), percentage(risk), std::to_string(examples)});
  std::ranges::move(notes_on_missing(classifier), std::back_inserter(shown.notes));
  if (card->risks.front().risk == card->risks.back().risk)
    shown.notes.emplace_back("On rows that were held out, the total said nothing of the risk.");
  if (card->cv_auc) {
    shown.notes.push_back(fmt::format(
        "The cross-validated AUC is {:.3f}{}.", *card->cv_auc,
        card->all_columns_auc
            ? fmt::format(", and a model on all columns has {:.3f}", *card->all_columns_auc)
            : ""));
  }
  return shown;
}

std::vector<std::string> lines_of(const PrintedCard& card) {
  std::vector<std::string> lines{card.title};
  for (const std::vector<std::string>& row : card.items)
    lines.push_back(fmt::format("  {:>6}  {}", row[1], row[0]));
  lines.emplace_back();
  for (const std::vector<std::string>& row : card.risks)
    lines.push_back(fmt::format("  {:>6}  {:>7}  {:>8}", row[0], row[1], row[2]));
  lines.emplace_back();
  lines.insert(lines.end(), card.notes.begin(), card.notes.end());
  return lines;
}

}  // namespace svmip
