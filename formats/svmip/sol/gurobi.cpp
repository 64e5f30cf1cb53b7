#include <nlohmann/json.hpp>
#include <sstream>

#include "svmip/sol/readers.hpp"
#include "svmip/text/limits.hpp"

namespace svmip {
namespace {

/// Versions before 10 put numbers in quotes.
std::optional<double> number_in(const nlohmann::json& object, const char* key) {
  if (!object.contains(key) || object[key].is_null()) return std::nullopt;
  const std::optional<double> value = object[key].is_string()
                                          ? parse_number(object[key].get<std::string>())
                                          : object[key].get<double>();
  return value && std::abs(*value) < 1e99 ? value : std::nullopt;  // 1e100 is Gurobi's infinity.
}

Claim claim_of(double status, bool has_solution) {
  if (status == 3) return Claim::Infeasible;
  if (status == 4) return Claim::InfeasibleOrUnbounded;
  if (status == 5) return Claim::Unbounded;
  if (!has_solution) return Claim::NoSolution;
  return status == 2 ? Claim::Optimal : Claim::Feasible;
}

}  // namespace

Solution read_gurobi_json(InputFile& input) try {
  // From a stream, so that stray text after the document does no harm.
  nlohmann::json document;
  const std::string_view text = input.rest();
  try {
    require_shallow(text);
  } catch (const InputError& error) {
    throw FileError("{}: this is not a Gurobi JSON solution: {}", input.path(), error.message());
  }
  std::istringstream(std::string(text)) >> document;
  const nlohmann::json& info = document.at("SolutionInfo");
  Solution solution;
  solution.omits_zeros = true;
  solution.known_precision = Precision{};
  solution.objective = number_in(info, "ObjVal");
  solution.bound = number_in(info, "ObjBound");
  const double status = number_in(info, "Status").value_or(0);
  solution.status_text = fmt::format("status {}", status);
  solution.claim = claim_of(status, solution.objective && number_in(info, "SolCount") != 0.0);
  // Later versions list the nonzeros, so they can leave out Vars only at an objective of 0.
  if (!solution.has_point() || (!document.contains("Vars") && solution.objective == 0.0))
    return solution;
  if (!document.contains("Vars")) {
    throw FileError(
        "{}: it lists no variables, as Gurobi 9.0 and 9.1 do unless they are tagged; have Gurobi "
        "write a .sol file",
        input.path());
  }
  for (const nlohmann::json& variable : document["Vars"]) {
    const std::optional<double> value = number_in(variable, "X");
    if (!value || !variable.contains("VarName")) {
      throw FileError("{}: a variable lacks its VarName or X; have Gurobi write a .sol file",
                      input.path());
    }
    solution.values.push_back({variable["VarName"].get<std::string>(), 0, *value});
  }
  return solution;
} catch (const nlohmann::json::exception& error) {
  throw FileError("{}: this is truncated, or is not a Gurobi JSON solution; copy it again ({})",
                  input.path(), error.what());
}

Solution read_name_value(InputFile& input) {
  Solution solution;
  solution.omits_zeros = true;
  std::vector<std::string_view> words;
  for (std::string_view line; input.next(line);) {
    split_words(line, words);
    if (words.empty()) continue;
    if (line.starts_with("# Objective value =")) {
      if (solution.solver.empty()) solution.solver = "gurobi";
      solution.omits_zeros = false;
      solution.objective = solution_number(words.back(), input);
    } else if (words[0].starts_with('#')) {
      if (line == "# Solution from svmip") solution.solver = "svmip";
    } else if (words.size() != 2) {
      if (!input.line_complete() && !solution.values.empty()) fail_truncated(input);
      input.fail(
          "expected NAME VALUE, or a solution file in one of the formats of 'svmip list formats'");
    } else if (words[0] == "=obj=") {
      solution.objective = solution_number(words[1], input);
    } else {
      solution.add(words[0], 0, words[1], input);
    }
  }
  if (solution.values.empty())
    input.fail("the file holds no values; check that the solver found a solution");
  return solution;
}

}  // namespace svmip
