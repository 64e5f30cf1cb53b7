#include "svmip/api/validation.hpp"

#include <numeric>

#include "svmip/api/tuning.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/text/output_file.hpp"
#include "svmip/tune/automatic.hpp"
#include "svmip/tune/choice.hpp"
#include "svmip/tune/suspects.hpp"

namespace svmip {
namespace {

/// Of a time limit, the share that the folds of a calibration may take.
constexpr double kShareForFolds = 0.4;

/// The folds of a calibration and of suspects need good rules, and no particular solver.
Settings for_folds(const Settings& settings) {
  return {.time_limit = settings.time_limit,
          .gap = settings.gap,
          .threads = settings.threads,
          .seed = settings.seed,
          .stop = settings.stop};
}

}  // namespace

CrossValidation cross_validate(const Data& data, const Options& problem, const TuneOptions& grids,
                               const Settings& settings, RareClasses rare,
                               std::span<const AddedModel> added) {
  const auto& content = ApiAccess::content(data);
  Grid grid(content.data, problem, grids, settings.seed, rare, added);
  const bool needs_values = rare == RareClasses::AsGiven || grid.guards_rare_classes() ||
                            grids.metric.value_or(Metric::Accuracy) != Metric::Accuracy;
  CellOptions each{method_for(settings), settings.time_limit, needs_values};
  each.method.brief = grids.automatic;
  Cells cells = run_cells({content.table, content.columns, content.data}, grid, each,
                          limits_for(settings, kInfinity));
  return {std::move(grid), std::move(cells)};
}

Calibrations calibrate(const Data& data, const Options& problem, const Settings& settings,
                       NoticeList& notices) {
  const TrainingData& examples = ApiAccess::content(data).data;
  require_threshold_possible(problem, examples.classes.size());
  TuneOptions grids{.grid = {problem.c}};
  grids.folds = std::min(grids.folds, examples.size());
  Settings folds = for_folds(settings);
  if (folds.time_limit)
    *folds.time_limit *=
        kShareForFolds / std::ceil(static_cast<double>(grids.folds) / settings.threads);
  const auto [grid, cells] = cross_validate(data, problem, grids, folds);
  const Metric metric = examples.classes.size() == 2 && examples.size() >= 2 * grids.folds
                            ? Metric::Auc
                            : Metric::Balanced;
  const Score score = cells.finished() < grid.cells()
                          ? Score{}
                          : choose(examples, grid, cells, metric).scores.front();
  if (!score.value && problem.chooses_threshold())
    throw SolverError(
        "no threshold could be chosen, since a fold was stopped or gave no rule; raise "
        "`time_limit`, or loosen the model");
  if (!score.value) {
    notices.push_back({"not-calibrated",
                       "the rule gives no probabilities, since a fold for its calibration was "
                       "stopped or gave no rule"});
    return {};
  }
  Calibrations found{{}, Validation{metric, *score.value, score.spread, score.folds}};
  // The folds train on an example that is alone in its class, so their score would flatter it.
  for (std::uint32_t k = 0; k < examples.classes.size(); ++k) {
    if (std::ranges::count(examples.class_of, k) == 1) found.validation.reset();
  }
  const Matrix values = out_of_fold_values(examples, grid, cells, 0);
  for (std::size_t pair = 0; pair < values.columns(); ++pair)
    found.pairs.push_back(fit_calibration(scored_pair(examples, values, pair)));
  if (!problem.chooses_threshold()) return found;
  found.held_out = scored_pair(examples, values, 0);
  for (Scored& each : found.held_out) each.value = found.pairs.front().probability(each.value);
  found.threshold = choose_threshold(found.held_out, problem).threshold;
  return found;
}

Result result_of(Training training, EvaluationSet evaluated, const Calibrations& folds) {
  const std::optional<double> threshold = training.classifier.threshold;
  std::optional<CardFacts>& card = training.classifier.card;
  if (card && folds.validation && folds.validation->metric == Metric::Auc)
    card->cv_auc = folds.validation->score;
  evaluated.validation = folds.validation;
  Result result = result_of(std::move(training), std::move(evaluated));
  if (threshold) result.operating_point = operating_point(folds.held_out, *threshold);
  return result;
}

Suspects find_suspects(const Data& data, const Settings& settings) {
  const auto& given = ApiAccess::content(data);
  const Data scaled = data.with(automatic_scaling({given.table, given.columns, given.data}),
                                given.columns.class_weight);
  const TrainingData& examples = ApiAccess::content(scaled).data;
  TuneOptions grids = suspect_grids(examples, {}, given.columns);
  grids.automatic = true;
  grids.folds = std::min(grids.folds, examples.size());
  const auto [grid, cells] = cross_validate(scaled, {}, grids, for_folds(settings));
  if (cells.finished() < grid.cells())
    throw SolverError("interrupted after {} of {} fits", cells.finished(), grid.cells());
  const Doubts doubts = find_doubts(examples, grid, cells);
  std::vector<std::size_t> order(examples.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](std::size_t i) { return doubts.log_odds[i]; });
  Suspects suspects{{}, doubts.expected, given.table.sources};
  for (const std::size_t i : order)
    suspects.ranked.push_back({examples.ids[i], examples.classes.name(examples.class_of[i]),
                               logistic(doubts.log_odds[i])});
  return suspects;
}

void Suspects::save(const std::string& path) const {
  OutputFile out(path, FileKind::Suspects, sources);
  out << "id,label,score\n";
  for (const auto& [id, label, score] : ranked)
    out << std::to_string(number(id)) << "," << csv_cell(label) << "," << score << "\n";
  out.commit();
}

}  // namespace svmip
