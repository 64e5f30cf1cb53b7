#include "svmip/api/training.hpp"

#include "svmip/api/access.hpp"

namespace svmip {

ProblemOptions problem_for(const Options& options, const Preprocessing& preprocessing) {
  const double gamma = options.gamma.value_or(1 / static_cast<double>(preprocessing.features()));
  ProblemOptions problem{options.formulation,
                         options.c,
                         {options.kernel, gamma, options.degree, options.coef0},
                         options.margin,
                         options.big_m,
                         {{}, options.max_features, options.max_outliers, options.edit}};
  for (const auto& [name, sign] : options.signs)
    problem.constraints.signs.emplace_back(preprocessing.resolve(name, "the sign of"), sign);
  resolve_formulation(problem);
  return problem;
}

SolveOptions limits_for(const Settings& settings, const ProblemOptions& problem) {
  const double seconds = settings.time_limit.value_or(default_time_limit(problem));
  if (!(seconds >= 0) || !(settings.gap >= 0 && settings.gap <= 1) || settings.threads == 0)
    throw InputError(
        "the time limit must be 0 or more, the gap from 0 to 1, and threads 1 or more");
  return {Deadline(seconds, settings.stop),
          settings.gap,
          settings.threads,
          settings.seed,
          {},
          !settings.time_limit};
}

Result result_of(Training training) {
  Result result;
  result.status = training.status;
  result.objective = training.objective;
  result.bound = training.bound;
  result.solver = training.solver;
  result.stopped = training.stopped;
  result.outliers = std::move(training.outliers);
  result.added_columns = std::move(training.added_columns);
  result.warnings = std::move(training.notices);
  if (!has_point(training.status)) return result;
  result.accuracy = training.diagnostics.accuracy;
  result.rule = ApiAccess::rule(std::move(training.classifier));
  return result;
}

Result train(const Data& data, const Options& options, const Settings& settings) {
  const TrainingData& examples = ApiAccess::examples(data);
  const ProblemOptions problem = problem_for(options, examples.preprocessing);
  Result result =
      result_of(train(examples, problem, method_for(settings), limits_for(settings, problem)));
  const Notices& on_data = ApiAccess::notices(data);
  result.warnings.insert(result.warnings.begin(), on_data.begin(), on_data.end());
  return result;
}

}  // namespace svmip
