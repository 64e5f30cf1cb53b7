#include "update.hpp"

#include "show_training.hpp"
#include "solving.hpp"

namespace svmip::cli {
namespace {

void print_change(const Changed& changed, const Summary& summary) {
  const std::vector<ExampleId>& added = changed.added;
  const std::string ids =
      added.empty() ? ""
      : added.size() == 1
          ? fmt::format(" (id {})", number(added.front()))
          : fmt::format(" (ids {} to {})", number(added.front()), number(added.back()));
  fmt::print("change     {} added{}, {} removed\n", added.size(), ids, changed.removed.size());
  fmt::print("restart    {}, {}\n", name_of(kRestartNames, summary.restart),
             count_of(summary.iterations, "iteration"));
}

}  // namespace

Json change_json(const Changed& changed, const Summary& summary) {
  return {{"added", changed.added},
          {"removed", changed.removed},
          {"restart", name_of(kRestartNames, summary.restart)},
          {"iterations", summary.iterations}};
}

ExitCode run_update(const Arguments& given) {
  const std::string& path = given.state.value();
  validate(given.settings);
  Trainer trainer = Trainer::open(path, waiting_for(path), catch_interrupts());
  Arguments arguments = given;
  arguments.settings.started = std::chrono::steady_clock::now();  // Waiting does not count.
  if (arguments.stream) return answer_events(arguments, trainer);

  const ReportOptions report = report_options(arguments, trainer);
  if (!arguments.data.empty()) arguments.change.add = arguments.data;
  arguments.change.read = arguments.read;
  const Changed changed = trainer.apply(arguments.change);
  if (arguments.change.add) remark(changed.read);
  const Summary summary = trainer.solve(Solving(arguments.settings).settings());
  const Result result = trainer.result();
  save_result(arguments, result, report, &trainer);
  try {
    if (!arguments.json) print_change(changed, summary);
    const ExitCode code = print_result(arguments, result, change_json(changed, summary));
    flush_results();
    return code;
  } catch (const std::exception& error) {
    throw InputError("{}; {} has been updated, so do not repeat the change", error.what(), path);
  }
}

}  // namespace svmip::cli
