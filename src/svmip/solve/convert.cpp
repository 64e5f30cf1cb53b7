#include "svmip/solve/convert.hpp"

#include "svmip/files/model_files.hpp"
#include "svmip/model/lowering.hpp"
#include "svmip/modelfile/portable.hpp"

namespace svmip {

Model convert(Model model, const std::string& path, const ConvertOptions& options,
              Notices& notices) {
  const ModelFormat format = format_to_write(path);
  const std::optional<Driver>& target = options.target;
  if (options.lower_indicators)
    model = lower_indicators(model, derive_big_m(model, options.big_m, notices));
  std::vector<std::string> comments;
  if (format == ModelFormat::Mps && model.header().sense == Sense::Maximise) {
    if (!target) {
      notices.emplace_back(
          "Cbc and Clp ignore OBJSENSE MAX and GLPK rejects it; for those, add --target");
    } else if (!target->reads_maximise) {
      model.minimise();
      comments.emplace_back("The original maximises: negate this model's objective value.");
      notices.push_back(fmt::format("{} cannot maximise an MPS model, so the objective is negated",
                                    target->program));
    }
  }
  model = make_portable(model, format, notices);
  if (target) target->require_readable(model, path);
  write_model(model, path, comments);
  return model;
}

}  // namespace svmip
