// Hess and Brooks's 60 ramp-loss models, by svmip and by three solvers on the untightened export.
//
//   bench_ramp RESULTS [--only REGEX] [--seconds 60] [--data DIR] [--docs FILE]
//
// Each run is appended to RESULTS as it ends, and runs found there are not repeated. REGEX is
// searched in "SET FORMULATION SOLVER". --docs rewrites the table in that Markdown file.
#include <filesystem>
#include <fstream>
#include <map>
#include <regex>
#include <thread>

#include "svmip/data/training_data.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/formulate/svm_model.hpp"
#include "svmip/solve/external/process.hpp"
#include "svmip/text/output_file.hpp"
#include "svmip/train/first_rule.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip {
namespace {

constexpr std::array kFormulations{"svmip1", "svmip2", "gsvm1-rl", "gsvm2-rl", "milpsvm-rl"};
constexpr std::array kSolvers{"svmip", "cbc-cli", "highs", "scip"};

struct Run {
  std::string status;
  double objective = 0;
  double bound = 0;
  double seconds = 0;
};

using Results = std::map<std::string, Run>;
using Flags = std::map<std::string, std::string>;

Results read_results(const std::string& path) {
  Results results;
  std::ifstream file(path);
  std::array<std::string, 3> key;
  for (Run run; file >> key[0] >> key[1] >> key[2] >> run.status >> run.objective >> run.bound >>
                run.seconds;) {
    results[fmt::format("{} {} {}", key[0], key[1], key[2])] = run;
  }
  return results;
}

Problem load(const std::string& folder, std::size_t n, std::size_t d,
             const std::string& formulation) {
  const std::string path = fmt::format("{}/n{}d{}.csv", folder, n, d);
  Notices unseen;
  const Dataset data = std::filesystem::exists(path)
                           ? prepare_training_data(read_table(path), {}, unseen).pair(0, 1)
                           : generate_twonorm({.examples = n, .features = d});
  return {std::make_shared<Dataset>(data), {formulation, formulation == "gsvm2-rl" ? 10.0 : 1.0}};
}

Run run_svmip(const Problem& problem, double seconds) {
  const Stopwatch clock;
  const Outcome outcome = solve_problem(
      problem, {}, {.deadline = Deadline(seconds), .threads = std::thread::hardware_concurrency()});
  return {std::string(name_of(kStatusNames, outcome.status)), outcome.best.objective,
          outcome.bound.value_or(0), clock.seconds()};
}

/// The model that "svmip export" writes, with no start. The peer's claims are taken as they are.
Run run_peer(const Problem& problem, const std::string& name, double seconds) {
  const SvmModel svm(problem, derive_region(problem, first_rule(problem, {}).best.objective),
                     Encoding::BigM);
  const Stopwatch clock;
  // A driver leaves its solver a second to stop in, and asks it for half the gap.
  const SolveResult result = find_method(name).solver.solve(
      svm.model(), {}, {.deadline = Deadline(seconds + 1), .gap = 2 * kDefaultGap});
  const double bound = result.bound.value_or(0);
  if (!has_point(result.status)) return {"no_solution", 0, bound, clock.seconds()};
  const double objective = svm.model().objective(result.point);
  return {gap_closed(objective, bound, 1.01 * kDefaultGap) ? "optimal" : "feasible", objective,
          bound, clock.seconds()};
}

bool takes(const std::string& solver, std::string_view formulation) {
  return solver == "svmip" || target_driver(solver).capabilities.miqp ||
         !formulation.starts_with("svmip");
}

std::string cell(const Results& results, const std::string& key) {
  const auto found = results.find(key);
  if (found == results.end()) return "not run";
  const Run& run = found->second;
  if (run.status == "optimal") return fmt::format("**{:.3g} s**", run.seconds);
  return run.status == "feasible" ? fmt::format("{:.1f}%", 100 * (1 - run.bound / run.objective))
                                  : "no rule";
}

template <typename Visit>
void for_each_model(Visit visit) {
  for (const std::size_t d : {2, 5, 10}) {
    for (const std::size_t n : {60, 100, 200, 500}) {
      for (const char* formulation : kFormulations) visit(n, d, formulation);
    }
  }
}

std::string table(const Results& results) {
  std::string text =
      "| Set | Formulation | Best rule | svmip | Cbc | HiGHS | SCIP "
      "|\n|---|---|--:|--:|--:|--:|--:|\n";
  std::map<std::string, std::array<int, 2>> proved;
  for_each_model([&](std::size_t n, std::size_t d, const char* formulation) {
    const std::string model = fmt::format("n{}d{} {}", n, d, formulation);
    const auto ours = results.find(model + " svmip");
    text += fmt::format("| n{}d{} | `{}` | {} |", n, d, formulation,
                        ours == results.end() ? "" : fmt::format("{:.4f}", ours->second.objective));
    for (const char* solver : kSolvers) {
      const std::string key = fmt::format("{} {}", model, solver);
      text += fmt::format(" {} |", takes(solver, formulation) ? cell(results, key) : "n/a");
      if (!results.contains(key)) continue;
      proved[solver][0] += results.at(key).status == "optimal" ? 1 : 0;
      ++proved[solver][1];
    }
    text += '\n';
  });
  text += "| Proved | | |";
  for (const char* solver : kSolvers)
    text += fmt::format(" {} of {} |", proved[solver][0], proved[solver][1]);
  return text + '\n';
}

void write_docs(const std::string& path, const std::string& table_text) {
  constexpr std::string_view kMarker = "<!-- ramp table -->\n";
  std::string text(InputFile(path).rest());
  const std::size_t start = text.find(kMarker);
  const std::size_t end = text.rfind(kMarker);
  if (start == end) throw InputError("{}: the two markers for the table are missing", path);
  write_file(path, text.replace(start + kMarker.size(), end - start - kMarker.size(), table_text));
}

void run_all(const std::string& path, Flags flags) {
  const std::regex only(flags["--only"]);
  const double seconds = parse_number(flags["--seconds"]).value_or(60);
  const Results done = read_results(path);
  for_each_model([&](std::size_t n, std::size_t d, const char* formulation) {
    for (const std::string solver : kSolvers) {
      const std::string key = fmt::format("n{}d{} {} {}", n, d, formulation, solver);
      if (done.contains(key) || !std::regex_search(key, only) || !takes(solver, formulation))
        continue;
      if (solver != "svmip" && !find_program(target_driver(solver).program)) continue;
      const Problem problem = load(flags["--data"], n, d, formulation);
      const Run run =
          solver == "svmip" ? run_svmip(problem, seconds) : run_peer(problem, solver, seconds);
      const std::string line = fmt::format("{} {} {} {} {:.4f}\n", key, run.status, run.objective,
                                           run.bound, run.seconds);
      std::ofstream(path, std::ios::app) << line;
      fmt::print(stderr, "{}", line);
    }
  });
  const std::string text = table(read_results(path));
  fmt::print("{}", text);
  if (flags.contains("--docs")) write_docs(flags["--docs"], text);
}

}  // namespace
}  // namespace svmip

int main(int count, char** words) try {
  if (count % 2 != 0)
    throw svmip::InputError(
        "usage: bench_ramp RESULTS [--only REGEX] [--seconds S] [--data DIR] [--docs FILE]");
  svmip::Flags flags;
  for (int k = 2; k < count; k += 2) flags[words[k]] = words[k + 1];
  svmip::run_all(words[1], flags);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
