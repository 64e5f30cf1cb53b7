#include <unistd.h>

#include "inputs.hpp"
#include "solving.hpp"
#include "svmip/tune/choice.hpp"
#include "train.hpp"

namespace svmip::cli {
namespace {

void draw_bar(std::size_t finished, std::size_t total, double seconds) {
  constexpr std::size_t kLength = 30;
  fmt::print(stderr, "\r[{:<{}}] {} of {} cells, {:.0f} s\033[K",
             std::string(kLength * finished / total, '#'), kLength, finished, total, seconds);
}

Cells cross_validate(const Arguments& arguments, const TuningData& data, const Plan& plan,
                     const Stopwatch& clock) {
  CellOptions options{chosen_method(arguments), arguments.time_limit, arguments.work,
                      arguments.shard.value_or(Shard{})};
  if (isatty(STDERR_FILENO) != 0)
    options.progress = [&](std::size_t finished, std::size_t total) {
      draw_bar(finished, total, clock.seconds());
    };
  const Deadline deadline(kInfinity, catch_interrupts());
  Cells cells = run_cells(data, plan, options, solve_options(arguments, deadline));
  if (options.progress) fmt::print(stderr, "\r\033[K");
  if (deadline.interrupted()) {
    throw SolverError(
        "interrupted after {} of {} cells; {}", cells.finished(), plan.cells(),
        arguments.work ? "the same command resumes" : "with --work DIR a run can resume");
  }
  return cells;
}

std::string remarks_on(const Score& score) {
  std::vector<std::string> remarks;
  const auto add = [&](std::string_view what, std::size_t folds) {
    if (folds > 0) remarks.push_back(fmt::format("{} in {} of {} folds", what, folds, score.folds));
  };
  add(name_of(kStatusNames, score.failure.value_or(Status::NoSolution)), score.failed);
  add("constant", score.constant);
  add("cut short", score.timed_out);
  return join(remarks, "; ");
}

void print_grid(const Plan& plan, const Choice& choice) {
  const bool linear = plan.candidates().front().kernel.is_linear();
  std::vector<std::vector<std::string>> rows{
      {"formulation", "gamma", "C", "cv accuracy", "training", ""}};
  for (std::size_t k = 0; k < choice.scores.size(); ++k) {
    const ProblemOptions& candidate = plan.candidates()[k];
    const Score& score = choice.scores[k];
    const std::string remarks = remarks_on(score);
    rows.push_back({candidate.formulation, fmt::format("{:g}", candidate.kernel.gamma),
                    fmt::format("{:g}", candidate.c),
                    score.accuracy ? fmt::format("{:.2f}% (sd {:.1f})", 100 * *score.accuracy,
                                                 100 * score.deviation)
                                   : "-",
                    score.accuracy ? fmt::format("{:.2f}%", 100 * score.training_accuracy) : "-",
                    choice.best != k  ? remarks
                    : remarks.empty() ? "chosen"
                                      : "chosen; " + remarks});
  }
  for (std::vector<std::string>& row : rows) {
    if (linear) row.erase(row.begin() + 1);
  }
  print_table(rows);
  if (choice.nested_accuracy)
    fmt::print("\nnested     {:.2f}% on examples that took no part in the choice\n",
               100 * *choice.nested_accuracy);
  fmt::print("\n");
  std::fflush(stdout);  // A failure is reported once the rule is saved.
}

Json choice_json(const Plan& plan, const Choice& choice) {
  Json json{{"cv_accuracy", choice.best ? or_null(choice.scores[*choice.best].accuracy) : Json()},
            {"grid", Json::array()}};
  for (std::size_t k = 0; k < choice.scores.size(); ++k) {
    const ProblemOptions& candidate = plan.candidates()[k];
    const Score& score = choice.scores[k];
    const Json gamma = candidate.kernel.is_linear() ? Json() : Json(candidate.kernel.gamma);
    json["grid"].push_back(
        {{"formulation", candidate.formulation},
         {"gamma", gamma},
         {"C", candidate.c},
         {"cv_accuracy", or_null(score.accuracy)},
         {"deviation", score.accuracy ? Json(score.deviation) : Json()},
         {"training_accuracy", score.accuracy ? Json(score.training_accuracy) : Json()},
         {"failure", score.failure ? Json(name_of(kStatusNames, *score.failure)) : Json()},
         {"folds", score.folds},
         {"failed", score.failed},
         {"constant", score.constant},
         {"timed_out", score.timed_out}});
    if (choice.best == k) json["gamma"] = gamma;
  }
  if (plan.options().nested) json["nested_accuracy"] = or_null(choice.nested_accuracy);
  return json;
}

ExitCode show_shard(const Arguments& arguments, const Shard& shard, const Cells& cells) {
  if (arguments.output || arguments.report || arguments.state)
    print_notices(
        {"a shard only saves its cells; the call without --shard writes the other files"});
  if (arguments.json) {
    print_json({{"shard", shard.number},
                {"shards", shard.count},
                {"solved", cells.solved},
                {"cells", cells.results.size()}});
  } else {
    fmt::print("shard {}/{} solved {} of {}; the same command without --shard merges them\n",
               shard.number, shard.count, cells.solved, count_of(cells.results.size(), "cell"));
  }
  return ExitCode::Done;
}

}  // namespace

ExitCode run_tune(const Arguments& arguments) {
  const Stopwatch clock;
  const Table table = read_table(arguments.data, arguments.read);
  const TrainingData data = load_training_data(arguments, table);
  Occasion occasion{arguments.data, data,
                    load_comparisons(arguments, data.preprocessing, data.classes)};
  const Plan plan(data, chosen_problem(arguments, data), arguments.tune, arguments.seed);
  const Cells cells = cross_validate(arguments, {table, arguments.columns, data}, plan, clock);
  if (arguments.shard) return show_shard(arguments, *arguments.shard, cells);

  const Choice choice = choose(plan, cells);
  occasion.keys = choice_json(plan, choice);
  occasion.keys.update({{"cells", plan.cells()}, {"solved", cells.solved}});
  if (!arguments.json) print_grid(plan, choice);
  if (choice.best) {
    const Training training =
        train_as_asked(arguments, data, plan.candidates()[*choice.best], Stopwatch(), occasion);
    return show_training(arguments, training, occasion, clock.seconds());
  }
  Training none(plan.candidates().back(), data.preprocessing, data.classes, data.size());
  none.status = choice.scores.back().failure.value_or(Status::NoSolution);
  none.solver = arguments.solver;
  none.notices = {
      "no candidate gave a rule in every fold; 'svmip train' with the same flags says why"};
  return show_training(arguments, none, occasion, clock.seconds());
}

}  // namespace svmip::cli
