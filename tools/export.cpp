#include "svmip/exchange/export.hpp"

#include <nlohmann/json.hpp>

#include "console.hpp"
#include "inputs.hpp"
#include "solving.hpp"
#include "svmip/files/model_files.hpp"

namespace svmip::cli {
namespace {

void print_export(const std::string& path, const Export& result) {
  fmt::print("model      {}: {}, {}, {} ({} binary), {}\n", path, result.kind,
             count_of(result.model.rows, "row"), count_of(result.model.columns, "column"),
             result.integers, count_of(result.model.nonzeros, "nonzero"));
  fmt::print("manifest   {}\n", result.manifest_path);
  if (result.indicators > 0)
    fmt::print("encoding   {}\n", count_of(result.indicators, "indicator"));
  if (result.big_m)
    fmt::print("encoding   big-M, from {:g} to {:g}\n", result.big_m->lower, result.big_m->upper);
  if (const auto& gain = result.tightening) {
    fmt::print(
        "tightened  mean M from {:.4g} to {:.4g}; {} of {} binaries fixed; narrower bounds on {}\n",
        gain->mean_big_m_before, gain->mean_big_m_after, gain->fixed_binaries, result.integers,
        count_of(gain->bounded_columns, "column"));
  }
  if (result.known_objective) fmt::print("known rule objective {:.10g}\n", *result.known_objective);
  if (result.start_path) fmt::print("start      {}\n", *result.start_path);
  if (result.command.empty()) return;
  fmt::print("\nnext:\n  {}\n  {}\n", shell_command(result.command),
             shell_command({"svmip", "decode", path, result.solution_path}));
}

Json export_json(const std::string& path, const Export& result) {
  Json json{{"model", path},
            {"manifest", result.manifest_path},
            {"kind", result.kind},
            {"rows", result.model.rows},
            {"columns", result.model.columns},
            {"nonzeros", result.model.nonzeros},
            {"integers", result.integers},
            {"indicators", result.indicators},
            {"largest_big_m", result.big_m ? Json(result.big_m->upper) : Json()},
            {"known_objective", or_null(result.known_objective)},
            {"start", result.start_path ? Json(*result.start_path) : Json()}};
  if (const auto& gain = result.tightening) {
    json["tightening"] = {{"mean_big_m_before", gain->mean_big_m_before},
                          {"mean_big_m_after", gain->mean_big_m_after},
                          {"fixed_binaries", gain->fixed_binaries},
                          {"bounded_columns", gain->bounded_columns}};
  }
  if (!result.command.empty())
    json.update({{"command", result.command}, {"solution", result.solution_path}});
  json["warnings"] = result.notices;
  return json;
}

}  // namespace

ExitCode run_export(const Arguments& arguments) {
  const Stopwatch clock;
  validate(arguments.problem);
  ExportOptions settings{arguments.output.value(), arguments.encoding, {}, arguments.tighten};
  format_to_write(settings.path);
  if (arguments.target) settings.target = target_driver(*arguments.target);
  const TrainingData data =
      load_training_data(arguments, read_table(arguments.data, arguments.read));
  const ProblemOptions problem = chosen_problem(arguments, data);
  const PreparedExport prepared = prepare_export(
      data, problem, settings, Solving(arguments, default_time_limit(problem), clock).options());
  const Export result = write_export(prepared, settings);
  print_notices(result.notices);
  if (arguments.json) {
    print_json(export_json(settings.path, result));
  } else {
    print_export(settings.path, result);
  }
  return ExitCode::Done;
}

}  // namespace svmip::cli
