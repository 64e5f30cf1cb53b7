#include <nlohmann/json.hpp>

#include "console.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/files/solution_files.hpp"
#include "svmip/method/method.hpp"
#include "svmip/solve/external/process.hpp"

namespace svmip::cli {
namespace {

Json list_formulations() {
  Json rows;
  for (const Formulation& each : formulations()) {
    rows.push_back({{"name", each.name},
                    {"class", model_kind(each.norm, each.loss)},
                    {"kernels", each.takes_kernels ? "linear, rbf, poly" : "linear"},
                    {"summary", each.summary}});
  }
  return rows;
}

Json list_solvers() {
  Json rows;
  for (const MethodInfo& each : methods()) {
    rows.push_back({{"name", each.name},
                    {"program", each.program.empty() ? "(in-process)" : each.program},
                    {"installed", each.program.empty() || find_program(each.program)},
                    {"supports", each.supports}});
  }
  return rows;
}

Json list_formats() {
  Json rows;
  const auto add = [&](std::string_view name, const char* holds, const char* use,
                       std::string_view summary) {
    rows.push_back({{"name", name}, {"holds", holds}, {"use", use}, {"summary", summary}});
  };
  for (const auto& each : kDataFormatNames)
    add(each.name, "data", "read", "UTF-8 text; also gzipped");
  for (const ModelFormatInfo& each : model_formats())
    add(each.name, "model", "read, write", each.summary);
  for (const SolutionFormatInfo& each : solution_formats())
    add(each.name, "solution", "read", each.summary);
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
  constexpr std::array<Named<Json (*)()>, 3> kTopics{
      {{"formulations", list_formulations}, {"solvers", list_solvers}, {"formats", list_formats}}};
  const Json rows = find_named(kTopics, arguments.topic, "topic").value();
  if (arguments.json) {
    print_json({{arguments.topic, rows}});
  } else {
    print_listing(rows);
  }
  return ExitCode::Done;
}

}  // namespace svmip::cli
