#include "runs.hpp"

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <regex>

#include "svmip/data/training_data.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/exchange/export.hpp"
#include "svmip/solvers/external/process.hpp"
#include "svmip/train/method.hpp"

namespace svmip::bench {
namespace {

double c_for(const Model& model) {
  return model.c.value_or(model.formulation == "gsvm2-rl" ? 10 : 1);
}

/// The last line that a program writes.
std::string last_line_of(const std::vector<std::string>& command, const WorkFolder& folder) {
  const std::string log = folder.file("log");
  run_process(command, {log, "", {}});
  std::ifstream file(log);
  std::string last;
  for (std::string line; std::getline(file, line);) last = line;
  return last;
}

Run run_program(std::vector<std::string> command, const Model& model, double seconds,
                const WorkFolder& folder) {
  command.insert(command.end(), {"-f", model.formulation, "-C", fmt::format("{}", c_for(model)),
                                 "--time-limit", fmt::format("{}", seconds), "--json"});
  if (model.max_features)
    command.insert(command.end(), {"--max-features", std::to_string(*model.max_features)});
  const auto json = nlohmann::json::parse(last_line_of(command, folder));
  return {json.at("status"), json.at("objective"),
          json.at("bound").is_null() ? 0 : json.at("bound").get<double>(), json.at("seconds")};
}

/// The model that "svmip export" writes, with no start. The peer's claims are taken as they are.
Run run_peer(const std::string& path, const Model& model, const std::string& name, double seconds) {
  NoticeList unseen;
  const Options problem{
      .formulation = model.formulation, .c = c_for(model), .max_features = model.max_features};
  const svmip::Model exported =
      prepare_export(prepare_training_data(read_table(path), {.scale = Scaling::None}, unseen),
                     problem, {"", Encoding::BigM}, nullptr, {})
          .model;
  const Stopwatch clock;
  // A driver leaves its solver a second to stop in, and asks it for half the gap.
  const SolveResult result = find_method(name).solver.solve(
      exported, {}, {.deadline = Deadline(seconds + 1), .gap = 2 * kDefaultGap});
  const double bound = result.bound.value_or(0);
  if (!has_point(result.status)) return {"no_solution", 0, bound, clock.seconds()};
  const double objective = exported.objective(result.point);
  return {gap_closed(objective, bound, 1.01 * kDefaultGap) ? "optimal" : "feasible", objective,
          bound, clock.seconds()};
}

}  // namespace

Runner::Runner(RunnerOptions options) : options_(std::move(options)) {
  std::ifstream file(options_.results);
  std::array<std::string, 3> key;
  for (Run run; file >> key[0] >> key[1] >> key[2] >> run.status >> run.objective >> run.bound >>
                run.seconds;) {
    results_[fmt::format("{} {} {}", key[0], key[1], key[2])] = run;
  }
}

std::optional<Run> Runner::run(const Model& model, const std::string& solver) {
  const std::string key = fmt::format(
      "{} {}{}{} {}", model.set, model.formulation, model.c ? fmt::format(",C={}", *model.c) : "",
      model.max_features ? fmt::format(",K={}", *model.max_features) : "", solver);
  if (results_.contains(key)) return results_.at(key);
  if (!std::regex_search(key, std::regex(options_.only))) return std::nullopt;
  std::optional<Run> run = measure(model, solver);
  if (!run) return run;
  const std::string line = fmt::format("{} {} {} {} {:.4f}\n", key, run->status, run->objective,
                                       run->bound, run->seconds);
  std::ofstream(options_.results, std::ios::app) << line;
  fmt::print(stderr, "{}", line);
  return results_[key] = *run;
}

std::optional<Run> Runner::measure(const Model& model, const std::string& solver) const {
  const WorkFolder folder;
  std::smatch size;
  const bool simulated = std::regex_match(model.set, size, std::regex(R"(n(\d+)d(\d+))"));
  std::string path =
      fmt::format("{}/{}/{}.csv", options_.data, simulated ? "brooks" : "benchmark", model.set);
  if (!std::filesystem::exists(path)) {
    if (!simulated) return std::nullopt;
    path = folder.file("data.csv");
    last_line_of(
        {options_.program, "generate", "twonorm", "-n", size[1], "-d", size[2], "-o", path},
        folder);
  }
  if (!solver.starts_with("svmip")) {
    if (!find_program(profile_of(solver).program)) return std::nullopt;
    return run_peer(path, model, solver, options_.seconds);
  }
  const std::string& program = options_.program;
  if (!find_program(program)) return std::nullopt;
  return run_program({program, "train", path, "--threads", "2", "--scale", "none"}, model,
                     options_.seconds * (solver == "svmip-long" ? 10 : 1), folder);
}

}  // namespace svmip::bench
