#include "svmip/api/models.hpp"

#include "svmip/api/access.hpp"
#include "svmip/exchange/decode.hpp"
#include "svmip/exchange/export.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/files/solution_files.hpp"

namespace svmip {

Result decoded(Model model, Manifest manifest, const Solution& solution, double gap,
               EvaluationSet evaluated) {
  evaluated.examples = std::make_shared<Examples>(Examples::of(manifest.data));
  return result_of(decode(std::move(model), std::move(manifest), solution, {.gap = gap}),
                   std::move(evaluated));
}

void require_point_for(const Model& model, std::span<const double> point) {
  if (point.size() == model.columns().size() && std::isfinite(norm_1(point))) return;
  throw CheckError("the point has {}, and the model needs {} finite ones; give one for each column",
                   count_of(point.size(), "value"), model.columns().size());
}

PreparedExport prepare_export(const Data& given, const Options& options,
                              const ExportOptions& output, Settings settings,
                              const Profile* target) {
  settings.threads = output.threads.value_or(settings.threads);
  const Data data = in_units_for(options, given);
  const TrainingData& examples = ApiAccess::content(data).data;
  NoticeList notices;
  const Options problem = problem_for(options, examples.preprocessing, notices);
  PreparedExport prepared = prepare_export(examples, problem, output, target,
                                           limits_for(settings, default_time_limit(problem)));
  std::ranges::move(notices, std::back_inserter(prepared.summary.notices));
  return prepared;
}

GeneratedModel::GeneratedModel(const Data& data, const Options& options, Encoding encoding,
                               const Settings& settings)
    : prepared_(std::make_shared<PreparedExport>(
          prepare_export(data, options, {"", encoding}, settings))),
      gap_(settings.gap) {}

const Model& GeneratedModel::model() const { return prepared_->model; }

Result GeneratedModel::decode(std::span<const double> point, std::optional<double> bound) const {
  require_point_for(model(), point);
  Solution solution;
  solution.path = "the point";
  solution.solver = "external";
  solution.claim = Claim::Feasible;
  if (bound && std::isfinite(*bound)) solution.bound = bound;
  for (std::size_t j = 0; j < point.size(); ++j)
    solution.values.push_back({model().columns()[j].name, j, point[j]});
  return decoded(model(), prepared_->manifest, solution, gap_,
                 {{}, "the data", prepared_->summary.notices});
}

void GeneratedModel::write(const std::string& path) const { write_export(*prepared_, {path}); }

void validate(const ExportOptions& options) {
  format_to_write(options.path);
  if (options.target) profile_of(*options.target);
}

Export export_model(const Data& data, const Options& options, const ExportOptions& output,
                    const Settings& settings) {
  validate(output);
  const std::optional<Installed> target = target_for(output.target, settings);
  const Limits limits = command_limits(output, settings);
  return write_export(
      prepare_export(data, options, output, settings, target ? &target->profile : nullptr), output,
      target, limits);
}

Result decode(const std::string& model_path, const std::string& solution_path,
              const DecodeOptions& options) {
  ModelFile file = read_model(model_path);
  require_complete(file);
  Manifest manifest =
      read_manifest(options.manifest ? *options.manifest : require_manifest(model_path));
  Solution solution = read_solution(solution_path);
  if (options.log) add_log(solution, read_log(*options.log, solution.solver));
  return decoded(std::move(file.model), std::move(manifest), solution, options.gap,
                 {{}, model_path});
}

}  // namespace svmip
