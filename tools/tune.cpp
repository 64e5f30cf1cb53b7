#include <unistd.h>

#include "show_training.hpp"
#include "show_tuning.hpp"
#include "solving.hpp"

namespace svmip::cli {
namespace {

Tuning cross_validate(const Arguments& arguments, const Data& data) {
  TuneOptions grids = arguments.tune;
  if (isatty(STDERR_FILENO) != 0) {
    grids.progress = [&](std::size_t finished, std::size_t total) {
      constexpr std::size_t kLength = 30;
      fmt::print(stderr, "\r[{:<{}}] {} of {} cells, {:.0f} s\033[K",
                 std::string(kLength * finished / total, '#'), kLength, finished, total,
                 seconds_spent(arguments.settings));
    };
  }
  Settings settings = arguments.settings;
  settings.stop = catch_interrupts();
  Tuning tuning = tune(data, arguments.options, grids, settings);
  if (grids.progress) fmt::print(stderr, "\r\033[K");
  if (interrupted()) {
    throw SolverError("interrupted after {} of {} cells; {}", tuning.finished, tuning.cells,
                      grids.work ? "the same command resumes" : "with --work DIR a run can resume");
  }
  print_notices(tuning.notices);
  return tuning;
}

ExitCode show_shard(const Arguments& arguments, const Shard& shard, const Tuning& tuning) {
  if (arguments.output || arguments.report || arguments.state)
    remark(
        "warning: a shard only saves its cells; the call without --shard writes the other files");
  if (arguments.json) {
    print_json({{"shard", shard.number},
                {"shards", shard.count},
                {"solved", tuning.solved},
                {"cells", tuning.cells}});
  } else {
    fmt::print("shard {}/{} solved {} of {}; the same command without --shard merges them\n",
               shard.number, shard.count, tuning.solved, count_of(tuning.cells, "cell"));
  }
  return ExitCode::Done;
}

/// Stands for the training that no candidate earned.
Result no_result(const Candidate& last, const Data& data, const Settings& settings) {
  Result none;
  none.status = last.score.failure.value_or(Status::NoSolution);
  if (none.status == Status::NoSolution)
    none.stopped = last.score.timed_out > 0 ? Stopped::TimeLimit : Stopped::Solver;
  none.solver = settings.solver;
  none.notices = {
      {"no-candidate",
       "no candidate gave a rule in every fold; 'svmip train' with the same flags says why"}};
  none.formulation = last.options.formulation;
  none.c = last.options.c;
  none.examples = data.size();
  none.features = data.feature_names().size();
  none.classes = data.classes();
  return none;
}

}  // namespace

ExitCode run_tune(const Arguments& arguments) {
  const Data data = read_data(arguments);
  ReportOptions report = report_options(arguments, data);
  const Tuning tuning = cross_validate(arguments, data);
  if (arguments.tune.shard) return show_shard(arguments, *arguments.tune.shard, tuning);

  report.budgets = tuning.budgets;
  if (!arguments.json) print_grid(tuning);
  Json keys = json_of(tuning);
  Settings afresh = arguments.settings;
  afresh.started = std::chrono::steady_clock::now();
  if (!tuning.best)
    return print_result(arguments, no_result(tuning.candidates.back(), data, afresh), keys);

  Candidate best = tuning.candidates[*tuning.best];
  if (arguments.state && best.options.probability) {
    remark("warning: a calibration would go stale under update, so with --state the rule has none");
    best.options.probability = false;
  }
  keys["flags"] = flags_of(best);
  if (!arguments.json) fmt::print("chosen     {}\n", printable(flags_of(best)));
  report.validation = {tuning.metric, best.score.value.value_or(0), best.score.spread,
                       best.score.folds};
  Result result = train_and_save(arguments, data.with(best.scale, best.class_weight), best.options,
                                 afresh, report);
  if (arguments.tune.automatic)
    std::erase_if(result.notices, [](const Notice& each) { return each.code == "try-auto"; });

  return print_result(arguments, result, keys);
}

}  // namespace svmip::cli
