#include "show_training.hpp"
#include "solving.hpp"

namespace svmip::cli {

ExitCode run_train(const Arguments& arguments) {
  const Stopwatch clock;
  validate(arguments.problem);
  const Method method = chosen_method(arguments);
  const TrainingData data = load_training_data(arguments);
  const ProblemOptions problem = chosen_problem(arguments, data);
  const Training training =
      train(data, problem, method, Solving(arguments, limit_for(problem), clock).options());
  return show_training(arguments, training, clock.seconds());
}

}  // namespace svmip::cli
