#include "svmip/rule/classifier.hpp"

#include <algorithm>
#include <set>

#include "svmip/base/numeric.hpp"
#include "svmip/data/moments.hpp"
#include "svmip/data/new_data.hpp"

namespace svmip {

void Classifier::for_each_row(const SparseMatrix& x, const RowVisitor& visit) const {
  const std::vector<SparseRow> rows = x.all_rows();
  const std::size_t block = std::max<std::size_t>(256, 200'000 / pairs.size());
  std::vector<std::vector<double>> by_pair(pairs.size());
  std::vector<double> values(pairs.size());
  for (std::size_t first = 0; first < rows.size(); first += block) {
    const auto these = std::span(rows).subspan(first, std::min(block, rows.size() - first));
    for (std::size_t k = 0; k < pairs.size(); ++k) by_pair[k] = pairs[k].rule.values(these);
    for (std::size_t i = 0; i < these.size(); ++i) {
      for (std::size_t k = 0; k < pairs.size(); ++k) values[k] = by_pair[k][i];
      visit(first + i, values);
    }
  }
}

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

Predictions Classifier::predict(const SparseMatrix& x) const {
  Predictions predictions;
  for_each_row(x, [&](std::size_t /*row*/, std::span<const double> values) {
    predictions.rows.push_back(vote(values, &predictions.scores));
    std::ranges::copy(probabilities(values), std::back_inserter(predictions.probabilities));
    if (card) predictions.totals.push_back(total_at(values.front()));
  });
  return predictions;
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

std::optional<WholePoints> Classifier::points() const {
  const PairRule& pair = pairs.front();
  if (!pair.unit) return std::nullopt;
  WholePoints whole{{}, *pair.unit};
  for (const double weight : pair.rule.all_weights(preprocessing.features()))
    whole.points.push_back(weight == 0 ? 0 : static_cast<int>(std::lround(weight / whole.unit)));
  return whole;
}

int Classifier::total_at(double value) const {
  const double unit = pairs.front().unit.value_or(0);
  return unit > 0 ? static_cast<int>(std::lround((value - pairs.front().rule.intercept) / unit))
                  : 0;
}

double Classifier::value_at(int total) const {
  return total * pairs.front().unit.value_or(0) + pairs.front().rule.intercept;
}

std::vector<bool> Classifier::features_used() const {
  std::vector<bool> used(preprocessing.features());
  for (const PairRule& pair : pairs) {
    const DecisionRule& rule = pair.rule;
    if (!rule.coefficients.empty()) return std::vector(used.size(), true);
    for (std::size_t k = 0; k < rule.weights.size(); ++k) {
      if (rule.weights[k] != 0) used[rule.feature_of(k)] = true;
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
  auto first = used.begin();
  for (InputColumn& input : kept.inputs) {
    const std::vector<bool> own(first, first + static_cast<std::ptrdiff_t>(input.features()));
    if (!input.is_category() && std::ranges::count(own, true) == 0) input.fill = 0;
    input.items = input.items.keeping(own);
    first += std::ssize(own);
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
    std::vector<SparseRow> rows;
    for (std::size_t i = 0; i < examples.size(); ++i) {
      if (examples.class_of[i] == pair.negative || examples.class_of[i] == pair.positive)
        rows.push_back(examples.x.row(i));
    }
    SparseMatrix values(1);
    for (const double value : pair.rule.values(rows)) {
      values.push(0, value);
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
  Predictions predictions = classifier.predict(data.x);
  predictions.id_name = table.id_name;
  predictions.ids = table.ids;
  predictions.sources = table.sources;
  std::size_t correct = 0;
  std::size_t known = 0;
  std::set<std::string> unknown;
  for (std::size_t i = 0; i < table.rows(); ++i) {
    if (!data.label || classifier.classes.is_missing(table.columns[*data.label], i)) continue;
    ++predictions.labelled;
    const std::string key = table.columns[*data.label].text(i);
    const std::optional<std::size_t> truth = classifier.classes.find(key);
    if (truth) {
      ++known;
    } else {
      unknown.insert(key);
    }
    if (truth == predictions.rows[i].class_index) ++correct;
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
