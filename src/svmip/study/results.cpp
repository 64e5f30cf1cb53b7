#include <filesystem>

#include "svmip/api/access.hpp"
#include "svmip/api/models.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/model/lowering.hpp"
#include "svmip/sol/log.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/study/index.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

std::optional<double> relaxation_of(const std::string& model_path) {
  const ModelFile file = read_model(model_path);
  require_complete(file);
  const SolveResult result = solve_continuous(continuous_relaxation(file.model), {},
                                              {.deadline = Deadline(kDefaultTimeLimit)});
  return result.status == Status::Optimal ? result.objective : std::nullopt;
}

/// Fills in as much of the row as its files allow, and returns the rule.
std::optional<Rule> gather(const std::string& folder, double gap, StudyRow& row) {
  const std::string model = in_folder(folder, row.entry.model);
  const std::string solution = in_folder(folder, row.entry.solution);
  DecodeOptions options{.gap = gap};
  row.has_solution_file = std::filesystem::is_regular_file(solution);
  if (const std::string log = in_folder(folder, row.entry.log);
      std::filesystem::is_regular_file(log)) {
    options.log = log;
    InputFile input(log);
    const SolverLog figures = read_log(input, Sense::Minimise);
    row.seconds = figures.seconds;
    row.nodes = figures.nodes;
  }
  row.relaxation = relaxation_of(model);
  if (!row.has_solution_file) {
    row.notices.push_back({"no-solution-file", "{} is missing; {}", row.entry.solution,
                           options.log ? "the solver may still be running, or else its log says why"
                                       : "run its command"});
    return std::nullopt;
  }
  Result result = decode(model, solution, options);
  row.summary = result.summary();
  row.accuracy = result.accuracy;
  row.notices = std::move(result.notices);
  return result.rule;
}

std::string figure_cell(std::optional<double> value) {
  return value ? fmt::format("{}", *value) : "";
}

}  // namespace

std::string_view StudyRow::status() const {
  if (summary) return name_of(kStatusNames, summary->status);
  return has_solution_file ? "bad_solution" : "missing";
}

std::vector<StudyRow> decode_study(const std::string& folder, const GatherOptions& options) {
  std::vector<StudyRow> rows;
  for (StudyEntry& entry : read_index(folder)) {
    StudyRow& row = rows.emplace_back(StudyRow{std::move(entry)});
    std::optional<Rule> rule;
    try {
      rule = gather(folder, options.gap, row);
    } catch (const Error& error) {
      row.notices.push_back({"bad-solution", "{}", error.message()});
    }
    if (!rule || !options.test) continue;
    row.test_accuracy = rule->predict_file(*options.test, options.read).accuracy;
    if (!row.test_accuracy)
      throw DataError("{} has none of the training labels; give `test` a labelled file",
                      *options.test);
  }
  return rows;
}

void save_study(const std::vector<StudyRow>& rows, const std::string& path,
                const OptionNamer& namer) {
  OutputFile out(path, FileKind::StudyTable);
  out << "formulation,C,encoding,model,status,objective,bound,gap,seconds,nodes,relaxation,"
         "accuracy,test_accuracy,note\n";
  for (const StudyRow& row : rows) {
    const StudyEntry& entry = row.entry;
    out << csv_cell(entry.formulation) << "," << entry.c << ","
        << name_of(kEncodingNames, entry.encoding) << "," << csv_cell(entry.model) << ","
        << row.status();
    const Summary summary = row.summary.value_or(Summary{});
    for (const std::optional<double> figure :
         {summary.objective, summary.bound, relative_gap(summary.objective, summary.bound),
          row.seconds, row.nodes, row.relaxation, row.accuracy, row.test_accuracy})
      out << "," << figure_cell(figure);
    out << "," << csv_cell(join(texts_of(row.notices, namer), ". ")) << "\n";
  }
  out.commit();
}

}  // namespace svmip
