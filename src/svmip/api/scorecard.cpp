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

/// Throws DataError if no fold could test a class.
void check_class_sizes(const TrainingData& data, const std::string& path, NoticeList& notices) {
  constexpr std::ptrdiff_t kFewExamples = 20;
  for (std::uint32_t k = 0; k < 2; ++k) {
    const std::ptrdiff_t count = std::ranges::count(data.class_of, k);
    if (count < 2)
      throw DataError(
          "{}: the class '{}' has one example, from which no risk can be tested; add more", path,
          excerpt(data.classes.name(k)));
    if (count < kFewExamples)
      notices.push_back({"few-examples",
                         "the class '{}' has only {} examples, so the items, the risks and the AUC "
                         "are largely luck",
                         excerpt(data.classes.name(k)), count});
  }
}

Problem problem_on_items(const Data& data, const Options& options, NoticeList& notices) {
  const auto& [table, columns, said, examples] = ApiAccess::content(data);
  if (examples.classes.size() > 2)
    throw InputError("a scorecard is for two classes, and {} has {}; name the `positive` ones",
                     table.path, examples.classes.size());
  check_class_sizes(examples, table.path, notices);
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

/// The better of two linear rules with no limits, on the columns as they are and on all the items,
/// as far as the deadline lets their folds finish.
std::optional<double> auc_on_all_columns(const Data& items, const SolveOptions& limits) {
  constexpr std::size_t kManyForOneC = 10'000;
  const auto& content = ApiAccess::content(items);
  TuneOptions grids{.grid = {0.003, 0.03, 1}};
  if (content.data.size() < 2 * grids.folds) return std::nullopt;
  if (content.data.size() > kManyForOneC) grids.grid = {0.03};
  const Grid grid(content.data, {.formulation = "svm-sq"}, grids, limits.seed);
  Columns plain = content.columns;
  plain.thresholds.reset();
  plain.scale = content.table.sparse ? Scaling::None : Scaling::Standard;
  std::optional<double> best;
  for (const Data& data : {ApiAccess::with(items, plain), items}) {
    const auto& [table, columns, notices, examples] = ApiAccess::content(data);
    const Cells cells = run_cells({table, columns, examples}, grid,
                                  {.needs_values = true, .end = limits.deadline}, limits);
    if (cells.finished() < grid.cells()) break;
    for (const Score& score : choose(examples, grid, cells, Metric::Auc).scores)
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
  const auto step = [&] {
    return SolveOptions{.deadline = limits.deadline.share(kShareForEachStep),
                        .threads = limits.threads,
                        .seed = limits.seed};
  };
  const CardCosts costs =
      choose_card_costs(problem_on_items(data, problem, notices), card.grid,
                        weighted ? ClassCosts::Given : ClassCosts::Chosen, step());
  problem.c = costs.c;
  if (costs.positive_weight != 1) {
    const std::string label = ApiAccess::content(data).data.classes.name(1);
    data = data.with(Scaling::Items, {fmt::format("{}={}", label, costs.positive_weight)});
  }
  const std::optional<double> all_columns = auc_on_all_columns(data, step());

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
