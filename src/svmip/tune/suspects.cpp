#include "svmip/tune/suspects.hpp"

#include <algorithm>

#include "svmip/base/numeric.hpp"
#include "svmip/train/training.hpp"
#include "svmip/tune/automatic.hpp"

namespace svmip {
namespace {

/// A candidate's say falls by a factor of e for this much log-likelihood, for each example.
constexpr double kTolerance = 0.01;

/// The examples of a pair of classes under all the candidates together.
struct Opinion {
  /// With the log-odds of their true class, if labels are flipped at random.
  std::vector<Scored> robust;
  /// The chance of the other label, if the labels are taken as they are.
  std::vector<double> surprise;
};

Opinion pool_opinions(const TrainingData& data, std::span<const Matrix> values, std::size_t pair) {
  std::vector<NoisyCalibration> fits;
  for (const Matrix& each : values)
    fits.push_back(fit_noisy_calibration(scored_pair(data, each, pair)));
  Opinion pooled{scored_pair(data, values.front(), pair), {}};
  pooled.surprise.resize(pooled.robust.size());
  double weight = 0;
  for (Scored& example : pooled.robust) {
    example.value = 0;
    weight += example.weight;
  }
  const double likeliest =
      std::ranges::max(fits, {}, &NoisyCalibration::log_likelihood).log_likelihood;
  std::vector<double> says;
  says.reserve(fits.size());
  for (const NoisyCalibration& fit : fits)
    says.push_back(std::exp((fit.log_likelihood - likeliest) / (kTolerance * weight)));
  const double all = norm_1(says);
  for (std::size_t k = 0; k < fits.size(); ++k) {
    const std::vector<Scored> examples = scored_pair(data, values[k], pair);
    const Calibration plain = fit_calibration(examples);
    for (std::size_t i = 0; i < examples.size(); ++i) {
      pooled.robust[i].value += says[k] / all * fits[k].clean.log_odds(examples[i].value);
      const double chance = plain.probability(examples[i].value);
      pooled.surprise[i] +=
          (examples[i].positive ? 1 - chance : chance) / static_cast<double>(fits.size());
    }
  }
  return pooled;
}

}  // namespace

TuneOptions suspect_grids(const TrainingData& data, const Options& problem,
                          const Columns& columns) {
  // The more examples there are, the less another draw of the folds can tell.
  const std::size_t repeats = data.size() < 600 ? 4 : data.size() < 20'000 ? 2 : 1;
  return automatic_grids(data, problem, columns,
                         {.grid = {0.03, 0.3, 3},
                          .formulations = {"svm", "svmip1", "milpsvm-rl"},
                          .repeats = repeats});
}

Doubts find_doubts(const TrainingData& data, const Grid& grid, const Cells& cells) {
  std::vector<Matrix> values;
  for (std::size_t k = 0; k < grid.candidates().size(); ++k)
    values.push_back(out_of_fold_values(data, grid, cells, k));
  Doubts doubts{std::vector(data.size(), -kInfinity)};
  std::vector<double> chances(data.size());
  const std::vector<ClassPair> pairs = class_pairs(data.classes.size());
  for (std::size_t p = 0; p < pairs.size(); ++p) {
    const auto [robust, surprise] = pool_opinions(data, values, p);
    const NoisyCalibration fit = fit_noisy_calibration(robust);
    for (std::size_t i = 0, k = 0; i < data.size(); ++i) {
      if (data.class_of[i] != pairs[p].negative && data.class_of[i] != pairs[p].positive) continue;
      doubts.log_odds[i] =
          std::max({doubts.log_odds[i], robust[k].positive ? -robust[k].value : robust[k].value,
                    std::log(surprise[k]) - std::log1p(-std::min(surprise[k], 1.0))});
      chances[i] = std::max(chances[i], fit.doubt(robust[k++]));
    }
  }
  // No rule can be tested on a class of one example, which is most often a slip of the pen.
  std::vector<std::size_t> sizes(data.classes.size());
  for (const std::size_t k : data.class_of) ++sizes[k];
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (sizes[data.class_of[i]] > 1) continue;
    doubts.log_odds[i] = kInfinity;
    chances[i] = 1;
  }
  for (const double chance : chances) doubts.expected += chance;
  return doubts;
}

}  // namespace svmip
