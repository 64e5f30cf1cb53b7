#include "svmip/text/file_kind.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <regex>

#include "svmip/base/strings.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip {
namespace {

struct KindInfo {
  FileKind kind;
  std::string_view name;
  const char*
      opening;  ///< A regular expression for what follows any comments, or the name in a JSON file.
};

constexpr std::array<KindInfo, 22> kKinds{
    {{FileKind::Rule, "a rule", R"("svmip-rule")"},
     {FileKind::Manifest, "a manifest", R"("svmip-manifest")"},
     {FileKind::State, "a state", R"("svmip-state")"},
     {FileKind::TuningCell, "a tuning cell", R"("svmip-tuning-cell")"},
     {FileKind::Model, "a model", R"((NAME|ROWS|OBJSENSE|[Mm](in|ax|IN|AX)\w*)\s)"},
     {FileKind::Solution, "a solution or a start",
      R"((\d+ )?[^\d\s,;+-][^\s;]* +[-+.\de]+\r?\n|s (mip|bas) |c Problem:|solution status:|)"
      R"(objective value:|Model status|.* - objective value|(<\?xml.*\s*)?<CPLEXSolution)"},
     {FileKind::Duals, "a table of duals", "kind,name,value,dual"},
     {FileKind::Sql, "a rule's SQL", R"(SELECT\s[^;]*(decision_value|wins0))"},
     {FileKind::LibsvmModel, "a LIBSVM model", "svm_type "},
     {FileKind::Markdown, "a rule as a table", "This rule was trained by svmip"},
     {FileKind::Report, "a report",
      R"(<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n<meta name="viewport")"},
     {FileKind::Sarif, "a SARIF log", R"("runs")"},
     {FileKind::Predictions, "a table of predictions",
      "(.*,)?label,decision_value(,probability|\r?\n)"},
     {FileKind::Margins, "a table of margins", "id,label,predicted,decision_value,"},
     {FileKind::Suspects, "a table of suspects", "id,label,score\r?\n"},
     {FileKind::SimulatedData, "simulated data", R"(x1,(x\d+,)*(label\n|x?\d*$))"},
     {FileKind::StudyIndex, "a study's index", "formulation,C,encoding,model,start,"},
     {FileKind::StudyCommands, "a study's commands", R"(\((cd|for) )"},
     {FileKind::StudySummary, "a study's summary", "configuration,(runs|ratio),"},
     {FileKind::SolverSettings, "a solver's settings",
      R"([\w/]+ = |.""Runs a solver's Python package)"},
     {FileKind::SolverLog, "a log that svmip kept", "svmip: "},
     {FileKind::StudyTable, "a study's table", "formulation,C,encoding,model,status,"}}};

bool is_empty_or(const KindInfo& info, const std::string& path) {
  constexpr std::size_t kOpening = 500;
  InputFile input(path);
  if (input.peek(1).empty()) return true;
  if (*info.opening == '"') {
    return trim(input.peek(kOpening)).starts_with('{') &&
           (contains(input.peek(kOpening), info.opening) || contains(input.rest(), info.opening));
  }
  for (std::string_view line; input.next(line);) {
    if (trim(line).empty() || line.find_first_of("*\\#") == 0) continue;
    std::string opening(trim(line).substr(0, kOpening));
    opening += '\n';
    opening += input.peek(kOpening).substr(0, kOpening);
    opening.resize(std::min(opening.size(), kOpening));
    return std::regex_search(opening, std::regex(info.opening),
                             std::regex_constants::match_continuous);
  }
  return false;
}

bool is_same_file(const std::string& first, const std::string& second) {
  namespace fs = std::filesystem;
  std::error_code absent;
  if (fs::exists(first, absent))
    return fs::is_regular_file(first, absent) && fs::equivalent(first, second, absent);
  return !first.empty() && fs::weakly_canonical(fs::absolute(first), absent) ==
                               fs::weakly_canonical(fs::absolute(second, absent), absent);
}

}  // namespace

void require_replaceable(const std::string& path, FileKind kind, const Sources& sources) {
  if (path == "-" || path == "/dev/stdout") return;
  for (const std::string& source : sources.paths) {
    if (!is_same_file(path, source)) continue;
    throw FileError(
        "{} is an input or another output, and writing to it would lose that; give the output "
        "another name",
        source);
  }
  const auto* const info = std::ranges::find(kKinds, kind, &KindInfo::kind);
  std::error_code absent;
  if (info == kKinds.end() || !std::filesystem::is_regular_file(path, absent) ||
      is_empty_or(*info, path))
    return;
  throw FileError(
      "{} is not {}, and writing to it would lose what it holds; give the output another name, or "
      "remove that file",
      path, info->name);
}

}  // namespace svmip
