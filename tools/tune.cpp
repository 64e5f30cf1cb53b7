#include <unistd.h>

#include <fmt/format.h>
#include "show_training.hpp"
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

std::string remarks_on(const Score& score, bool chosen) {
  std::string remarks = chosen ? "chosen" : "";
  const auto add = [&](std::string_view what, std::size_t folds) {
    if (folds > 0)
      remarks += fmt::format("{}{} in {} of {} folds", remarks.empty() ? "" : "; ", what, folds,
                             score.folds);
  };
  add(name_of(kStatusNames, score.failure.value_or(Status::NoSolution)), score.failed);
  add("constant", score.constant);
  add("cut short", score.timed_out);
  return remarks;
}

/// The score as a bar, on a scale from a little below the lowest to the highest.
void print_budgets(const Tuning& tuning) {
  constexpr double kLongestBar = 24;
  const auto [lowest, highest] = std::ranges::minmax(tuning.budgets, {}, &BudgetScore::score);
  const double floor = lowest.score - std::max(lowest.deviation, 1e-3);
  std::vector<std::vector<std::string>> rows{
      {"features", "cv score", "", "chosen on all the data"}};
  for (const BudgetScore& each : tuning.budgets) {
    const double length = std::ceil(kLongestBar * (each.score - floor) / (highest.score - floor));
    rows.push_back({std::to_string(each.max_features), fmt::format("{:.4f}", each.score),
                    std::string(static_cast<std::size_t>(length), '#'),
                    fmt::format("{}", fmt::join(each.features, ", "))});
  }
  fmt::print("\n");
  print_table(rows);
}

void print_grid(const Tuning& tuning) {
  std::vector<std::vector<std::string>> rows{{"formulation"}};
  for (const Candidate& each : tuning.candidates) rows.push_back({each.options.formulation});
  const auto add_column = [&](const char* heading, const auto& cell) {
    rows[0].emplace_back(heading);
    for (std::size_t k = 1; k < rows.size(); ++k) rows[k].push_back(cell(tuning.candidates[k - 1]));
  };
  if (!tuning.budgets.empty())
    add_column("features", [](const Candidate& each) {
      return std::to_string(each.options.max_features.value_or(0));
    });
  if (tuning.candidates.front().options.kernel != KernelType::Linear)
    add_column("gamma", [](const Candidate& each) {
      return fmt::format("{:g}", each.options.gamma.value_or(0));
    });
  add_column("C", [](const Candidate& each) { return fmt::format("{:g}", each.options.c); });
  add_column("cv accuracy", [](const Candidate& each) {
    const Score& score = each.score;
    return score.accuracy
               ? fmt::format("{:.2f}% (sd {:.1f})", 100 * *score.accuracy, 100 * score.deviation)
               : "-";
  });
  add_column("training", [](const Candidate& each) {
    return each.score.accuracy ? fmt::format("{:.2f}%", 100 * each.score.training_accuracy) : "-";
  });
  add_column("", [&](const Candidate& each) {
    return remarks_on(each.score, tuning.best && &each == &tuning.candidates[*tuning.best]);
  });
  print_table(rows);
  if (!tuning.budgets.empty()) print_budgets(tuning);
  if (tuning.nested_accuracy)
    fmt::print("\nnested     {:.2f}% on examples that took no part in the choice\n",
               100 * *tuning.nested_accuracy);
  fmt::print("\n");
  std::fflush(stdout);  // A failure is reported once the rule is saved.
}

Json tuning_json(const Tuning& tuning, bool nested) {
  Json json{{"cv_accuracy", nullptr}, {"grid", Json::array()}};
  for (const auto& [options, score] : tuning.candidates) {
    const Json gamma = options.kernel == KernelType::Linear ? Json() : or_null(options.gamma);
    if (tuning.best == json["grid"].size())
      json.update({{"cv_accuracy", or_null(score.accuracy)},
                   {"gamma", gamma},
                   {"max_features", or_null(options.max_features)}});
    json["grid"].push_back(
        {{"formulation", options.formulation},
         {"gamma", gamma},
         {"C", options.c},
         {"max_features", or_null(options.max_features)},
         {"cv_accuracy", or_null(score.accuracy)},
         {"deviation", score.accuracy ? Json(score.deviation) : Json()},
         {"training_accuracy", score.accuracy ? Json(score.training_accuracy) : Json()},
         {"failure", score.failure ? Json(name_of(kStatusNames, *score.failure)) : Json()},
         {"folds", score.folds},
         {"failed", score.failed},
         {"constant", score.constant},
         {"timed_out", score.timed_out}});
  }
  for (const BudgetScore& each : tuning.budgets) {
    json["budgets"].push_back({{"max_features", each.max_features},
                               {"cv_score", each.score},
                               {"deviation", each.deviation},
                               {"features", each.features}});
  }
  if (nested) json["nested_accuracy"] = or_null(tuning.nested_accuracy);
  json.update({{"cells", tuning.cells}, {"solved", tuning.solved}});
  return json;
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
  Settings afresh = arguments.settings;
  afresh.started = std::chrono::steady_clock::now();
  const Result result =
      tuning.best ? train_as_asked(arguments, data, tuning.candidates[*tuning.best].options, afresh)
                  : no_result(tuning.candidates.back(), data, afresh);
  save_result(arguments, result, report);
  return print_result(arguments, result, tuning_json(tuning, arguments.tune.nested));
}

}  // namespace svmip::cli
