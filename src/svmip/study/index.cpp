#include "svmip/study/index.hpp"

#include <filesystem>

#include "svmip/datafile/readers.hpp"
#include "svmip/datafile/records.hpp"

namespace svmip {
namespace {

constexpr int kIndexVersion = 2;

}  // namespace

std::string in_folder(const std::string& folder, const std::string& name) {
  return std::filesystem::path(folder) / name;
}

std::string index_path(const std::string& folder) { return in_folder(folder, "index.csv"); }

std::string figure_cell(std::optional<double> value) {
  return value ? fmt::format("{}", *value) : "";
}

std::string format_index(const std::vector<StudyEntry>& entries) {
  std::string text =
      "formulation,C,encoding,model,start,solution,log,data,solver,big_m,tighten,seed,no_start,"
      "parameters,fixed_binaries,index_version,command\n";
  for (const StudyEntry& each : entries) {
    text += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n",
                        csv_cell(each.formulation), each.c, name_of(kEncodingNames, each.encoding),
                        csv_cell(each.model), csv_cell(each.start), csv_cell(each.solution),
                        csv_cell(each.log), csv_cell(each.data), csv_cell(each.solver),
                        figure_cell(each.big_m), figure_cell(each.tighten), each.seed,
                        each.no_start ? 1 : 0, csv_cell(each.parameters),
                        figure_cell(each.fixed_binaries), kIndexVersion, csv_cell(each.command));
  }
  return text;
}

std::vector<StudyEntry> read_index(const std::string& folder) {
  const std::string path = index_path(folder);
  if (!std::filesystem::exists(path)) {
    throw FileError("{} has no index.csv, so it is no study; give the folder that export wrote",
                    folder);
  }
  ReadOptions read{.format = DataFormat::Delimited,
                   .delimiter = ',',
                   .header = true,
                   .na = std::vector<std::string>()};
  if (read_table(path, read).find("data"))
    read.id = "data";  // So that a name such as 007 stays whole.
  const Table table = read_table(path, read);
  const auto column = [&](std::string_view name) {
    if (const std::optional<std::size_t> found = table.find(name)) return *found;
    throw FileError("{}:1: the column '{}' is gone; restore it, or export the study again", path,
                    name);
  };
  std::vector<StudyEntry> entries;
  for (std::size_t i = 0; i < table.rows(); ++i) {
    const auto text = [&](std::string_view name) { return table.columns[column(name)].text(i); };
    const auto number = [&](std::string_view name) {
      const TableColumn& cells = table.columns[column(name)];
      if (cells.is_number(i)) return cells.number(i);
      throw FileError("{} holds no number; restore it, or export the study again",
                      table.place(i, column(name)));
    };
    if (number("index_version") > kIndexVersion)
      throw FileError("{}: a newer svmip wrote this file; upgrade svmip", path);
    entries.push_back({text("formulation"), number("C"),
                       find_named(kEncodingNames, text("encoding"), "encoding").value,
                       text("model"), text("start"), text("solution"), text("log"),
                       text("command")});
    if (number("index_version") == 1) continue;
    StudyEntry& entry = entries.back();
    const auto figure = [&](std::string_view name) { return parse_number(text(name)); };
    entry.data = table.ids.at(i);
    entry.solver = text("solver");
    entry.big_m = figure("big_m");
    entry.tighten = figure("tighten");
    entry.seed = static_cast<unsigned>(number("seed"));
    entry.no_start = number("no_start") != 0;
    entry.parameters = text("parameters");
    entry.fixed_binaries = figure("fixed_binaries");
  }
  return entries;
}

}  // namespace svmip
