#include "running.hpp"

namespace svmip::python {
namespace {

nb::object audit_of(const Path& path, const nb::dict& given) {
  const auto options = Keywords(given).take<AuditOptions>();
  return record_of(without_gil([&] { return audit(path, options); }));
}

nb::object convert_file(const Path& from, const Path& to, const nb::dict& given) {
  const auto options = Keywords(given).take<ConvertOptions>();
  return record_of(without_gil([&] { return convert(from, to, options); }));
}

nb::object solution_of(const Path& path, const nb::dict& given) {
  Keywords keywords(given);
  const auto options = keywords.take<SolveFileOptions>();
  ModelSolution found =
      Run(keywords)([&](const Settings& settings) { return solve_file(path, options, settings); });
  const auto name = [](const auto& each) { return value_of(each.name); };
  if (!has_point(found.summary.status)) found.point.clear();
  return record_of(found, {{"columns", list_of(found.model.columns(), name)},
                           {"rows", list_of(found.model.rows(), name)},
                           {"rule", nb::cast(found.rule, nb::rv_policy::copy)},
                           {"values", array_of(std::move(found.point))},
                           {"duals", array_of(std::move(found.duals))},
                           {"reduced_costs", array_of(std::move(found.reduced_costs))}});
}

nb::object explanation_of(const Path& path, const nb::dict& given) {
  Keywords keywords(given);
  const auto outputs = keywords.take<ExplainOutputs>();
  return record_of(
      Run(keywords)([&](const Settings& settings) { return explain(path, settings, outputs); }));
}

nb::object differences_of(const Path& first, const Path& second, const nb::dict& given) {
  const DiffOptions options = Keywords(given).take(DiffOptions{.most = SIZE_MAX});
  return record_of(without_gil([&] { return diff(first, second, options); }));
}

}  // namespace

void bind_files(nb::module_& module) {
  module.def("audit", audit_of);
  module.def("convert", convert_file);
  module.def("solve", solution_of);
  module.def("explain", explanation_of);
  module.def("diff", differences_of);
}

}  // namespace svmip::python
