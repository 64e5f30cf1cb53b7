// Solved counts, shifted geometric means, and the performance profiles of Dolan and Moré.
#include <map>
#include <set>

#include "svmip/base/strings.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/model/solve_result.hpp"
#include "svmip/report/page.hpp"
#include "svmip/report/svg.hpp"
#include "svmip/study/index.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

/// Solvers' clocks tell nothing apart below this.
constexpr double kLeastSeconds = 0.01;

/// Only the parts that differ within the study.
std::vector<std::string> configuration_names(const std::vector<StudyRow>& rows) {
  using Part = std::string (*)(const StudyEntry&);
  constexpr std::array<Part, 6> kParts{
      [](const StudyEntry& e) { return e.solver; },
      [](const StudyEntry& e) { return std::string(name_of(kEncodingNames, e.encoding)); },
      [](const StudyEntry& e) { return e.big_m ? fmt::format("M={}", *e.big_m) : ""; },
      [](const StudyEntry& e) { return e.tighten ? fmt::format("tighten={}", *e.tighten) : ""; },
      [](const StudyEntry& e) { return std::string(e.no_start ? "no start" : ""); },
      [](const StudyEntry& e) { return e.parameters; }};
  std::vector<std::string> names(rows.size());
  for (const Part part : kParts) {
    const auto differs = [&](const StudyRow& row) {
      return part(row.entry) != part(rows.front().entry);
    };
    if (std::ranges::none_of(rows, differs)) continue;
    for (std::size_t k = 0; k < rows.size(); ++k)
      names[k] = std::string(trim(names[k] + " " + part(rows[k].entry)));
  }
  return names;
}

std::optional<double> shifted_mean(const std::vector<double>& values, double shift) {
  if (values.empty()) return std::nullopt;
  double sum = 0;
  for (const double value : values) sum += std::log(value + shift);
  return std::exp(sum / static_cast<double>(values.size())) - shift;
}

bool is_solved(const StudyRow& row) { return row.summary && is_proved(row.summary->status); }

Configuration totals(std::string name, const std::vector<const StudyRow*>& runs) {
  Configuration sum{std::move(name), runs.size()};
  std::vector<double> seconds;
  std::vector<double> nodes;
  std::vector<double> gaps;
  for (const StudyRow* row : runs) {
    sum.solved += is_solved(*row) ? 1 : 0;
    sum.missing += row->status() == "missing" ? 1 : 0;
    if (row->seconds) seconds.push_back(*row->seconds);
    if (row->nodes) nodes.push_back(*row->nodes);
    if (!row->summary || is_solved(*row)) continue;
    if (const auto gap = relative_gap(row->summary->objective, row->summary->bound))
      gaps.push_back(*gap);
  }
  sum.seconds = shifted_mean(seconds, 1);
  sum.nodes = shifted_mean(nodes, 100);
  if (!gaps.empty()) sum.open_gap = norm_1(gaps) / static_cast<double>(gaps.size());
  return sum;
}

double share_of(const Configuration& each, std::size_t solved) {
  return static_cast<double>(solved) / static_cast<double>(each.instances);
}

std::string profile_plot(const std::vector<Configuration>& summary) {
  constexpr std::array kColours{kBlue, kOrange, kGreen, kVermilion, kPurple, kSky, kInk};
  constexpr std::array<std::string_view, 3> kDashes{"none", "6 3", "2 3"};
  double widest = 1;
  for (const Configuration& each : summary) {
    if (!each.ratios.empty()) widest = std::max(widest, 1.05 * std::log2(each.ratios.back()));
  }
  Plot plot({{0, widest}, "doublings of the fastest time"},
            {{-0.02, 1.02}, "share of instances solved"}, 320);
  for (std::size_t k = 0; k < summary.size(); ++k) {
    std::vector<Point> steps{{0, 0}};
    for (const double ratio : summary[k].ratios) {
      steps.push_back({std::log2(ratio), steps.back().y});
      steps.push_back({std::log2(ratio), steps.back().y + share_of(summary[k], 1)});
    }
    steps.push_back({widest, steps.back().y});
    const Stroke stroke{kColours[k % kColours.size()], 2,
                        kDashes[k / kColours.size() % kDashes.size()]};
    plot.line(steps, stroke);
    plot.explain(stroke, summary[k].name);
  }
  return plot.svg("Performance profiles");
}

}  // namespace

std::vector<Configuration> summarise(const std::vector<StudyRow>& rows) {
  std::vector<std::string> names = configuration_names(rows);
  const bool by_formulation = std::ranges::all_of(names, &std::string::empty);
  const auto instance_of = [&](const StudyRow& row) {
    return std::tuple(row.entry.data, by_formulation ? "" : row.entry.formulation, row.entry.c,
                      row.entry.seed);
  };
  const auto time_of = [](const StudyRow& row) {
    return std::max((is_solved(row) ? row.seconds : std::nullopt).value_or(kInfinity),
                    kLeastSeconds);
  };
  std::map<std::string, std::vector<const StudyRow*>> groups;
  std::map<decltype(instance_of(rows.front())), double> fastest;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    groups[by_formulation     ? rows[k].entry.formulation
           : names[k].empty() ? "plain"
                              : names[k]]
        .push_back(&rows[k]);
    double& least = fastest.try_emplace(instance_of(rows[k]), kInfinity).first->second;
    least = std::min(least, time_of(rows[k]));
  }
  std::vector<Configuration> summary;
  for (const auto& [name, runs] : groups) {
    Configuration& each = summary.emplace_back(totals(name, runs));
    each.instances = fastest.size();
    for (const StudyRow* row : runs) {
      if (time_of(*row) < kInfinity)
        each.ratios.push_back(time_of(*row) / fastest.at(instance_of(*row)));
    }
    std::ranges::sort(each.ratios);
  }
  return summary;
}

void save_summary(const std::vector<Configuration>& summary, const std::string& path) {
  std::string text =
      "configuration,runs,solved,missing,shifted_geometric_mean_seconds,shifted_geometric_mean_"
      "nodes,mean_open_gap\n";
  for (const Configuration& each : summary) {
    text += fmt::format("{},{},{},{},{},{},{}\n", csv_cell(each.name), each.runs, each.solved,
                        each.missing, figure_cell(each.seconds), figure_cell(each.nodes),
                        figure_cell(each.open_gap));
  }
  write_file(path, text, FileKind::StudySummary);
}

void save_profiles(const std::vector<Configuration>& summary, const std::string& path) {
  std::string text = "configuration,ratio,share\n";
  for (const Configuration& each : summary) {
    for (std::size_t k = 0; k < each.ratios.size(); ++k)
      text += fmt::format("{},{},{}\n", csv_cell(each.name), each.ratios[k], share_of(each, k + 1));
  }
  write_file(path, text, FileKind::StudySummary);
}

void save_report(const std::vector<Configuration>& summary, const std::string& path) {
  const auto shown = [](std::optional<double> value, double factor = 1) {
    return value ? fmt::format("{:.4g}", factor * *value) : "";
  };
  TableRows rows;
  for (const Configuration& each : summary) {
    rows.push_back({each.name, fmt::format("{} of {}", each.solved, each.runs), shown(each.seconds),
                    shown(each.nodes), shown(each.open_gap, 100)});
  }
  write_file(
      path,
      html_page(
          "Study",
          "<p>Seconds and nodes are geometric means, shifted by 1 and by 100.</p>\n" +
              html_table({"Configuration", "Solved", "Seconds", "Nodes", "Open gap, %"}, rows) +
              figure(profile_plot(summary),
                     "Performance profiles: the share of instances that each configuration solved "
                     "within so many doublings of the fastest one's time.")),
      FileKind::Report);
}

}  // namespace svmip
