#include <filesystem>

#include "svmip/api/access.hpp"
#include "svmip/exchange/decode.hpp"

#include "svmip/datafile/records.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/files/solution_files.hpp"
#include "svmip/model/lowering.hpp"
#include "svmip/solvers/external/run.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/study/index.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

/// Fills in as much of each row as its files allow.
class Gatherer {
 public:
  Gatherer(const std::string& folder, const GatherOptions& options)
      : folder_(folder), options_(options) {}

  std::optional<Rule> gather(StudyRow& row) {
    const std::optional<Solution> solution = solvers_account(row);
    row.is_unchecked = solution && options_.stop != nullptr && *options_.stop;
    if (options_.stop != nullptr && *options_.stop) return std::nullopt;
    const std::string path = in_folder(folder_, row.entry.model);
    ModelFile file = read_model(path);
    require_complete(file);
    Manifest manifest = read_manifest(require_manifest(path));
    row.entry.formulation = manifest.options.formulation;
    row.entry.c = manifest.options.c;
    row.size = size_of(file.model);
    if (const double big_m = largest_big_m(file.model); big_m > 0) row.largest_big_m = big_m;
    row.relaxation = relaxation_of(file, solution && solution->has_point());
    if (!solution) return std::nullopt;
    Result result =
        decoded(std::move(file.model), std::move(manifest), *solution, options_.gap, {{}, path});
    row.summary = result.summary();
    row.accuracy = result.accuracy;
    std::ranges::move(result.notices, std::back_inserter(row.notices));
    return result.rule;
  }

 private:
  /// Empty if the run has not ended.
  std::optional<Solution> solvers_account(StudyRow& row) const {
    const StudyEntry& entry = row.entry;
    const std::string path = in_folder(folder_, entry.solution);
    const bool has_log = std::filesystem::is_regular_file(in_folder(folder_, entry.log));
    const SolverLog log =
        has_log ? read_log(in_folder(folder_, entry.log), entry.solver) : SolverLog();
    if (log.fault) row.notices.push_back({"solver-fault", "{}", describe_fault(entry.solver, log)});
    row.has_solution_file = std::filesystem::is_regular_file(path);
    if (!row.has_solution_file && !log.has_ended && log.claim <= Claim::Feasible) {
      row.notices.push_back({"no-solution-file", "{} is missing; {}", entry.solution,
                             has_log ? "the solver may still be running, or else its log says why"
                                     : "run its command"});
      return std::nullopt;
    }
    Solution solution;
    solution.claim = Claim::NoSolution;
    if (row.has_solution_file) solution = read_solution(path);
    add_log(solution, log);
    row.solver_status =
        solution.status_text.empty() ? name_of(kClaimNames, solution.claim) : solution.status_text;
    if (solution.has_point()) row.solver_objective = solution.objective;
    row.solver_bound = solution.bound;
    row.root_bound = solution.facts.root_bound;
    row.solver_version = solution.facts.version;
    row.seconds = solution.facts.seconds;
    row.nodes = solution.facts.nodes;
    return solution;
  }

  /// Models with no solution share a moment among them.
  std::optional<double> relaxation_of(const ModelFile& file, bool has_point) {
    std::optional<double>& known = relaxations_[file.path];
    if (known || (!has_point && spare_seconds_ <= 0)) return known;
    const Stopwatch clock;
    const SolveResult result = solve_continuous(
        continuous_relaxation(file.model), {},
        {.deadline = Deadline(has_point ? kDefaultTimeLimit : spare_seconds_, options_.stop)});
    if (!has_point) spare_seconds_ -= clock.seconds();
    if (result.status == Status::Optimal) known = result.objective;
    return known;
  }

  const std::string& folder_;
  const GatherOptions& options_;
  std::map<std::string, std::optional<double>> relaxations_;
  double spare_seconds_ = 1;
};

}  // namespace

std::string_view StudyRow::status() const {
  if (summary) return name_of(kStatusNames, summary->status);
  return is_unchecked ? "unchecked" : has_solution_file ? "bad_solution" : "missing";
}

std::vector<StudyRow> decode_study(const std::string& folder, const GatherOptions& options) {
  std::vector<StudyRow> rows;
  Gatherer gatherer(folder, options);
  for (StudyEntry& entry : read_index(folder)) {
    StudyRow& row = rows.emplace_back(StudyRow{std::move(entry)});
    std::optional<Rule> rule;
    try {
      rule = gatherer.gather(row);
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
         "accuracy,test_accuracy,data,solver,solver_version,parameters,start,solver_status,solver_"
         "objective,"
         "solver_bound,root_bound,seed,big_m,largest_big_m,tighten,fixed_binaries,rows,columns,"
         "integers,note\n";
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
    for (const std::string& text : {entry.data, entry.solver, row.solver_version, entry.parameters,
                                    entry.start, row.solver_status})
      out << "," << csv_cell(text);
    for (const std::optional<double> figure :
         {row.solver_objective, row.solver_bound, row.root_bound, std::optional<double>(entry.seed),
          entry.big_m, row.largest_big_m, entry.tighten, entry.fixed_binaries})
      out << "," << figure_cell(figure);
    out << (row.size
                ? fmt::format(",{},{},{}", row.size->rows, row.size->columns, row.size->integers)
                : ",,,");
    out << "," << csv_cell(join(texts_of(row.notices, namer), ". ")) << "\n";
  }
  out.commit();
}

}  // namespace svmip
