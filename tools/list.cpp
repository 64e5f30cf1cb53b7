#include "console.hpp"

namespace svmip::cli {
namespace {

Json rows_on(const std::string& topic) {
  Json rows;
  if (topic == "formulations") {
    for (const FormulationEntry& each : list_formulations()) {
      rows.push_back({{"name", each.name},
                      {"class", each.kind},
                      {"kernels", each.takes_kernels ? "linear, rbf, poly" : "linear"},
                      {"summary", each.summary}});
    }
  } else if (topic == "solvers") {
    for (const SolverEntry& each : list_solvers()) {
      rows.push_back({{"name", each.name},
                      {"program", each.program.empty() ? "(in-process)" : each.program},
                      {"installed", each.installed},
                      {"supports", each.supports}});
    }
  } else if (topic == "formats") {
    for (const FormatEntry& each : list_formats()) {
      rows.push_back({{"name", each.name},
                      {"holds", each.holds},
                      {"use", each.writable ? "read, write" : "read"},
                      {"summary", each.summary}});
    }
  } else {
    throw InputError("unknown topic '{}'; choose one of formulations, solvers, formats", topic);
  }
  return rows;
}

void print_listing(const Json& rows) {
  std::vector<std::vector<std::string>> lines(1);
  for (const auto& item : rows.front().items()) lines.back().push_back(item.key());
  for (const Json& row : rows) {
    lines.emplace_back();
    for (const Json& cell : row)
      lines.back().push_back(cell.is_boolean() ? (cell.get<bool>() ? "yes" : "no")
                                               : cell.get<std::string>());
  }
  print_table(lines);
}

}  // namespace

ExitCode run_list(const Arguments& arguments) {
  const Json rows = rows_on(arguments.topic);
  if (arguments.json) {
    print_json({{arguments.topic, rows}});
  } else {
    print_listing(rows);
  }
  return ExitCode::Done;
}

}  // namespace svmip::cli
