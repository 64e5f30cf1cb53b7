// Hinge-loss solves: updates beside a batch solve, and lpsvm beside Clp.
// Its arguments are data files for the first table.
#include <sys/resource.h>

#include <filesystem>
#include <numeric>
#include <random>

#include "svmip/data/twonorm.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/coin/load.hpp"
#include "svmip/solvers/external/process.hpp"
#include "svmip/train/solve_problem.hpp"
#include "svmip/update/live_training.hpp"

namespace svmip {
namespace {

constexpr std::size_t kChanges = 100;

double median_seconds(const std::function<void()>& work) {
  std::vector<double> times;
  for (const Stopwatch all; times.size() < 3 || (times.size() < 21 && all.seconds() < 1);) {
    const Stopwatch clock;
    work();
    times.push_back(clock.seconds());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

void require_optimal(Status status) {
  if (status != Status::Optimal) throw Error("a solve ended as {}", name_of(kStatusNames, status));
}

Dataset clean_twonorm(std::size_t n, std::size_t d) { return generate_twonorm({n, d, 0}); }

/// Each example is removed and then added again, with a solve after either.
void time_updates(const std::string& name, const TrainingData& data, const Options& problem) {
  const double batch = median_seconds([&] {
    require_optimal(LiveTraining({problem, data, {}}).solve({}, {}).status);
  });
  LiveTraining live({problem, data, {}});
  const double optimum = live.solve({}, {}).objective.value_or(0);
  std::vector<std::size_t> order(data.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937_64(data.size()));
  order.resize(std::min(kChanges, order.size()));
  std::size_t skipped = 0;
  Summary last;
  const auto time = [&](const StagedChange& change) {
    const Stopwatch clock;
    live.apply(change);
    last = live.solve({}, {});
    require_optimal(last.status);
    skipped += last.restart == Restart::Skipped ? 1 : 0;
    return 100 * clock.seconds() / batch / static_cast<double>(order.size());
  };
  double removing = 0;
  double adding = 0;
  for (const std::size_t i : order) {
    removing += time({.removed = {data.ids[i]}});
    StagedChange change;
    change.added.append(data.x.row(i), data.class_of[i], 1, ExampleId{1});
    change.added.ids_used = 1;
    adding += time(change);
    if (std::abs(last.objective.value_or(0) - optimum) > 1e-6 * optimum)
      throw Error("the optimum moved");
  }
  fmt::print("| {} | {} | {:.2f} ms | {:.1f}% | {:.1f}% | {}% |\n", name, problem.formulation,
             1000 * batch, adding, removing, 50 * skipped / order.size());
}

void compare_updates(const std::string& name, const TrainingData& data) {
  for (const auto& [formulation, c] : {std::pair("svm", 0.5), {"linfsvm", 1}, {"lpsvm", 1}})
    time_updates(name, data, {.formulation = formulation, .c = c, .margin = Margin::Auto});
}

TrainingData as_training_data(const Dataset& data) {
  return {Examples::of(data), {}, Classes({{"-1", {"-1"}}, {"1", {"1"}}}), {}};
}

void compare_with_clp(std::size_t n, std::size_t d) {
  const Problem problem(std::make_shared<Dataset>(clean_twonorm(n, d)), {"lpsvm"});
  ClpSimplex simplex;
  load_model(SvmModel(problem).model(), simplex);
  const Stopwatch clock;
  simplex.initialSolve();
  const double primal = clock.seconds();
  fmt::print("\nlpsvm, n = {}, d = {}\nClp on the exported model: {:.2f} s, objective {:.10g}\n", n,
             d, primal, simplex.objectiveValue());
  for (const char* solver : {"clp", "auto"}) {
    Outcome outcome;
    const double seconds =
        median_seconds([&] { outcome = solve_problem(problem, find_method(solver), {}); });
    require_optimal(outcome.status);
    fmt::print("--solver {}: {:.3f} s, objective {:.10g}, {:.0f} times as fast\n", solver, seconds,
               outcome.best.objective, primal / seconds);
  }
}

void time_large(std::size_t n, std::size_t d) {
  const Problem problem(std::make_shared<Dataset>(clean_twonorm(n, d)), {"lpsvm"});
  const double seconds =
      median_seconds([&] { require_optimal(solve_problem(problem, {}, {}).status); });
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("lpsvm, n = {}, d = {}: {:.2f} s, {} MB\n", n, d, seconds, usage.ru_maxrss / 1000);
}

void run_all(std::span<char*> words) {
  time_large(200'000, 20);  // First, so that the peak memory is its own.
  fmt::print(
      "\n| Data | Formulation | Batch | Add | Remove | Skipped |\n|---|---|---|---|---|---|\n");
  for (const char* path : words.subspan(1)) {
    NoticeList unseen;
    compare_updates(std::filesystem::path(path).stem().string(),
                    prepare_training_data(read_table(path), {.scale = Scaling::None}, unseen));
  }
  compare_updates("n = 20,000, d = 50", as_training_data(clean_twonorm(20'000, 50)));
  compare_with_clp(20'000, 50);
}

}  // namespace
}  // namespace svmip

int main(int count, char** words) try {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  svmip::run_all({words, static_cast<std::size_t>(count)});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
