#include "show_training.hpp"
#include "solving.hpp"

namespace svmip::cli {
namespace {

void print_export(const std::string& path, const Export& result) {
  fmt::print("model      {}: {}, {}, {} ({} binary), {}\n", path, result.size.kind,
             count_of(result.size.rows, "row"), count_of(result.size.columns, "column"),
             result.size.integers, count_of(result.size.nonzeros, "nonzero"));
  fmt::print("manifest   {}\n", result.manifest_path);
  if (result.size.indicators > 0)
    fmt::print("encoding   {}\n", count_of(result.size.indicators, "indicator"));
  if (result.size.sets > 0) fmt::print("encoding   {}\n", count_of(result.size.sets, "SOS1 set"));
  if (result.big_m)
    fmt::print("encoding   big-M, from {:g} to {:g}\n", result.big_m->lower, result.big_m->upper);
  if (const auto& gain = result.tightening) {
    fmt::print(
        "tightened  mean M from {:.4g} to {:.4g}; {} of {} binaries fixed; narrower bounds on {}\n",
        gain->mean_big_m_before, gain->mean_big_m_after, gain->fixed_binaries, result.size.integers,
        count_of(gain->bounded_columns, "column"));
  }
  if (result.known_objective) fmt::print("known rule objective {:.10g}\n", *result.known_objective);
  if (result.start_path) fmt::print("start      {}\n", *result.start_path);
  if (result.command.empty()) return;
  fmt::print("\nnext:\n  {}\n  {}\n", shell_command(result.command),
             shell_command({"svmip", "decode", path, result.solution_path}));
}

}  // namespace

ExitCode run_export(const Arguments& arguments) {
  if (names_folder(arguments.output.value())) return export_to_folder(arguments);
  const StudyOptions& lists = arguments.study;
  if (std::max({arguments.data_sets.size(), lists.formulations.size(), lists.grid.size(),
                lists.encodings.size(), lists.targets.size(), lists.big_ms.size(),
                lists.tightenings.size(), lists.seeds.size()}) > 1 ||
      !lists.starts.empty() || !lists.param_sets.empty())
    throw InputError("lists are for a study of several models; give -o a folder, such as study/");
  Settings settings = arguments.settings;
  Options options = arguments.options;
  ExportOptions output = arguments.exported;
  output.path = arguments.output.value();
  const auto take = [](const auto& list, auto& value) {
    if (!list.empty()) value = list.front();
  };
  take(lists.formulations, options.formulation);
  take(lists.grid, options.c);
  take(lists.big_ms, options.big_m);
  take(lists.encodings, output.encoding);
  take(lists.targets, output.target);
  take(lists.tightenings, output.tighten);
  take(lists.seeds, settings.seed);
  validate(options);
  validate(output);
  const Data data = read_data(arguments, arguments.data_sets.front());
  Transaction files;
  const Export result = export_model(data, options, output, Solving(settings).settings());
  commit(files);
  print_notices(result.notices);
  if (arguments.json) {
    print_json(json_of(result, {{"model", output.path}}));
  } else {
    print_export(output.path, result);
  }
  return ExitCode::Done;
}

}  // namespace svmip::cli
