#include "svmip/rule/classifier.hpp"

#include <algorithm>
#include <set>

#include "svmip/base/numeric.hpp"
#include "svmip/data/moments.hpp"
#include "svmip/data/new_data.hpp"

namespace svmip {

std::vector<double> Classifier::values(SparseRow x) const {
  std::vector<double> each;
  each.reserve(pairs.size());
  for (const PairRule& pair : pairs) each.push_back(pair.rule.value(x));
  return each;
}

Prediction Classifier::predict(SparseRow x) const { return vote(values(x)); }

/// The pairs are coupled as by Price, Knerr, Personnaz and Dreyfus (1995): the odds against a class
/// are the sum of those against it in its pairs.
std::vector<double> Classifier::probabilities(std::span<const double> values) const {
  constexpr double kLongestOdds = 600;
  if (!is_calibrated()) return {};
  std::vector<double> shares(classes.size(), 1);
  for (std::size_t k = 0; k < pairs.size(); ++k) {
    const double odds = std::clamp(pairs[k].calibration.value_or(Calibration{}).log_odds(values[k]),
                                   -kLongestOdds, kLongestOdds);
    shares[pairs[k].positive] += std::exp(-odds);
    shares[pairs[k].negative] += std::exp(odds);
  }
  for (double& share : shares) share = 1 / share;
  const double sum = norm_1(shares);
  for (double& share : shares) share /= sum;
  return shares;
}

void Classifier::predict_into(SparseRow x, Predictions& predictions) const {
  const std::vector<double> each = values(x);
  predictions.rows.push_back(vote(each, &predictions.scores));
  std::ranges::copy(probabilities(each), std::back_inserter(predictions.probabilities));
}

std::optional<double> Classifier::threshold_in_use() const {
  if (threshold || pairs.size() > 1 || !is_calibrated()) return threshold;
  return probabilities(std::array{0.0}).back();
}

double Classifier::cut() const {
  if (!threshold) return 0;
  const Calibration fit = pairs.front().calibration.value_or(Calibration{});
  const double rise = logit(*threshold) - fit.intercept;
  return rise == 0 && fit.slope == 0 ? -kInfinity : rise / fit.slope;
}

Prediction Classifier::vote(std::span<const double> values, std::vector<double>* scores) const {
  if (pairs.size() == 1) {
    const bool positive = threshold ? probabilities(values).back() >= *threshold : values[0] > 0;
    const double from = cut();
    const double score = std::isfinite(from) ? values[0] - from : positive ? 1 : -1;
    if (scores != nullptr) scores->insert(scores->end(), {-score, score});
    return {positive ? pairs[0].positive : pairs[0].negative, values[0]};
  }
  std::vector<std::pair<int, double>> votes(classes.size());
  for (std::size_t k = 0; k < pairs.size(); ++k) {
    const PairRule& pair = pairs[k];
    const double value = values[k];
    ++votes[value > 0 ? pair.positive : pair.negative].first;
    votes[pair.positive].second += value;
    votes[pair.negative].second -= value;
  }
  for (std::size_t k = 0; scores != nullptr && k < votes.size(); ++k)
    scores->push_back(votes[k].first + votes[k].second / (3 * (1 + std::abs(votes[k].second))));
  const auto best = std::ranges::max_element(votes);
  return {static_cast<std::size_t>(best - votes.begin()), best->second};
}

std::vector<bool> Classifier::features_used() const {
  std::vector<bool> used(preprocessing.features());
  for (const PairRule& pair : pairs) {
    const DecisionRule& rule = pair.rule;
    for (std::size_t j = 0; j < used.size(); ++j) {
      if (rule.kernel.is_linear() ? rule.weights[j] != 0 : !rule.coefficients.empty())
        used[j] = true;
    }
  }
  return used;
}

std::vector<bool> Classifier::inputs_used() const {
  const std::vector<bool> features = features_used();
  std::vector<bool> used;
  auto first = features.begin();
  for (const InputColumn& input : preprocessing.inputs) {
    const auto last = first + static_cast<std::ptrdiff_t>(input.features());
    used.push_back(std::find(first, last, true) != last);
    first = last;
  }
  return used;
}

Preprocessing Classifier::preprocessing_used() const {
  const std::vector<bool> used = features_used();
  Preprocessing kept = preprocessing;
  kept.forget_levels(used);
  std::size_t feature = 0;
  for (InputColumn& input : kept.inputs) {
    if (!input.is_category() && !used[feature]) input.fill = 0;
    feature += input.features();
  }
  for (std::size_t j = 0; j < kept.scale.size(); ++j) {
    if (used[j]) continue;
    kept.offset[j] = 0;
    kept.scale[j] = 1;
  }
  return kept;
}

std::vector<ValueScale> value_scales(const Classifier& classifier, const Examples& examples) {
  std::vector<ValueScale> scales;
  for (const PairRule& pair : classifier.pairs) {
    SparseMatrix values(1);
    for (std::size_t i = 0; i < examples.size(); ++i) {
      if (examples.class_of[i] != pair.negative && examples.class_of[i] != pair.positive) continue;
      values.push(0, pair.rule.value(examples.x.row(i)));
      values.end_row();
    }
    const ColumnMoments moments = moments_of(values);
    scales.push_back(
        {moments.means[0], moments.spreads[0] > kSameObjective ? moments.spreads[0] : 0});
  }
  return scales;
}

Predictions predict(const Classifier& classifier, const Table& table, NoticeList& notices) {
  const NewData data = prepare_new_data(classifier.preprocessing, classifier.classes, table,
                                        notices, classifier.inputs_used());
  Predictions predictions;
  predictions.id_name = table.id_name;
  predictions.ids = table.ids;
  predictions.sources = table.sources;
  std::size_t correct = 0;
  std::size_t known = 0;
  std::set<std::string> unknown;
  for (std::size_t i = 0; i < table.rows(); ++i) {
    classifier.predict_into(data.x.row(i), predictions);

    if (!data.label || classifier.classes.is_missing(table.columns[*data.label], i)) continue;
    ++predictions.labelled;
    const std::string key = table.columns[*data.label].text(i);
    const std::optional<std::size_t> truth = classifier.classes.find(key);
    if (truth) {
      ++known;
    } else {
      unknown.insert(key);
    }
    if (truth == predictions.rows.back().class_index) ++correct;
  }
  if (!unknown.empty()) {
    notices.push_back({"unseen-label", "labels that training never saw{}: {}",
                       known > 0 ? " count as errors" : ", so there is no accuracy",
                       list_some({unknown.begin(), unknown.end()}, 5)});
  }
  if (known > 0) {
    predictions.accuracy = static_cast<double>(correct) / static_cast<double>(predictions.labelled);
  }
  return predictions;
}

}  // namespace svmip
