#include "svmip/api/tuning.hpp"

#include "svmip/api/access.hpp"
#include "svmip/tune/choice.hpp"

namespace svmip {

namespace {

std::vector<std::string> features_chosen(const Data& data, const Options& options,
                                         const Settings& settings) {
  const Result result = train(data, options,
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

}  // namespace

Tuning tune(const Data& data, const Options& options, const TuneOptions& grids,
            const Settings& settings) {
  const auto& content = ApiAccess::content(data);
  Options common = options;
  if (!grids.formulations.empty()) common.formulation = formulations().front().name;
  Tuning tuning;
  const ProblemOptions problem = problem_for(common, content.data.preprocessing, tuning.notices);
  if (grids.grid.empty() || grids.folds < 2 || grids.repeats == 0)
    throw InputError("tuning needs a value in `grid`, 2 or more `folds`, and 1 or more `repeats`");
  if (grids.shard &&
      (!grids.work || grids.shard->number == 0 || grids.shard->number > grids.shard->count))
    throw InputError("a `shard` needs a `work` folder, and a number from 1 to its count");
  if (grids.work && problem.constraints.edit)
    throw InputError("a `work` folder cannot record an `edit`; leave one of them out");
  const Plan plan(content.data, problem, grids, settings.seed);
  const Cells cells =
      run_cells({content.table, content.columns, content.data}, plan,
                {method_for(settings), settings.time_limit}, limits_for(settings, kInfinity));
  tuning.cells = plan.cells();
  tuning.finished = cells.finished();
  tuning.solved = cells.solved;
  if (grids.shard || tuning.finished < tuning.cells) return tuning;

  const Choice choice = choose(plan, cells);
  tuning.best = choice.best;
  tuning.nested_accuracy = choice.nested_accuracy;
  for (std::size_t k = 0; k < choice.scores.size(); ++k) {
    const ProblemOptions& tried = plan.candidates()[k];
    Options& chosen = tuning.candidates.emplace_back(Candidate{options, choice.scores[k]}).options;
    if (!grids.formulations.empty()) chosen.formulation = tried.formulation;
    if (!tried.kernel.is_linear()) chosen.gamma = tried.kernel.gamma;
    chosen.c = tried.c;
    chosen.cap = tried.cap;
    chosen.max_features = tried.constraints.max_features;
  }
  for (const std::size_t budget : plan.options().features_grid) {
    const std::optional<std::size_t> best = best_of(plan, choice.scores, budget);
    if (!best) continue;
    const auto& [chosen, score] = tuning.candidates[*best];
    tuning.budgets.push_back({budget, *best, score.accuracy.value_or(0), score.deviation,
                              features_chosen(data, chosen, settings)});
  }
  return tuning;
}

}  // namespace svmip
