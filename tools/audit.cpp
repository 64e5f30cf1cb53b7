#include <fmt/ranges.h>

#include "console.hpp"

namespace svmip::cli {
namespace {

/// A family's findings are all shown if there are this few.
constexpr std::size_t kFewFindings = 3;
/// Of those of one code that are each alone in a family.
constexpr std::size_t kMostLoners = 10;

std::string line_of(const Finding& finding) {
  return printable(fmt::format("{}: {}", finding.place, finding.message));
}

/// Findings with one code and severity.
void print_kind(std::span<const Finding> findings) {
  const Check& check = findings.front().check;
  const bool note = check.severity == Severity::Info;
  std::size_t loners = 0;
  for (std::size_t k = 0; k < findings.size(); ++k) {
    const Finding& each = findings[k];
    if (each.leads == 0 || (each.leads == 1 && ++loners > kMostLoners)) continue;
    fmt::print("{} [{}]{}{}\n", name_of(kSeverityNames, check.severity), check.code,
               each.family ? printable(" in " + *each.family) : "",
               each.leads > 1 ? fmt::format(", {} times", each.leads) : "");
    for (const Finding& shown :
         findings.subspan(k, note || each.leads > kFewFindings ? 1 : each.leads))
      fmt::print("  {}\n", line_of(shown));
  }
  if (loners > kMostLoners) {
    std::vector<std::string> names;
    for (const Finding& each : findings) {
      if (each.leads == 1) names.push_back(each.family.value_or(each.place));
    }
    fmt::print(
        "  and once each in {}\n",
        printable(fmt::format("{}", fmt::join(std::span(names).subspan(kMostLoners), ", "))));
  }
  if (!note) fmt::print("  remedy: {}\n", check.remedy_text(flag_for));
}

void print_audit(const std::string& path, const Audit& audit) {
  const ModelSize& size = audit.size;
  fmt::print("{}: {}, {}; {}, {} ({} integer), {}, {}\n\n", path, size.kind,
             audit.sense == Sense::Minimise ? "minimise" : "maximise", count_of(size.rows, "row"),
             count_of(size.columns, "column"), size.integers, count_of(size.nonzeros, "nonzero"),
             constructs_of(size));
  if (audit.recognised) fmt::print("It trains {}.\n\n", audit.recognised->describe());
  print_table(audit.family_table());
  fmt::print("\nsizes of the numbers\n");
  for (const auto& [name, range] : audit.ranges)
    fmt::print("  {:<10} {:.3g} to {:.3g}\n", name, range.lower, range.upper);
  for (auto first = audit.findings.begin(); first != audit.findings.end();) {
    const auto end = std::find_if(first, audit.findings.end(), [&](const Finding& each) {
      return each.check.code != first->check.code || each.check.severity != first->check.severity;
    });
    fmt::print("\n");
    print_kind({first, end});
    first = end;
  }
  fmt::print("\n{}, {}{}\n", count_of(audit.errors, "error"), count_of(audit.warnings, "warning"),
             audit.ignored > 0 ? fmt::format(", and {} accepted", audit.ignored) : "");
}

}  // namespace

ExitCode run_audit(const Arguments& arguments) {
  const Audit result = audit(arguments.model, arguments.audit, flag_for);
  print_notices(result.notices);
  if (arguments.json) {
    print_json(json_of(result));
  } else {
    print_audit(arguments.model, result);
  }
  return result.passed ? ExitCode::Done : ExitCode::CheckFailed;
}

}  // namespace svmip::cli
