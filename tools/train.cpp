#include "train.hpp"

#include "inputs.hpp"
#include "solving.hpp"
#include "svmip/update/live_training.hpp"

namespace svmip::cli {
namespace {

Training train_with_state(const TrainerState& start, const Method& method,
                          const SolveOptions& options, const std::string& path) {
  LiveTraining live(start);
  const bool found = has_point(live.solve(method, options).status);
  if (found) {
    const FileLock lock = lock_state(path);
    write_state(live.state(), path);
  }
  Training training = live.training();
  if (!found)
    training.notices.push_back(fmt::format("there is no rule, so {} was not written", path));
  return training;
}

}  // namespace

FileLock lock_state(const std::string& path) {
  return FileLock(path, [&] { remark(fmt::format("waiting for another update of {}\n", path)); });
}

Training train_as_asked(const Arguments& arguments, const TrainingData& data,
                        const ProblemOptions& problem, const Stopwatch& clock, Occasion& occasion) {
  const Method method = chosen_method(arguments);
  const Solving solving(arguments, default_time_limit(problem), clock);
  Training training = arguments.state ? train_with_state({problem, data, {}}, method,
                                                         solving.options(), *arguments.state)
                                      : train(data, problem, method, solving.options());
  occasion.history = solving.history(training);
  return training;
}

ExitCode run_train(const Arguments& arguments) {
  const Stopwatch clock;
  validate(arguments.problem);
  chosen_method(arguments);  // A missing solver is refused before the data is read.
  const TrainingData data =
      load_training_data(arguments, read_table(arguments.data, arguments.read));
  Occasion occasion{arguments.data, data,
                    load_comparisons(arguments, data.preprocessing, data.classes)};
  const Training training =
      train_as_asked(arguments, data, chosen_problem(arguments, data), clock, occasion);
  return show_training(arguments, training, occasion, clock.seconds());
}

}  // namespace svmip::cli
