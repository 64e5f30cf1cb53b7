#include "svmip/rule/diagnostics.hpp"

#include <map>
#include <set>

#include "svmip/base/error.hpp"
#include "svmip/rule/threshold.hpp"

namespace svmip {
namespace {

MarginWidth width_of(const PairRule& pair) {
  const auto across = [&](double norm) {
    return norm > kLongSumRounding ? std::optional(2 * pair.rule.unit_margin / norm) : std::nullopt;
  };
  const std::vector<double>& w = pair.rule.weights;
  return {across(norm_inf(w)), across(pair.length), across(norm_1(w))};
}

Place place_of(const PairRule& pair, double value, bool positive) {
  const double unit = pair.rule.unit_margin;
  const double shortfall = unit - (positive ? value : -value);
  if (pair.is_outlier(positive ? value : -value)) return Place::Outlier;
  if ((value > 0) != positive) return Place::Misclassified;
  if (std::abs(shortfall) <= kSolverTolerance * unit) return Place::OnMargin;
  return shortfall > 0 ? Place::InsideMargin : Place::Safe;
}

/// What training forbade can happen on other data. It is then charged as the nearest soft loss.
double loss_of(const PairRule& pair, double shortfall) {
  const double loss = pair.loss.cost(shortfall, pair.loss.tail(pair.fixed_big_m));
  if (loss < kInfinity) return loss;
  return pair.loss.forbids_misses() ? shortfall : pair.loss.cap + pair.loss.outlier_shortfall();
}

/// Returns whether the example is a support vector of this pair.
bool add_pair(const PairRule& pair, double value, ExampleMargin& example) {
  const bool positive = example.class_index == pair.positive;
  const double margin = positive ? value : 0 - value;
  const Place place = place_of(pair, value, positive);
  example.loss += loss_of(pair, pair.rule.unit_margin - margin);
  example.place = std::max(example.place, place);
  if (margin < example.margin) {
    example.margin = margin;
    example.value = value;
  }
  return place != Place::Safe && (place != Place::Outlier || !pair.loss.is_capped());
}

/// `scores` has a value for each example and class. Each pair counts once with
/// the scores of either.
std::optional<double> mean_auc(const Examples& examples, std::span<const double> scores,
                               std::size_t classes) {
  std::vector<std::vector<std::size_t>> members(classes);
  for (std::size_t i = 0; i < examples.size(); ++i) members[examples.class_of[i]].push_back(i);
  double sum = 0;
  double count = 0;
  for (std::size_t k = 0; k < classes; ++k) {
    for (std::size_t other = 0; other < classes; ++other) {
      if (other == k) continue;
      std::vector<Scored> scored;
      for (const std::size_t side : {k, other}) {
        for (const std::size_t i : members[side])
          scored.push_back({scores[i * classes + k], side == k});
      }
      const std::optional<double> area = area_under_roc(std::move(scored));
      sum += area.value_or(0);
      count += area ? 1 : 0;
    }
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

/// With two classes only the positive one counts, so that the score is at most 1.
double brier_score(const Examples& examples, std::span<const double> probabilities,
                   std::size_t classes) {
  double sum = 0;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    for (std::size_t k = classes == 2 ? 1 : 0; k < classes; ++k)
      sum += std::pow(probabilities[i * classes + k] - (examples.class_of[i] == k ? 1 : 0), 2);
  }
  return sum / static_cast<double>(examples.size());
}

/// What only two classes have.
void score_pair(const Classifier& classifier, Diagnostics& result) {
  std::vector<Scored> scored;
  for (const ExampleMargin& each : result.examples)
    scored.push_back({each.value, each.class_index == 1});
  result.auc = area_under_roc(scored);
  result.auc_interval = auc_interval(scored);
  const std::optional<Calibration>& fit = classifier.pairs.front().calibration;
  if (!fit) return;
  if (const std::optional<double> slope = calibration_slope(scored); slope && fit->slope > 0)
    result.calibration_slope = *slope / fit->slope;
  for (Scored& each : scored) each.value = classifier.probabilities(std::array{each.value}).back();
  std::set thresholds{0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9};
  thresholds.insert(classifier.threshold_in_use().value_or(0.5));
  for (const double threshold : thresholds)
    result.thresholds.push_back(operating_point(scored, threshold));
}

void score(const Examples& examples, const Predictions& predictions, Diagnostics& result) {
  const std::size_t classes = result.confusion.size();
  Confusion confusion(classes);
  for (const ExampleMargin& each : result.examples) confusion.add(each.class_index, each.predicted);
  result.accuracy = confusion.accuracy();
  result.balanced_accuracy = confusion.balanced_accuracy();
  result.precision = confusion.precision();
  result.recall = confusion.recall();
  result.f1 = confusion.f1();
  result.specificity = confusion.specificity();
  const std::vector<double>& probabilities = predictions.probabilities;
  if (classes > 2)
    result.auc =
        mean_auc(examples, probabilities.empty() ? predictions.scores : probabilities, classes);
  if (!probabilities.empty()) result.brier = brier_score(examples, probabilities, classes);
}

}  // namespace

std::vector<ExampleMargin> Diagnostics::worst_outliers(std::size_t most) const {
  std::vector<ExampleMargin> worst;
  for (const ExampleMargin& example : examples) {
    if (example.place == Place::Outlier) worst.push_back(example);
  }
  std::ranges::stable_sort(worst, {}, &ExampleMargin::margin);
  worst.resize(std::min(worst.size(), most));
  return worst;
}

Diagnostics diagnose(const Classifier& classifier, const Examples& examples,
                     std::span<const double> values) {
  Diagnostics result;
  const std::vector<PairRule>& pairs = classifier.pairs;
  for (const PairRule& pair : pairs) {
    result.widths.push_back(width_of(pair));
    result.regulariser += pair.regulariser;
  }
  result.features_used =
      static_cast<std::size_t>(std::ranges::count(classifier.features_used(), true));
  result.confusion.assign(classifier.classes.size(),
                          std::vector<std::size_t>(classifier.classes.size()));

  Predictions predictions;
  const auto add = [&](std::size_t i, std::span<const double> by_pair) {
    ExampleMargin example{examples.ids[i], examples.class_of[i]};
    bool supports = false;
    for (std::size_t k = 0; k < pairs.size(); ++k) {
      if (pairs[k].positive == example.class_index || pairs[k].negative == example.class_index)
        supports |= add_pair(pairs[k], by_pair[k], example);
    }
    example.predicted = classifier.vote(by_pair, &predictions.scores).class_index;
    std::ranges::copy(classifier.probabilities(by_pair),
                      std::back_inserter(predictions.probabilities));
    result.support_vectors += supports ? 1 : 0;
    result.loss += classifier.c * examples.weights[i] * example.loss;
    ++result.places[static_cast<std::size_t>(example.place)];
    ++result.confusion[example.class_index][example.predicted];
    result.examples.push_back(example);
  };
  if (values.empty()) classifier.for_each_row(examples.x, add);
  for (std::size_t i = 0; i < values.size(); ++i) add(i, values.subspan(i, 1));
  score(examples, predictions, result);
  if (pairs.size() == 1) score_pair(classifier, result);
  return result;
}

std::vector<Diagnostics> diagnose_groups(const Classifier& classifier, const Examples& examples,
                                         const Table& table, std::string_view by) {
  constexpr std::size_t kMostGroups = 200;
  const std::size_t column = table.resolve(by, "by");
  const TableColumn& cells = table.columns[column];
  std::map<std::string, Examples> members;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const std::string level =
        key_of(cells.text(static_cast<std::size_t>(number(examples.ids[i]) - 1)));
    members.try_emplace(level, Examples{SparseMatrix(examples.x.columns()), {}, {}, {}})
        .first->second.append(examples.x.row(i), examples.class_of[i], examples.weights[i],
                              examples.ids[i]);
    if (members.size() > kMostGroups)
      throw DataError("{}: `by`: {} has over {} levels; put them into bands first", table.path,
                      table.describe(column), kMostGroups);
  }
  std::vector<Diagnostics> groups;
  for (const auto& [level, group] : members)
    groups.emplace_back(diagnose(classifier, group)).level = level;
  return groups;
}

}  // namespace svmip
