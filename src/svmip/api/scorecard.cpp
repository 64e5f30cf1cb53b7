#include "svmip/api/scorecard.hpp"

#include "svmip/api/validation.hpp"
#include "svmip/base/option.hpp"
#include "svmip/cards/choice.hpp"
#include "svmip/cards/item_table.hpp"
#include "svmip/tune/choice.hpp"

namespace svmip {
namespace {

constexpr double kSecondsForACard = 25;
/// Of the time that is left, for choosing the options and then for the model on all columns.
constexpr double kShareForEachStep = 0.25;

Options card_options(Options options, const ScorecardOptions& card) {
  require_in_range(card);
  if (options.max_features) throw InputError("`items` sets `max_features`; leave that out");
  if (options.edit || options.margin != Margin::Soft)
    throw InputError("a scorecard has no `edit` and no hard `margin`; use `points` with train");
  options.formulation = "svm-sq";
  options.max_features = card.items;
  options.points = options.points.value_or(5);
  options.max_thresholds = options.max_thresholds.value_or(2);
  options.probability = true;
  return options;
}

Problem problem_on_items(const Data& data, const Options& options) {
  const auto& [table, columns, notices, examples] = ApiAccess::content(data);
  if (examples.classes.size() > 2)
    throw InputError("a scorecard is for two classes, and {} has {}; name the `positive` ones",
                     table.path, examples.classes.size());
  Problem problem(std::make_shared<Dataset>(examples.pair(0, 1)), options,
                  constraints_for(options, examples.preprocessing));
  if (suits_card_search(problem)) return problem;
  if (has_only_items(examples.x)) {
    throw InputError(
        "{} gives {} items, which are too many for a card of {}; lower `items` or `thresholds`",
        table.path, examples.x.columns(), options.max_features.value_or(0));
  }
  throw DataError(
      "{}: sparse data for a scorecard must be all 0 and 1; give other numbers as a table with "
      "columns",
      table.path);
}

/// The better of two linear rules with no limits: on the columns as they are, and on all the items.
std::optional<double> auc_on_all_columns(const Data& items, Settings settings, double seconds) {
  const auto& content = ApiAccess::content(items);
  Columns plain = content.columns;
  plain.thresholds.reset();
  plain.scale = content.table.sparse ? Scaling::None : Scaling::Standard;
  const TuneOptions grids{.grid = {0.003, 0.03, 1}};
  if (content.data.size() < 2 * grids.folds) return std::nullopt;
  settings.time_limit =
      seconds * settings.threads / static_cast<double>(2 * grids.folds * grids.grid.size());
  std::optional<double> best;
  for (const Data& data : {items, ApiAccess::with(items, plain)}) {
    const auto [grid, cells] = cross_validate(data, {.formulation = "svm-sq"}, grids, settings);
    if (cells.finished() < grid.cells()) return std::nullopt;
    for (const Score& score :
         choose(ApiAccess::content(data).data, grid, cells, Metric::Auc).scores)
      best = std::max(best, score.value);
  }
  return best;
}

}  // namespace

Result scorecard(const Data& given, const Options& options, const ScorecardOptions& card,
                 const Settings& settings) {
  std::vector<Moment> history;
  const SolveOptions limits = limits_for(settings, kSecondsForACard, &history);
  const std::vector<std::string>& class_weight = ApiAccess::content(given).columns.class_weight;
  Data data = given.with(Scaling::Items, class_weight);
  NoticeList notices;
  Options problem = problem_for(card_options(options, card),
                                ApiAccess::content(data).data.preprocessing, notices);
  require_threshold_possible(problem, 2);

  const bool weighted = !class_weight.empty();
  const CardCosts costs = choose_card_costs(
      problem_on_items(data, problem), card.grid, weighted ? ClassCosts::Given : ClassCosts::Chosen,
      {.deadline = limits.deadline.share(kShareForEachStep), .threads = limits.threads});
  problem.c = costs.c;
  if (costs.positive_weight != 1) {
    const std::string label = ApiAccess::content(data).data.classes.name(1);
    data = data.with(Scaling::Items, {fmt::format("{}={}", label, costs.positive_weight)});
  }
  const std::optional<double> all_columns = auc_on_all_columns(
      data, for_folds(settings), kShareForEachStep * limits.deadline.remaining());

  EvaluationSet evaluated = ApiAccess::evaluated(data);
  evaluated.notices.insert(evaluated.notices.end(), notices.begin(), notices.end());
  Settings timed = settings;
  timed.time_limit = limits.deadline.remaining();
  const Calibrations folds = calibrate(data, problem, timed, evaluated.notices);
  if (folds.pairs.empty()) throw SolverError("interrupted before the card had its risks");
  Training training =
      train(ApiAccess::content(data).data, problem, keeping_to({}, {}, method_for(settings)),
            limits, {}, folds.pairs, folds.threshold);
  if (training.classifier.card) training.classifier.card->all_columns_auc = all_columns;
  evaluated.history = history;
  return result_of(std::move(training), std::move(evaluated), folds);
}

}  // namespace svmip
