#include "update.hpp"

#include "inputs.hpp"
#include "solving.hpp"
#include "svmip/data/labelled_data.hpp"
#include "train.hpp"

namespace svmip::cli {
namespace {

void print_change(const Changed& changed, const Standing& standing) {
  const std::vector<ExampleId>& added = changed.added;
  const std::string ids =
      added.empty() ? ""
      : added.size() == 1
          ? fmt::format(" (id {})", number(added.front()))
          : fmt::format(" (ids {} to {})", number(added.front()), number(added.back()));
  fmt::print("change     {} added{}, {} removed\n", added.size(), ids, changed.removed.size());
  fmt::print("restart    {}, {}\n", name_of(kRestartNames, standing.restart),
             count_of(standing.iterations, "iteration"));
}

}  // namespace

Json change_json(const Changed& changed, const Standing& standing) {
  return {{"added", changed.added},
          {"removed", changed.removed},
          {"restart", name_of(kRestartNames, standing.restart)},
          {"iterations", standing.iterations}};
}

Examples examples_in(const Table& table, const LiveTraining& live, Notices& notices) {
  return prepare_labelled_data(live.preprocessing(), live.classes(), table, Purpose::Training,
                               notices);
}

ExitCode run_update(const Arguments& arguments) {
  const std::string& path = arguments.state.value();
  const Method method = chosen_method(arguments);
  const FileLock lock = lock_state(path);
  const Stopwatch clock;
  LiveTraining live(read_state(path));
  if (arguments.stream) return answer_events(arguments, live);

  std::vector<Comparison> comparisons =
      load_comparisons(arguments, live.preprocessing(), live.classes());
  Notices notices;
  const Changed changed =
      live.apply({arguments.data.empty()
                      ? Examples()
                      : examples_in(read_like(live.preprocessing(), arguments), live, notices),
                  arguments.remove, arguments.window});
  Standing standing;
  std::vector<Moment> history;
  {
    const Solving solving(arguments, default_time_limit(live.problem()), clock);
    standing = live.solve(method, solving.options());
    history = solving.history(standing);
  }

  Training training = live.training();
  training.notices.insert(training.notices.begin(), notices.begin(), notices.end());
  const Examples examples = live.examples();
  const Occasion occasion{path, examples, std::move(comparisons), std::move(history),
                          change_json(changed, standing)};
  // The state goes last, so that a command that failed to write can be given again.
  save_training(arguments, training, occasion);
  write_state(live.state(), path);
  try {
    if (!arguments.json) print_change(changed, standing);
    const ExitCode code = print_result(arguments, training, occasion, clock.seconds());
    flush_results();
    return code;
  } catch (const std::exception& error) {
    throw InputError("{}; {} has been updated, so do not repeat the change", error.what(), path);
  }
}

}  // namespace svmip::cli
