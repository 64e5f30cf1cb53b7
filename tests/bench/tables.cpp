#include "tables.hpp"

#include "svmip/base/strings.hpp"
#include "svmip/text/input_file.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip::bench {
namespace {

void write_table(const std::string& path, std::string_view name, const std::string& table) {
  const std::string marker = fmt::format("<!-- {} table -->\n", name);
  std::string text(InputFile(path).rest());
  const std::size_t start = text.find(marker);
  const std::size_t end = text.rfind(marker);
  if (start == end)
    throw InputError("{}: the two markers for the {} table are missing", path, name);
  write_file(path, text.replace(start + marker.size(), end - start - marker.size(), table),
             FileKind::Scratch);
}

}  // namespace

std::string cell(const std::optional<Run>& run) {
  if (!run) return "";
  if (run->proved()) return fmt::format("**{:.3g} s**", run->seconds);
  return run->status == "feasible" ? fmt::format("{:.1f}%", 100 * (1 - run->bound / run->objective))
                                   : "no rule";
}

std::string objective(const std::optional<Run>& run) {
  return run && run->status != "no_solution" ? fmt::format("{:.4f}", run->objective) : "";
}

int run_tables(int count, char** words, double default_seconds,
               const std::vector<TableMaker>& tables) try {
  if (count % 2 != 0)
    throw InputError("usage: {} RESULTS --program SVMIP [--OPTION VALUE]...", words[0]);
  std::map<std::string, std::string> flags;
  for (int k = 2; k < count; k += 2) flags[words[k]] = words[k + 1];
  Runner runner({words[1], flags["--only"], flags["--data"], flags["--program"],
                 parse_number(flags["--seconds"]).value_or(default_seconds)});
  for (const auto& [name, make] : tables) {
    const std::string table = make(runner);
    fmt::print("{}\n", table);
    if (flags.contains("--docs")) write_table(flags["--docs"], name, table);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

}  // namespace svmip::bench
