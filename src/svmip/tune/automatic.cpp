#include "svmip/tune/automatic.hpp"

#include <algorithm>

#include "svmip/data/scaling.hpp"

namespace svmip {
namespace {

/// Below this many examples the folds are drawn three times, since one draw is mostly luck.
constexpr std::size_t kFewForOneDraw = 600;
/// Class weights are tried if the rarest class has less than this share of the commonest.
constexpr double kEvenEnough = 0.8;

bool is_even(const TrainingData& data) {
  std::vector<double> totals(data.classes.size());
  for (std::size_t i = 0; i < data.size(); ++i) totals[data.class_of[i]] += data.weights[i];
  return std::ranges::min(totals) >= kEvenEnough * std::ranges::max(totals);
}

}  // namespace

Scaling automatic_scaling(const TuningData& data) {
  const Preprocessing& fitted = data.whole.preprocessing;
  if (data.options.scale != Scaling::Auto || data.options.thresholds ||
      is_mostly_zero(fitted, data.table))
    return fitted.scaling;
  return Scaling::Standard;
}

TuneOptions automatic_grids(const TrainingData& data, const Options& problem,
                            const Columns& columns, TuneOptions given) {
  if (!given.metric) given.metric = data.classes.size() == 2 ? Metric::Auc : Metric::Balanced;
  if (given.formulations.empty()) {
    given.formulations = problem.kernel == KernelType::Linear
                             ? std::vector<std::string>{"svm", "lpsvm", "svmip1"}
                             : std::vector<std::string>{"svm", "svmip2"};
    if (problem.max_outliers || problem.big_m) given.formulations = {given.formulations.back()};
  }
  if (given.grid.empty()) given.grid = {0.003, 0.01, 0.03, 0.1, 1, 10};
  if (given.weight_grid.empty() && columns.class_weight.empty() && !is_even(data))
    given.weight_grid = {Weighting::None, Weighting::Balanced};
  if (!given.repeats && data.size() < kFewForOneDraw) given.repeats = 3;
  return given;
}

std::vector<AddedModel> automatic_models(const TuningData& given, const Options& problem,
                                         const TuneOptions& grids) {
  // Each gives about ten items, on which a fit takes the square of their number for each example.
  constexpr std::ptrdiff_t kMostNumericColumns = 100;
  if (!grids.formulations.empty() || problem.kernel != KernelType::Linear || problem.max_outliers ||
      problem.big_m)
    return {};
  std::vector<AddedModel> added{{"svm-sq"}};
  const std::ptrdiff_t numeric =
      std::ranges::count(given.whole.preprocessing.inputs, ColumnType::Number, &InputColumn::type);
  if (given.options.scale == Scaling::Auto && !given.options.thresholds && numeric > 0 &&
      numeric <= kMostNumericColumns && !has_constraints(problem) && grids.features_grid.empty() &&
      problem.margin == Margin::Soft)
    added.push_back({"svm-sq", true});
  return added;
}

}  // namespace svmip
