#include "svmip/exchange/decode.hpp"

#include "inputs.hpp"
#include "show_training.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/files/solution_files.hpp"

namespace svmip::cli {

ExitCode run_decode(const Arguments& arguments) {
  const Stopwatch clock;
  ModelFile file = read_model(arguments.model);
  require_complete(file);
  Manifest manifest =
      read_manifest(arguments.manifest ? *arguments.manifest : require_manifest(arguments.model));
  Solution solution = read_solution(arguments.solution.value());
  if (arguments.log) {
    InputFile log(*arguments.log);
    add_log(solution, read_log(log, Sense::Minimise));
  }
  const Examples examples = Examples::of(manifest.data);
  const Occasion occasion{arguments.model, examples,
                          load_comparisons(arguments, manifest.preprocessing, manifest.classes)};
  const Training training =
      decode(std::move(file.model), std::move(manifest), solution, {.gap = arguments.gap});
  return show_training(arguments, training, occasion, clock.seconds());
}

}  // namespace svmip::cli
