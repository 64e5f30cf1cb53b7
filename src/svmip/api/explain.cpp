#include "svmip/api/explain.hpp"

#include "svmip/api/access.hpp"
#include "svmip/api/files.hpp"
#include "svmip/base/option.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/inspect/compare/compare.hpp"
#include "svmip/inspect/explain/explain.hpp"
#include "svmip/model/lowering.hpp"
#include "svmip/modelfile/portable.hpp"
#include "svmip/recognise/recognition.hpp"

namespace svmip {
Explanation explain(const std::string& path, const Settings& settings,
                    const ExplainOutputs& outputs) {
  require_in_range(outputs);
  const Method method = model_method(settings);
  std::vector<PlannedOutput> paths;
  for (const std::optional<std::string>& output : {outputs.conflict, outputs.repaired}) {
    if (output) format_to_write(paths.emplace_back(PlannedOutput{*output, FileKind::Model}).path);
  }
  check_outputs(paths, {path});
  Explanation result;
  const ModelFile file = read_whole_model(path, result.notices);
  const Model model = outputs.relax ? continuous_relaxation(file.model) : file.model;
  if (const auto recognition = Recognition::of(model)) result.recognised = recognition->summary();
  const Solver solver = solver_for(method, model);
  SolveOptions limits = limits_for(settings, default_seconds_for(model));
  limits.feasibility = outputs.feasibility;
  Reasons reasons = find_reasons(model, solver, limits, outputs.protect);
  result.summary = summary_of(reasons.result, solver);
  result.conflict = std::move(reasons.conflict);
  result.repair = std::move(reasons.repair);
  result.ray = std::move(reasons.ray);
  result.conditioning = std::move(reasons.conditioning);
  std::ranges::move(reasons.result.notices, std::back_inserter(result.notices));
  const auto save = [&](const Model& part, const std::string& to) {
    write_model(make_portable(part, format_to_write(to), result.notices), to, file.sources);
  };
  Transaction files;
  if (outputs.conflict && result.conflict) save(result.conflict->model, *outputs.conflict);
  if (outputs.repaired && result.repair) save(result.repair->model, *outputs.repaired);
  files.commit();
  if (!paths.empty() && !result.conflict)
    result.notices.push_back(
        {"nothing-saved", "the model was not found infeasible, so no file was written"});
  return result;
}

ModelDiff diff(const std::string& first, const std::string& second, const DiffOptions& options) {
  if (!(options.tolerance >= 0)) throw InputError("`tolerance` must be 0 or more");
  NoticeList notices;
  const ModelFile before = read_whole_model(first, notices);
  const ModelFile after = read_whole_model(second, notices);
  ModelDiff result = options.structure ? compare_structure(before.model, after.model, options)
                                       : compare(before, after, options);
  result.notices = std::move(notices);
  return result;
}

}  // namespace svmip
