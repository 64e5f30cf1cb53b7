#include "console.hpp"

namespace svmip::cli {
namespace {

std::string remedy_for(const Check& check) {
  return Message(fmt::runtime(check.remedy)).text(flag_for);
}

void print_audit(const std::string& path, const Audit& audit) {
  const ModelSize& size = audit.size;
  fmt::print("{}: {}, {}; {}, {} ({} integer), {}, {}\n", path, size.kind,
             audit.sense == Sense::Minimise ? "minimise" : "maximise", count_of(size.rows, "row"),
             count_of(size.columns, "column"), size.integers, count_of(size.nonzeros, "nonzero"),
             constructs_of(size));
  for (const auto& [name, range] : audit.ranges)
    fmt::print("  {:<10} {:.3g} to {:.3g}\n", name, range.lower, range.upper);
  const std::vector<Finding>& findings = audit.findings;
  for (std::size_t k = 0, shown = 0; k < findings.size(); ++k) {
    const Check& check = findings[k].check;
    if (check.severity == Severity::Info) {
      const bool first = k == 0 || findings[k - 1].check.severity != Severity::Info;
      fmt::print("{}info [{}] {}: {} ({} in all)\n", first ? "\n" : "", check.code,
                 printable(findings[k].place), printable(findings[k].message),
                 audit.counts.at(check.code));
      continue;
    }
    if (shown++ == 0) fmt::print("\n");
    fmt::print("{} [{}] {}: {}\n", name_of(kSeverityNames, check.severity), check.code,
               printable(findings[k].place), printable(findings[k].message));
    const bool last = k + 1 == findings.size() || findings[k + 1].check.code != check.code;
    const std::size_t count = audit.counts.at(check.code);
    if (last && count > shown) fmt::print("  and {} more of this kind\n", count - shown);
    if (last || findings[k + 1].check.remedy != check.remedy)
      fmt::print("  remedy: {}\n", remedy_for(check));
    if (last) shown = 0;
  }
  fmt::print("\n{}, {}\n", count_of(audit.errors, "error"), count_of(audit.warnings, "warning"));
}

}  // namespace

ExitCode run_audit(const Arguments& arguments) {
  const Audit result = audit(arguments.model, arguments.audit);
  print_notices(result.notices);
  if (arguments.json) {
    print_json(json_of(result));
  } else {
    print_audit(arguments.model, result);
  }
  return result.errors > 0 ? ExitCode::CheckFailed : ExitCode::Done;
}

}  // namespace svmip::cli
