#include <fmt/ranges.h>

#include <cmath>

#include "console.hpp"
#include "solving.hpp"

namespace svmip::cli {
namespace {

constexpr std::size_t kMostLines = 50;

/// A longer list is told by family, with a few examples of each.
constexpr std::size_t kShortList = 15;
constexpr std::size_t kExamples = 4;
constexpr std::size_t kWidestLine = 300;

struct Group {
  std::string family;
  std::vector<std::string> lines;
};

void add_to(std::vector<Group>& groups, const std::string& family, std::string line) {
  auto found = std::find_if(groups.rbegin(), groups.rend(),
                            [&](const Group& each) { return each.family == family; });
  (found == groups.rend() ? groups.emplace_back(Group{family, {}}) : *found)
      .lines.push_back(std::move(line));
}

/// Its sense and side are at its end.
std::string without_middle(const std::string& line) {
  if (line.size() <= kWidestLine) return line;
  const std::size_t tail = std::min(line.find(' ', line.size() - kWidestLine / 3), line.size());
  return fmt::format("{} ...{}", line.substr(0, line.rfind(' ', kWidestLine / 2)),
                     line.substr(tail));
}

void print_groups(const std::vector<Group>& groups) {
  std::size_t all = 0;
  for (const Group& group : groups) all += group.lines.size();
  for (const auto& [family, lines] : groups) {
    const std::size_t shown = all <= kShortList ? all : kExamples;
    for (std::size_t k = 0; k < std::min(shown, lines.size()); ++k)
      fmt::print("  {}\n", printable(without_middle(lines[k])));
    if (lines.size() > shown)
      fmt::print("    and {} more of {}\n", lines.size() - shown, printable(family));
  }
}

void print_names(std::string_view label, const std::vector<std::string>& names,
                 std::size_t most = kMostLines) {
  if (names.empty()) return;
  const std::span shown(names.data(), std::min(names.size(), most));
  fmt::print("  {}: {}{}\n", label, printable(fmt::format("{}", fmt::join(shown, ", "))),
             shown.size() < names.size() ? ", ..." : "");
}

void print_conflict(const Conflict& conflict) {
  fmt::print("\nconflict: these cannot all hold{}\n",
             conflict.proof == Proof::Checked ? "" : ", on the solver's word");
  std::vector<Group> groups;
  std::vector<std::string> defaults;
  for (const ConflictPart& part : conflict.families) {
    if (part.are_defaults && conflict.lines.size() > kShortList) {
      defaults.push_back(fmt::format("{} ({})", part.family, part.lines.size()));
      continue;
    }
    groups.push_back({part.family, {}});
    for (const std::size_t line : part.lines) groups.back().lines.push_back(conflict.lines[line]);
  }
  print_groups(groups);
  print_names("default bounds", defaults);
  print_names("integer", conflict.integers, kExamples);
  fmt::print("{}\n",
             conflict.irreducible
                 ? "It is irreducible: without any one of them, the rest can hold."
                 : "It was not shown to be irreducible; a longer --time-limit may shrink it.");
}

void print_repair(const Repair& repair) {
  fmt::print("\nrepair: {}, of {:.10g} in all{}\n", count_of(repair.shifts.size(), "change"),
             repair.total, repair.least ? "" : "; a smaller one may exist");
  std::vector<Group> groups;
  for (const auto& [item, name, side, from, to, family] : repair.shifts) {
    const bool row = item == Item::Row;
    const std::string what = side == Side::Both ? (row ? "right-hand side" : "value")
                                                : fmt::format("{} {}", name_of(kSideNames, side),
                                                              row ? "side" : "bound");
    add_to(groups, family,
           fmt::format("{} {}: move its {} from {:.10g} to {:.10g}", name_of(kItemNames, item),
                       name, what, from, to));
  }
  print_groups(groups);
}

void print_ray(const Ray& ray) {
  fmt::print("\nray: the objective changes by {:+.10g} for each such step, without end\n",
             ray.slope);
  std::vector<Group> groups;
  for (const RayStep& each : ray.steps) {
    add_to(groups, each.family,
           fmt::format("{} {:+.10g}: {} bound on it would stop {}", each.column, each.step,
                       each.missing == Side::Upper ? "an upper" : "a lower",
                       !each.stops_all   ? "this ray"
                       : *each.stops_all ? "every ray"
                                         : "this ray, but not all"));
  }
  print_groups(groups);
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
  ExplainOutputs outputs = arguments.explain;
  outputs.conflict = arguments.output;
  const Explanation found =
      explain(arguments.model, Solving(arguments.settings).settings(), outputs);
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
