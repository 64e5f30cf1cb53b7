#include "svmip/tune/choice.hpp"
#include "svmip/base/numeric.hpp"
#include "svmip/train/training.hpp"

namespace svmip {
namespace {

constexpr double kMostBalancedAccuracyLost = 0.05;

Score pool(const std::vector<CellResult>& results) {
  Score score{.accuracy = {}, .failure = {}, .folds = results.size()};
  const auto folds = static_cast<double>(results.size());
  double correct = 0;
  double tested = 0;
  for (const CellResult& result : results) {
    if (!has_point(result.status) && score.failed++ == 0) score.failure = result.status;
    score.constant += result.constant ? 1 : 0;
    score.timed_out += result.timed_out ? 1 : 0;
    score.training_accuracy += result.training_accuracy / folds;
    correct += result.correct;
    tested += result.tested;
  }
  if (score.failure) return score;
  score.accuracy = correct / tested;
  double squares = 0;
  for (const CellResult& result : results)
    squares += std::pow(result.correct / result.tested - correct / tested, 2);
  score.deviation = std::sqrt(squares / (folds - 1));
  return score;
}

/// Scores candidates on folds.
class Judge {
 public:
  Judge(const TrainingData& data, const Grid& grid, const Cells& cells, Metric metric)
      : data_(data),
        grid_(grid),
        cells_(cells),
        metric_(metric),
        voter_{"", 1, {}, data.classes, {}} {
    for (const auto [negative, positive] : class_pairs(data.classes.size())) {
      PairRule& pair = voter_.pairs.emplace_back();
      pair.negative = negative;
      pair.positive = positive;
    }
  }

  [[nodiscard]] Choice choose_on(std::span<const std::size_t> folds) const {
    Choice choice;
    for (std::size_t k = 0; k < grid_.candidates().size(); ++k)
      choice.scores.push_back(
          score(folds, std::vector<std::optional<std::size_t>>(folds.size(), k)));
    choice.best = best_of(grid_, choice.scores, std::nullopt);
    return choice;
  }

  /// With a candidate for each fold, or none where none gave a rule.
  [[nodiscard]] Score score(std::span<const std::size_t> folds,
                            std::span<const std::optional<std::size_t>> candidates) const {
    std::vector<CellResult> results;
    for (std::size_t k = 0; k < folds.size(); ++k) {
      const std::optional<std::size_t> candidate = candidates[k];
      results.push_back(candidate ? cells_.results[grid_.cell(folds[k], *candidate)].value()
                                  : CellResult{});
    }
    Score pooled = pool(results);
    pooled.value = pooled.accuracy;
    pooled.spread = pooled.deviation;
    if (!pooled.accuracy) return pooled;
    const auto on_each_fold = [&](Metric metric) {
      std::vector<double> found;
      for (std::size_t k = 0; k < folds.size(); ++k) {
        if (const auto value = measure(metric, grid_.folds()[folds[k]].held_out, results[k].values))
          found.push_back(*value);
      }
      return found;
    };
    if (metric_ == Metric::Auc || grid_.guards_rare_classes())
      pooled.balanced_accuracy =
          norm_1(on_each_fold(Metric::Balanced)) / static_cast<double>(folds.size());
    if (metric_ == Metric::Accuracy) return pooled;
    const std::vector<double> values = on_each_fold(metric_);
    if (values.empty())
      throw InputError(
          "no fold holds examples of two classes, which an AUC needs; lower `folds`, or choose "
          "another `metric`");
    const auto count = static_cast<double>(values.size());
    const double mean = norm_1(values) / count;
    pooled.value = mean;
    pooled.spread = 0;
    for (const double value : values)
      pooled.spread += std::pow(value - mean, 2) / std::max(count - 1, 1.0);
    pooled.spread = std::sqrt(pooled.spread);
    return pooled;
  }

 private:
  [[nodiscard]] std::optional<double> measure(Metric metric, std::span<const std::size_t> held_out,
                                              std::span<const double> values) const {
    const std::size_t pairs = voter_.pairs.size();
    if (metric != Metric::Auc) {
      Confusion confusion(data_.classes.size());
      for (std::size_t k = 0; k < held_out.size(); ++k) {
        confusion.add(data_.class_of[held_out[k]],
                      voter_.vote(values.subspan(k * pairs, pairs)).class_index,
                      data_.own_weight(held_out[k]));
      }
      return metric == Metric::F1 ? confusion.f1() : confusion.balanced_accuracy();
    }
    std::vector<double> areas;
    for (std::size_t p = 0; p < pairs; ++p) {
      std::vector<Scored> scored;
      for (std::size_t k = 0; k < held_out.size(); ++k) {
        const std::size_t truth = data_.class_of[held_out[k]];
        if (truth == voter_.pairs[p].positive || truth == voter_.pairs[p].negative)
          scored.push_back({values[k * pairs + p], truth == voter_.pairs[p].positive,
                            data_.own_weight(held_out[k])});
      }
      if (const std::optional<double> area = area_under_roc(std::move(scored)))
        areas.push_back(*area);
    }
    return areas.empty() ? std::nullopt
                         : std::optional(norm_1(areas) / static_cast<double>(areas.size()));
  }

  const TrainingData& data_;
  const Grid& grid_;
  const Cells& cells_;
  Metric metric_;
  Classifier voter_;  // It has the pairs, and no rules.
};

/// A rule on items is longer, so it must win by a standard error. Where a capped loss clearly beats
/// the convex ones, some labels lie far on the wrong side, and items would only learn those.
std::vector<double> values_for_choice(const Grid& grid, std::span<const Score> scores) {
  std::vector<double> values;
  std::array<double, 2> best{};  // Of the convex losses, and less its error of the capped ones.
  const auto error_of = [&](const Score& score) {
    return score.spread / std::sqrt(static_cast<double>(grid.options().folds)) + kNegligible;
  };
  for (std::size_t k = 0; k < scores.size(); ++k) {
    const GridPoint& candidate = grid.candidates()[k];
    const double value = values.emplace_back(scores[k].value.value_or(0));
    const bool capped = has_capped_loss(candidate.problem);
    if (!candidate.on_items)
      best[capped ? 1 : 0] =
          std::max(best[capped ? 1 : 0], value - (capped ? error_of(scores[k]) : 0));
  }
  for (std::size_t k = 0; k < scores.size(); ++k) {
    if (grid.candidates()[k].on_items)
      values[k] = best[1] > best[0] ? -kInfinity : values[k] - error_of(scores[k]);
  }
  return values;
}

}  // namespace

std::optional<std::size_t> best_of(const Grid& grid, std::span<const Score> scores,
                                   std::optional<std::size_t> budget) {
  const auto size = [&](std::size_t k) {
    const Options& problem = grid.candidates()[k].problem;
    return std::pair(problem.max_features, problem.c);
  };
  const std::vector<double> values = values_for_choice(grid, scores);
  const auto balanced = [&](std::size_t k) { return scores[k].balanced_accuracy.value_or(0); };
  const auto highest = [&](const auto& measure, double least_balanced) {
    std::optional<std::size_t> best;
    for (std::size_t k = 0; k < scores.size(); ++k) {
      if (!scores[k].value || values[k] == -kInfinity || balanced(k) < least_balanced ||
          (budget && size(k).first != budget))
        continue;
      if (!best || measure(k) > measure(*best) +
                                    (size(k) < size(*best) ? -kLongSumRounding : kLongSumRounding))
        best = k;
    }
    return best;
  };
  const auto value = [&](std::size_t k) { return values[k]; };
  // The AUC is blind to the intercept, and the accuracy to a rare class, so either alone could
  // choose a rule whose labels are useless.
  const std::optional<std::size_t> fairest = highest(balanced, 0);
  if (!fairest) return std::nullopt;
  if (grid.options().automatic)
    return highest(value, balanced(*fairest) - kMostBalancedAccuracyLost);
  const std::optional<std::size_t> best = highest(value, 0);
  const double chance = 1 / static_cast<double>(grid.classes());
  const bool ignores_some = balanced(best.value_or(0)) < (chance + balanced(*fairest)) / 2;
  return grid.guards_rare_classes() && ignores_some ? fairest : best;
}

Choice choose(const TrainingData& data, const Grid& grid, const Cells& cells, Metric metric) {
  const Judge judge(data, grid, cells, metric);
  Choice choice = judge.choose_on(grid.outer_folds());
  if (!grid.options().nested) return choice;
  std::vector<std::optional<std::size_t>> chosen;
  for (const std::size_t outer : grid.outer_folds())
    chosen.push_back(judge.choose_on(grid.inner_folds(outer)).best);
  const Score nested = judge.score(grid.outer_folds(), chosen);
  choice.nested_accuracy = nested.accuracy;
  choice.nested_score = nested.value;
  return choice;
}

}  // namespace svmip
