#include "running.hpp"

namespace svmip::python {
namespace {

nb::object audit_of(const Path& path, const nb::dict& given) {
  const auto options = Keywords(given).take<AuditOptions>();
  const Audit found = without_gil([&] { return audit(path, options); });
  const nb::object findings = list_of(found.findings, [&](const Finding& each) {
    return record({{"code", each.check.code},
                   {"severity", name_of(kSeverityNames, each.check.severity)},
                   {"place", each.place},
                   {"message", each.message},
                   {"value", each.value},
                   {"remedy", text_of(Message(fmt::runtime(each.check.remedy)))},
                   {"count", found.counts.at(each.check.code)}});
  });
  return record({{"size", record_of(found.size)},
                 {"findings", findings},
                 {"errors", found.errors},
                 {"warnings", found.warnings},
                 {"notices", found.notices}});
}

nb::object convert_file(const Path& from, const Path& to, const nb::dict& given) {
  const auto options = Keywords(given).take<ConvertOptions>();
  const Conversion made = without_gil([&] { return convert(from, to, options); });
  return record({{"size", record_of(made.size)}, {"notices", made.notices}});
}

nb::object solution_of(const Path& path, const nb::dict& given) {
  Keywords keywords(given);
  const auto options = keywords.take<SolveFileOptions>();
  ModelSolution found =
      Run(keywords)([&](const Settings& settings) { return solve_file(path, options, settings); });
  const auto name = [](const auto& each) { return value_of(each.name); };
  if (!has_point(found.summary.status)) found.point.clear();
  return record({{"summary", record_of(found.summary)},
                 {"columns", list_of(found.model.columns(), name)},
                 {"rows", list_of(found.model.rows(), name)},
                 {"values", array_of(std::move(found.point))},
                 {"duals", array_of(std::move(found.duals))},
                 {"reduced_costs", array_of(std::move(found.reduced_costs))},
                 {"notices", found.notices}});
}

nb::object record_for(const Conflict& conflict) {
  const nb::object bounds = list_of(conflict.bounds, [](const ColumnBound& each) {
    return record(
        {{"column", each.column}, {"side", name_of(kSideNames, each.side)}, {"value", each.value}});
  });
  return record({{"rows", conflict.rows},
                 {"bounds", bounds},
                 {"sets", conflict.sets},
                 {"semicontinuous", conflict.semis},
                 {"integers", conflict.integers},
                 {"lines", conflict.lines},
                 {"irreducible", conflict.irreducible},
                 {"proof", name_of(kProofNames, conflict.proof)}});
}

nb::object record_for(const Repair& repair) {
  const nb::object changes = list_of(repair.shifts, [](const Shift& each) {
    return record({{"item", name_of(kItemNames, each.item)},
                   {"name", each.name},
                   {"side", name_of(kSideNames, each.side)},
                   {"before", each.from},
                   {"after", each.to}});
  });
  return record({{"changes", changes}, {"total", repair.total}, {"least", repair.least}});
}

nb::object record_for(const Ray& ray) {
  const nb::object steps = list_of(ray.steps, [](const RayStep& each) {
    return record({{"column", each.column},
                   {"step", each.step},
                   {"missing_bound", name_of(kSideNames, each.missing)},
                   {"stops_all", each.stops_all}});
  });
  return record({{"steps", steps}, {"slope", ray.slope}});
}

nb::object record_for(const Conditioning& conditioning) {
  return record({{"number", conditioning.number},
                 {"rows", conditioning.rows},
                 {"columns", conditioning.columns}});
}

template <typename Part>
nb::object record_if(const std::optional<Part>& part) {
  return part ? record_for(*part) : nb::none();
}

nb::object explanation_of(const Path& path, const nb::dict& given) {
  Keywords keywords(given);
  const auto outputs = keywords.take<ExplainOutputs>();
  const Explanation found =
      Run(keywords)([&](const Settings& settings) { return explain(path, settings, outputs); });
  return record({{"summary", record_of(found.summary)},
                 {"conflict", record_if(found.conflict)},
                 {"repair", record_if(found.repair)},
                 {"ray", record_if(found.ray)},
                 {"condition", record_if(found.conditioning)},
                 {"notices", found.notices}});
}

nb::object differences_of(const Path& first, const Path& second, const nb::dict& given) {
  const DiffOptions options = Keywords(given).take(DiffOptions{.most = SIZE_MAX});
  const ModelDiff found = without_gil([&] { return diff(first, second, options); });
  const nb::object differences = list_of(found.differences, [](const Difference& each) {
    return record({{"change", name_of(kEditNames, each.change)},
                   {"item", name_of(kItemNames, each.item)},
                   {"name", each.name},
                   {"part", each.part},
                   {"before", each.before},
                   {"after", each.after}});
  });
  return record({{"differences", differences}, {"notices", found.notices}});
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
