#include <fmt/ranges.h>

#include <cmath>

#include "console.hpp"
#include "solving.hpp"

namespace svmip::cli {
namespace {

constexpr std::size_t kMostLines = 50;

void print_lines(const std::vector<std::string>& lines) {
  for (std::size_t k = 0; k < std::min(lines.size(), kMostLines); ++k)
    fmt::print("  {}\n", printable(lines[k]));
  if (lines.size() > kMostLines)
    fmt::print("  and {} more; --json lists them\n", lines.size() - kMostLines);
}

void print_names(std::string_view label, const std::vector<std::string>& names) {
  if (names.empty()) return;
  const std::span shown(names.data(), std::min(names.size(), kMostLines));
  fmt::print("  {}: {}{}\n", label, printable(fmt::format("{}", fmt::join(shown, ", "))),
             shown.size() < names.size() ? ", ..." : "");
}

void print_conflict(const Conflict& conflict) {
  fmt::print("\nconflict: these cannot all hold{}\n",
             conflict.proof == Proof::Checked ? "" : ", on the solver's word");
  print_lines(conflict.lines);
  print_names("integer", conflict.integers);
  fmt::print("{}\n",
             conflict.irreducible
                 ? "It is irreducible: without any one of them, the rest can hold."
                 : "It was not shown to be irreducible; a longer --time-limit may shrink it.");
}

void print_repair(const Repair& repair) {
  fmt::print(
      "\nrepair: {} {:.10g} in all\n",
      repair.least ? "the least change is" : "the least change found, though not proved least, is",
      repair.total);
  std::vector<std::string> lines;
  lines.reserve(repair.shifts.size());
  for (const auto& [item, name, side, from, to] : repair.shifts) {
    const bool row = item == Item::Row;
    const std::string what = side == Side::Both ? (row ? "right-hand side" : "value")
                                                : fmt::format("{} {}", name_of(kSideNames, side),
                                                              row ? "side" : "bound");
    lines.push_back(fmt::format("{} {}: move its {} from {:.10g} to {:.10g}",
                                name_of(kItemNames, item), name, what, from, to));
  }
  print_lines(lines);
}

void print_ray(const Ray& ray) {
  fmt::print("\nray: the objective changes by {:+.10g} for each such step, without end\n",
             ray.slope);
  std::vector<std::string> lines;
  lines.reserve(ray.steps.size());
  for (const RayStep& each : ray.steps) {
    lines.push_back(fmt::format("{} {:+.10g}: {} bound on it would stop {}", each.column, each.step,
                                each.missing == Side::Upper ? "an upper" : "a lower",
                                !each.stops_all   ? "this ray"
                                : *each.stops_all ? "every ray"
                                                  : "this ray, but not all"));
  }
  print_lines(lines);
}

void print_conditioning(const Conditioning& conditioning) {
  const bool bad = !conditioning.rows.empty();
  fmt::print("\ncondition of the optimal basis: {:.2g}, which {}\n", conditioning.number,
             bad ? fmt::format("can cost {:.0f} of 16 digits, because of",
                               std::min(16.0, std::log10(conditioning.number)))
                 : "is fine");
  print_names("rows", conditioning.rows);
  print_names("columns", conditioning.columns);
}

}  // namespace

ExitCode run_explain(const Arguments& arguments) {
  Transaction files;
  const Explanation found =
      explain(arguments.model, Solving(arguments.settings).settings(),
              {arguments.output, arguments.explain.repaired, arguments.explain.feasibility});
  commit(files);
  print_notices(found.notices);
  if (arguments.json) {
    print_json(json_of(found, seconds_json(arguments.settings)));
  } else {
    print_summary(found.summary, arguments.settings);
    if (found.conflict) print_conflict(*found.conflict);
    if (found.repair) print_repair(*found.repair);
    if (found.ray) print_ray(*found.ray);
    if (found.conditioning) print_conditioning(*found.conditioning);
  }
  return exit_code_of(found.summary.status);
}

}  // namespace svmip::cli
