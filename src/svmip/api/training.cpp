#include "svmip/api/training.hpp"

#include "svmip/api/access.hpp"
#include "svmip/api/validation.hpp"
#include "svmip/base/option.hpp"
#include "svmip/text/log_file.hpp"

namespace svmip {

void validate(const Options& options) { validate(without_plugins(options), 2); }

void validate(const Settings& settings) {
  limits_for(settings, 0);
  method_for(settings);
}

Options problem_for(const Options& options, const Preprocessing& preprocessing,
                    NoticeList& notices) {
  Options problem = without_plugins(options);
  problem.gamma = options.gamma.value_or(1 / static_cast<double>(preprocessing.features()));
  if (options.gamma && problem.kernel == KernelType::Linear)
    notices.push_back({"option-unused", "`gamma` has no effect without `kernel` rbf or poly"});
  problem.signs.clear();
  for (const auto& [given, asked] : options.signs) {
    const auto [name, sign, features] = preprocessing.resolve(given, asked);
    if (problem.signs.emplace(name, sign).first->second != sign)
      throw InputError("`signs`: '{}' has both signs; give one, or `drop` it", excerpt(name));
  }
  return problem;
}

SolveOptions limits_for(const Settings& settings, double default_seconds,
                        std::vector<Moment>* history) {
  const double seconds = settings.time_limit.value_or(default_seconds);
  require_in_range(settings);
  const Stopwatch clock = settings.started ? Stopwatch(*settings.started) : Stopwatch();
  SolveOptions limits{Deadline(seconds - clock.seconds(), settings.stop),
                      settings.gap,
                      settings.threads,
                      settings.seed,
                      settings.progress,
                      !settings.time_limit};
  if (settings.solver_log) limits.log = log_to(*settings.solver_log);
  if (history == nullptr) return limits;
  limits.progress = [clock, history, show = settings.progress](const Progress& now) {
    if (show) show(now);
    // At most a hundred moments for each tripling of the time.
    if (history->empty() || clock.seconds() > 1.011 * history->back().seconds)
      history->push_back({clock.seconds(), now.objective, now.bound});
  };
  return limits;
}

Method keeping_to(const CheckpointOptions& keeping, const Sources& sources, Method method) {
  require_in_range(keeping);
  if (keeping.shard && !keeping.checkpoint)
    throw InputError("`shard` needs `checkpoint`, a folder that all the shards can reach");
  constexpr std::size_t kMostShards = 100'000;
  const auto [number, count] = keeping.shard.value_or(Shard{});
  if (number < 1 || number > count || count > kMostShards)
    throw InputError("`shard` {}/{}: K must be from 1 to N, and N at most {}", number, count,
                     kMostShards);
  if (keeping.checkpoint) method.checkpoint = {*keeping.checkpoint, keeping.shard, sources};
  method.estimates = true;
  return method;
}

Result result_of(Training training, EvaluationSet evaluated) {
  Result result;
  result.status = training.status;
  result.objective = training.objective;
  result.bound = training.bound;
  result.solver = training.solver;
  result.stopped = training.stopped;
  result.nodes = training.nodes;
  result.core_hours = training.core_hours;
  result.proof = training.proof;
  result.validation = evaluated.validation;
  evaluated.sources = training.classifier.preprocessing.sources;
  result.outliers = std::move(training.outliers);
  result.added_columns = std::move(training.added_columns);
  std::ranges::move(training.notices, std::back_inserter(evaluated.notices));
  result.notices = evaluated.notices;
  result.warnings = texts_of(result.notices);
  result.formulation = training.classifier.formulation;
  result.c = training.classifier.c;
  result.examples = training.examples;
  result.features = training.classifier.preprocessing.features();
  result.classes = training.classifier.classes.names();
  if (const Scaling used = training.classifier.preprocessing.scaling; used != Scaling::Auto)
    result.scale = used;
  if (!has_point(training.status)) return result;
  result.accuracy = training.diagnostics.accuracy;
  result.rule = ApiAccess::rule(std::move(training.classifier));
  if (!evaluated.history.empty())
    evaluated.history.push_back({evaluated.history.back().seconds, result.objective, result.bound});
  result.diagnosis =
      ApiAccess::diagnosis(*result.rule, std::move(training.diagnostics), std::move(evaluated));
  return result;
}

Data in_units_for(const Options& options, const Data& data) {
  const Columns& asked = ApiAccess::content(data).columns;
  return (options.edit || options.points) && asked.scale == Scaling::Auto
             ? data.with(Scaling::None, asked.class_weight)
             : data;
}

Result train(const Data& given, const Options& options, const Settings& settings,
             const CheckpointOptions& keeping) {
  const Data data = in_units_for(options, given);
  const TrainingData& examples = ApiAccess::content(data).data;
  EvaluationSet evaluated = ApiAccess::evaluated(data);
  const Options problem = problem_for(options, examples.preprocessing, evaluated.notices);
  const Method method = keeping_to(keeping, examples.preprocessing.sources, method_for(settings));
  const SolveOptions limits = limits_for(
      settings, method.checkpoint ? kInfinity : default_time_limit(problem), &evaluated.history);
  const Calibrations folds = options.probability || options.chooses_threshold()
                                 ? calibrate(data, problem, settings, evaluated.notices)
                                 : Calibrations{};
  Training training = train(examples, problem, method, limits, {}, folds.pairs, folds.threshold);
  return result_of(std::move(training), std::move(evaluated), folds);
}

}  // namespace svmip
