#include "svmip/study/index.hpp"

#include <filesystem>

#include "svmip/datafile/readers.hpp"
#include "svmip/datafile/records.hpp"

namespace svmip {
namespace {

constexpr int kIndexVersion = 1;

}  // namespace

std::string in_folder(const std::string& folder, const std::string& name) {
  return std::filesystem::path(folder) / name;
}

std::string index_path(const std::string& folder) { return in_folder(folder, "index.csv"); }

std::string format_index(const std::vector<StudyEntry>& entries) {
  std::string text = "formulation,C,encoding,model,start,solution,log,index_version,command\n";
  for (const StudyEntry& each : entries) {
    text += fmt::format("{},{},{},{},{},{},{},{},{}\n", csv_cell(each.formulation), each.c,
                        name_of(kEncodingNames, each.encoding), csv_cell(each.model),
                        csv_cell(each.start), csv_cell(each.solution), csv_cell(each.log),
                        kIndexVersion, csv_cell(each.command));
  }
  return text;
}

std::vector<StudyEntry> read_index(const std::string& folder) {
  const std::string path = index_path(folder);
  if (!std::filesystem::exists(path)) {
    throw FileError("{} has no index.csv, so it is no study; give the folder that export wrote",
                    folder);
  }
  const Table table = read_table(path, {.format = DataFormat::Delimited, .header = true});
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
  }
  return entries;
}

}  // namespace svmip
