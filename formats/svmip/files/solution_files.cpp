#include "svmip/files/solution_files.hpp"

#include <algorithm>
#include <utility>

#include "svmip/sol/readers.hpp"

namespace svmip {
namespace {

bool is_binary(std::string_view start) { return contains(start, {"\0", 1}); }
bool is_cbc(std::string_view start) {
  const std::vector<std::string_view> words = split_words(start.substr(0, start.find('\n')));
  return contains(start.substr(0, start.find('\n')), " - objective ") ||
         (words.size() <= 4 && contains(start, "\nObjective value "));
}
bool is_scip(std::string_view start) {
  return start.starts_with("solution status:") || start.starts_with("objective value:");
}
bool is_highs(std::string_view start) { return start.starts_with("Model status"); }
bool is_glpk(std::string_view start) {
  return start.starts_with("c Problem:") || start.starts_with("s mip ") ||
         start.starts_with("s bas ");
}
bool is_runners(std::string_view start) {
  return start.starts_with('{') && contains(start, "\"svmip-run\"");
}
bool is_json(std::string_view start) { return start.starts_with('{'); }
bool is_xml(std::string_view start) { return start.starts_with('<'); }
bool is_anything(std::string_view /*start*/) { return true; }

constexpr std::array<SolutionFormatInfo, 9> kFormats{
    {{"cbc-binary", "cbc", "Cbc and Clp, from -saveSolution", is_binary, read_cbc_binary},
     {"scip", "scip", "SCIP, from 'write solution'", is_scip, read_scip},
     {"highs", "highs", "HiGHS, from --solution_file", is_highs, read_highs},
     {"glpk", "glpk", "GLPK, from glpsol -w", is_glpk, read_glpk},
     {"cbc", "cbc", "Cbc and Clp, from -solution", is_cbc, read_cbc_text},
     {"svmip-run", "unknown", "svmip's runner of the solvers' Python packages", is_runners,
      read_run},
     {"gurobi-json", "gurobi", "Gurobi .json", is_json, read_gurobi_json},
     {"cplex", "cplex", "CPLEX XML", is_xml, read_cplex_xml},
     {"name-value", "unknown", "Gurobi .sol, or any NAME VALUE lines", is_anything,
      read_name_value}}};

Solution best_of(Solution first, Sense sense) {
  const auto rank = [&](const Solution& each) {
    if (!each.has_point() || !each.objective) return kInfinity;
    return sense == Sense::Minimise ? *each.objective : -*each.objective;
  };
  for (Solution& other : std::exchange(first.pool, {})) {
    if (rank(other) < rank(first)) first = std::move(other);
  }
  return first;
}

}  // namespace

std::span<const SolutionFormatInfo> solution_formats() { return kFormats; }

Solution read_solution(InputFile& input, std::string_view format, Sense sense) {
  input.distrust();
  const std::string_view start = trim(input.peek(256).substr(0, 256));
  const SolutionFormatInfo& info =
      format.empty() ? *std::ranges::find_if(
                           kFormats, [&](const auto& each) { return each.recognises(start); })
                     : find_named(kFormats, format, "solution format");
  Solution solution = best_of(info.read(input), sense);
  solution.path = input.path();
  if (solution.solver.empty()) solution.solver = info.solver;
  return solution;
}

Solution read_solution(const std::string& path, std::string_view format, Sense sense) {
  InputFile input(path);
  return read_solution(input, format, sense);
}

void add_log(Solution& solution, const SolverLog& log) {
  if (!solution.has_point()) {
    if (solution.claim == Claim::NoSolution && log.claim > Claim::NoSolution)
      solution.claim = log.claim;
  } else if (log.objective && solution.objective &&
             std::abs(*log.objective - *solution.objective) >
                 kDefaultGap * std::max(1.0, std::abs(*log.objective))) {
    throw CheckError(
        "{}: its objective is {:.8g} but the log ends with {:.8g}; give the log of the same run",
        solution.path, *solution.objective, *log.objective);
  } else if (solution.claim != Claim::Optimal &&
             (log.claim == Claim::Optimal || log.claim == Claim::WithinGap)) {
    solution.claim = log.claim;
  }
  if (!solution.bound) solution.bound = log.bound;
  RunFacts& facts = solution.facts;
  if (facts.version.empty()) facts.version = log.facts.version;
  for (const auto figure : {&RunFacts::seconds, &RunFacts::nodes, &RunFacts::root_bound}) {
    if (!(facts.*figure)) facts.*figure = log.facts.*figure;
  }
  if (!facts.root_bound && facts.nodes && *facts.nodes <= 1) facts.root_bound = solution.bound;
}

}  // namespace svmip
