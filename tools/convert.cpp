#include "svmip/solve/convert.hpp"

#include <nlohmann/json.hpp>

#include "console.hpp"
#include "svmip/audit/audit.hpp"
#include "svmip/files/model_files.hpp"

namespace svmip::cli {

ExitCode run_convert(const Arguments& arguments) {
  ConvertOptions options{.big_m = arguments.problem.big_m};
  if (arguments.target) options.target = target_driver(*arguments.target);
  const bool needs_lowering =
      options.big_m || (options.target && !options.target->capabilities.indicators);
  options.lower_indicators =
      arguments.encoding ? arguments.encoding == Encoding::BigM : needs_lowering;
  ModelFile file = read_model(arguments.model);
  require_complete(file);
  print_notices(text_notices(file));
  Notices notices;
  const std::string& path = arguments.output.value();
  const Model model = convert(std::move(file.model), path, options, notices);
  print_notices(notices);
  if (arguments.json) {
    print_json({{"model", path},
                {"rows", model.rows().size()},
                {"columns", model.columns().size()},
                {"nonzeros", model.nonzeros()},
                {"integers", model.integers()},
                {"indicators", model.indicators().size()},
                {"warnings", notices}});
  } else {
    fmt::print("wrote {}: {}, {}, {}, {}\n", path, model.kind(),
               count_of(model.rows().size(), "row"), count_of(model.columns().size(), "column"),
               count_of(model.indicators().size(), "indicator"));
  }
  return ExitCode::Done;
}

}  // namespace svmip::cli
