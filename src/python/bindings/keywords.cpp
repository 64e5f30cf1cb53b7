#include "keywords.hpp"

namespace svmip::python {
namespace {

constexpr std::string_view kNumber = "a number";
constexpr std::string_view kCount = "a whole number, 0 or more";
constexpr std::string_view kText = "a string";
constexpr std::string_view kNames = "a list of column names";

}  // namespace

Columns Keywords::columns() {
  Columns columns;
  choose("scale", columns.scale, kScalingNames);
  choose("missing", columns.missing, kMissingNames);
  take("categorical", columns.categorical, kNames);
  take("numeric", columns.numeric, kNames);
  take("drop", columns.drop, kNames);
  take("class_weight", columns.class_weight, "'balanced' or a dict from labels to weights");
  return columns;
}

Options Keywords::options() {
  Options options;
  take("formulation", options.formulation, kText);
  take("C", options.c, kNumber);
  choose("kernel", options.kernel, kKernelNames);
  take("gamma", options.gamma, kNumber);
  take("degree", options.degree, kCount);
  take("coef0", options.coef0, kNumber);
  choose("margin", options.margin, kMarginNames);
  take("cap", options.cap, kNumber);
  take("big_m", options.big_m, kNumber);
  take("max_features", options.max_features, kCount);
  take("max_columns", options.max_columns, kCount);
  take("max_outliers", options.max_outliers, kCount);
  options.probability = flag("probability");
  std::map<std::string, std::string> signs;
  take("sign", signs, "a dict from feature names to '+' or '-'");
  for (const auto& [feature, sign] : signs)
    options.signs[feature] = chosen("sign", sign, kSignNames);
  validate(options);
  return options;
}

Settings Keywords::settings() {
  Settings settings{.threads = usable_cores()};
  take("solver", settings.solver, kText);
  take("time_limit", settings.time_limit, kNumber);
  take("gap", settings.gap, kNumber);
  take("threads", settings.threads, "a whole number from 1, or None for every core");
  take("seed", settings.seed, kCount);
  take("memory", settings.memory, kNumber);
  Path path;
  take("solver_config", path, "a path");
  if (!path.empty()) settings.solver_config = std::exchange(path, {});
  take("work_dir", path, "a path");
  settings.work_dir = path;
  settings.keep_files = flag("keep_files");
  validate(settings);
  return settings;
}

void Keywords::finish() const {
  if (nb::len(left_) == 0) return;
  throw nb::type_error(
      fmt::format("unexpected keyword argument {}", nb::repr(left_.keys()[0]).c_str()).c_str());
}

}  // namespace svmip::python
