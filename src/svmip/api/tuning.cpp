#include "svmip/api/tuning.hpp"

#include "svmip/api/access.hpp"
#include "svmip/api/validation.hpp"
#include "svmip/tune/automatic.hpp"
#include "svmip/tune/choice.hpp"

namespace svmip {

namespace {

std::vector<std::string> features_chosen(const Data& data, const Candidate& candidate,
                                         const Settings& settings) {
  Options options = candidate.options;
  options.probability = false;
  options.min_recall = options.min_specificity = options.min_precision = std::nullopt;
  const Result result = train(data.with(candidate.scale, candidate.class_weight), options,
                              {.solver = "heuristic",
                               .time_limit = settings.time_limit,
                               .threads = settings.threads,
                               .seed = settings.seed,
                               .stop = settings.stop});
  std::vector<std::string> chosen;
  if (!result.rule) return chosen;
  const std::vector<bool> used = ApiAccess::classifier(*result.rule).features_used();
  const std::vector<std::string> names = data.feature_names();
  for (std::size_t j = 0; j < used.size(); ++j) {
    if (used[j]) chosen.push_back(names[j]);
  }
  return chosen;
}

Candidate candidate_for(const GridPoint& tried, Options options, const TuneOptions& grids,
                        const TuningData& data) {
  if (!grids.formulations.empty()) options.formulation = tried.problem.formulation;
  if (tried.problem.kernel != KernelType::Linear) options.gamma = tried.problem.gamma;
  options.c = tried.problem.c;
  options.cap = tried.problem.cap;
  options.max_features = tried.problem.max_features;
  options.probability |= grids.automatic;
  return {std::move(options),
          {},
          tried.on_items ? Scaling::Items : data.whole.preprocessing.scaling,
          tried.weighting ? class_weight_for(*tried.weighting) : data.options.class_weight};
}

void validate_grids(const TuneOptions& grids, const Options& problem, const Columns& columns) {
  if (grids.folds < 2 || grids.repeats == 0)
    throw InputError("tuning needs 2 or more `folds`, and 1 or more `repeats`");
  if (grids.shard &&
      (!grids.work || grids.shard->number == 0 || grids.shard->number > grids.shard->count))
    throw InputError("a `shard` needs a `work` folder, and a number from 1 to its count");
  if (grids.work && problem.edit)
    throw InputError("a `work` folder cannot record an `edit`; leave one of them out");
  if (!grids.weight_grid.empty() && !columns.class_weight.empty())
    throw InputError("`weight_grid` chooses `class_weight`; leave out one of them");
}

}  // namespace

Tuning tune(const Data& data, const Options& options, const TuneOptions& grids,
            const Settings& settings) {
  const auto& given = ApiAccess::content(data);
  const Data prepared = grids.automatic && !options.edit && !options.points
                            ? data.with(automatic_scaling({given.table, given.columns, given.data}),
                                        given.columns.class_weight)
                            : in_units_for(options, data);
  const auto& content = ApiAccess::content(prepared);
  Options common = options;
  if (!grids.formulations.empty() || grids.automatic)
    common.formulation = formulations().front().name;
  Tuning tuning;
  const Options problem = problem_for(common, content.data.preprocessing, tuning.notices);
  const TuneOptions filled =
      grids.automatic ? automatic_grids(content.data, problem, content.columns, grids) : grids;
  validate_grids(filled, problem, content.columns);
  require_threshold_possible(options, content.data.classes.size());
  tuning.metric = filled.metric.value_or(Metric::Accuracy);

  const std::vector<AddedModel> added =
      grids.automatic ? automatic_models({given.table, given.columns, given.data}, problem, grids)
                      : std::vector<AddedModel>();
  const auto [grid, cells] =
      cross_validate(prepared, problem, filled, settings, RareClasses::Guarded, added);
  tuning.cells = grid.cells();
  tuning.finished = cells.finished();
  tuning.solved = cells.solved;
  if (grids.shard || tuning.finished < tuning.cells) return tuning;

  const Choice choice = choose(content.data, grid, cells, tuning.metric);
  tuning.best = choice.best;
  tuning.nested_accuracy = choice.nested_accuracy;
  tuning.nested_score = choice.nested_score;
  for (std::size_t k = 0; k < choice.scores.size(); ++k)
    tuning.candidates
        .emplace_back(candidate_for(grid.candidates()[k], options, filled,
                                    {content.table, content.columns, content.data}))
        .score = choice.scores[k];
  for (const std::size_t budget : grid.options().features_grid) {
    const std::optional<std::size_t> best = best_of(grid, choice.scores, budget);
    if (!best) continue;
    const Candidate& chosen = tuning.candidates[*best];
    tuning.budgets.push_back({budget, *best, chosen.score.value.value_or(0), chosen.score.spread,
                              features_chosen(data, chosen, settings)});
  }
  return tuning;
}

}  // namespace svmip
