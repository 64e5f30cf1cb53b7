#include "svmip/train/decode.hpp"

#include "show_training.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/files/solution_files.hpp"

namespace svmip::cli {

ExitCode run_decode(const Arguments& arguments) {
  const Stopwatch clock;
  ModelFile file = read_model(arguments.model);
  require_complete(file);
  const std::optional<std::string> manifest =
      arguments.manifest ? arguments.manifest : find_manifest(arguments.model);
  if (!manifest) {
    throw InputError(
        "the manifest {} is missing; copy it from where export wrote it, or name it with "
        "--manifest",
        manifest_path(arguments.model));
  }
  Solution solution = read_solution(arguments.solution.value());
  if (arguments.log) {
    InputFile log(*arguments.log);
    add_log(solution, read_log(log, Sense::Minimise));
  }
  const Training training =
      decode(std::move(file.model), read_manifest(*manifest), solution, {.gap = arguments.gap});
  return show_training(arguments, training, clock.seconds());
}

}  // namespace svmip::cli
