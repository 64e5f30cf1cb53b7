#include "svmip/api/models.hpp"

#include "svmip/api/access.hpp"
#include "svmip/exchange/decode.hpp"
#include "svmip/exchange/export.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/files/solution_files.hpp"

namespace svmip {

namespace {

Result decoded(Model model, Manifest manifest, const Solution& solution, double gap,
               EvaluationSet evaluated) {
  evaluated.examples = std::make_shared<Examples>(Examples::of(manifest.data));
  return result_of(decode(std::move(model), std::move(manifest), solution, {.gap = gap}),
                   std::move(evaluated));
}

}  // namespace

PreparedExport prepare_export(const Data& given, const Options& options,
                              const ExportOptions& output, const Settings& settings) {
  const Data data = in_units_for(options, given);
  const TrainingData& examples = ApiAccess::content(data).data;
  NoticeList notices;
  const Options problem = problem_for(options, examples.preprocessing, notices);
  PreparedExport prepared =
      prepare_export(examples, problem, output, limits_for(settings, default_time_limit(problem)));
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
  if (point.size() != model().columns().size() || !std::isfinite(norm_1(point))) {
    throw CheckError(
        "the point has {}, and the model needs {} finite ones; give one for each column",
        count_of(point.size(), "value"), model().columns().size());
  }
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
  if (options.target) target_driver(*options.target);
}

Export export_model(const Data& data, const Options& options, const ExportOptions& output,
                    const Settings& settings) {
  validate(output);
  return write_export(prepare_export(data, options, output, settings), output);
}

Result decode(const std::string& model_path, const std::string& solution_path,
              const DecodeOptions& options) {
  ModelFile file = read_model(model_path);
  require_complete(file);
  Manifest manifest =
      read_manifest(options.manifest ? *options.manifest : require_manifest(model_path));
  Solution solution = read_solution(solution_path);
  if (options.log) {
    InputFile log(*options.log);
    add_log(solution, read_log(log, Sense::Minimise));
  }
  return decoded(std::move(file.model), std::move(manifest), solution, options.gap,
                 {{}, model_path});
}

}  // namespace svmip
