#include "svmip/api/models.hpp"

#include "svmip/api/access.hpp"
#include "svmip/exchange/decode.hpp"
#include "svmip/exchange/export.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/files/solution_files.hpp"

namespace svmip {

GeneratedModel::GeneratedModel(const Data& data, const Options& options, Encoding encoding,
                               const Settings& settings)
    : gap_(settings.gap) {
  const TrainingData& examples = ApiAccess::examples(data);
  const ProblemOptions problem = problem_for(options, examples.preprocessing);
  prepared_ = std::make_shared<PreparedExport>(
      prepare_export(examples, problem, {"", encoding}, limits_for(settings, problem)));
}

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
  Result result = result_of(svmip::decode(model(), prepared_->manifest, solution, {.gap = gap_}));
  const Notices& on_model = prepared_->summary.notices;
  result.warnings.insert(result.warnings.begin(), on_model.begin(), on_model.end());
  return result;
}

void GeneratedModel::write(const std::string& path) const { write_export(*prepared_, {path}); }

Result decode(const std::string& model_path, const std::string& solution_path) {
  ModelFile file = read_model(model_path);
  require_complete(file);
  return result_of(decode(std::move(file.model), read_manifest(require_manifest(model_path)),
                          read_solution(solution_path), {}));
}

}  // namespace svmip
