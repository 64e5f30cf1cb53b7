#include "svmip/audit/audit.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "console.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/files/solution_files.hpp"

namespace svmip::cli {
namespace {

std::vector<std::pair<std::string, Interval>> named_ranges(const Model& model) {
  const Ranges ranges = measure_ranges(model);
  std::vector<std::pair<std::string, Interval>> named;
  for (const auto& [name, range] : {std::pair("matrix", ranges.matrix),
                                    {"objective", ranges.objective},
                                    {"quadratic", ranges.quadratic},
                                    {"bounds", ranges.bounds},
                                    {"rhs", ranges.sides}}) {
    if (range) named.emplace_back(name, *range);
  }
  return named;
}

std::vector<Finding> by_severity(const Findings& findings) {
  std::vector<Finding> sorted = findings.shown();
  std::ranges::stable_sort(sorted, {}, [](const Finding& each) {
    return std::pair(each.check.severity, each.check.code);
  });
  return sorted;
}

void print_audit(const ModelFile& file, const Findings& findings) {
  const Model& model = file.model;
  fmt::print("{}: {}, {}; {}, {} ({} integer), {}, {}\n", file.path, model.kind(),
             model.header().sense == Sense::Minimise ? "minimise" : "maximise",
             count_of(model.rows().size(), "row"), count_of(model.columns().size(), "column"),
             model.integers(), count_of(model.nonzeros(), "nonzero"),
             count_of(model.indicators().size(), "indicator"));
  for (const auto& [name, range] : named_ranges(model))
    fmt::print("  {:<10} {:.3g} to {:.3g}\n", name, range.lower, range.upper);
  const std::vector<Finding> sorted = by_severity(findings);
  for (std::size_t k = 0; k < sorted.size(); ++k) {
    const Check& check = sorted[k].check;
    if (k == 0 || sorted[k - 1].check.code != check.code) fmt::print("\n");
    fmt::print("{} [{}] {}: {}\n", name_of(kSeverityNames, check.severity), check.code,
               sorted[k].place, sorted[k].message);
    const bool last = k + 1 == sorted.size() || sorted[k + 1].check.code != check.code;
    const std::size_t count = findings.counts().at(check.code);
    if (last && count > Findings::kMostOfAKind)
      fmt::print("  and {} more of this kind\n", count - Findings::kMostOfAKind);
    if (last || sorted[k + 1].check.remedy != check.remedy)
      fmt::print("  remedy: {}\n", check.remedy);
  }
  fmt::print("\n{}, {}\n", count_of(findings.count(Severity::Error), "error"),
             count_of(findings.count(Severity::Warning), "warning"));
}

Json audit_json(const Model& model, const Findings& findings) {
  Json json{{"class", model.kind()},
            {"rows", model.rows().size()},
            {"columns", model.columns().size()},
            {"nonzeros", model.nonzeros()},
            {"integers", model.integers()},
            {"indicators", model.indicators().size()},
            {"ranges", Json::object()},
            {"findings", Json::array()},
            {"counts", Json::object()}};
  for (const auto& [name, range] : named_ranges(model))
    json["ranges"][name] = {range.lower, range.upper};
  for (const Finding& each : by_severity(findings)) {
    json["findings"].push_back({{"code", each.check.code},
                                {"severity", name_of(kSeverityNames, each.check.severity)},
                                {"message", each.place + ": " + each.message},
                                {"place", each.place},
                                {"value", or_null(each.value)},
                                {"remedy", each.check.remedy}});
  }
  for (const auto& [code, count] : findings.counts()) json["counts"][std::string(code)] = count;
  return json;
}

}  // namespace

ExitCode run_audit(const Arguments& arguments) {
  if (arguments.target) target_driver(*arguments.target);
  const ModelFile file = read_model(arguments.model);
  AuditOptions options{arguments.target};
  try {
    if (const auto path = arguments.manifest ? arguments.manifest : find_manifest(arguments.model))
      options.manifest = read_manifest(*path);
  } catch (const InputError& error) {
    if (arguments.manifest) throw;
    print_notices({fmt::format("auditing without the manifest, since {}", error.what())});
  }
  if (arguments.solution) options.solution = read_solution(*arguments.solution);
  const Findings findings = audit(file, options);
  if (arguments.json) {
    print_json(audit_json(file.model, findings));
  } else {
    print_audit(file, findings);
  }
  return findings.count(Severity::Error) > 0 ? ExitCode::CheckFailed : ExitCode::Done;
}

}  // namespace svmip::cli
