// The solutions that come as JSON: Gurobi's, and those of svmip's runner.
#include <nlohmann/json.hpp>
#include <sstream>

#include "svmip/base/named.hpp"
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

/// From a stream, so that stray text after the document does no harm.
nlohmann::json document_in(InputFile& input) {
  const std::string_view text = input.rest();
  try {
    require_shallow(text);
  } catch (const InputError& error) {
    throw FileError("{}: this is not a JSON solution: {}", input.path(), error.message());
  }
  nlohmann::json document;
  std::istringstream(std::string(text)) >> document;
  return document;
}

}  // namespace

Solution read_run(InputFile& input) try {
  const nlohmann::json document = document_in(input);
  Solution solution;
  solution.known_precision = Precision{};
  solution.solver = document.value("solver", "");
  solution.claim =
      find_named(kClaimNames, document.at("status").get<std::string>(), "status").value;
  solution.status_text = document.value("solver_status", "");
  solution.objective = number_in(document, "objective");
  solution.bound = number_in(document, "bound");
  solution.facts = {"", number_in(document, "seconds"), number_in(document, "nodes")};
  solution.is_partial = document.value("partial", false);
  if (!solution.has_point()) return solution;
  for (const nlohmann::json& pair : document.at("values"))
    solution.values.push_back({pair.at(0), solution.values.size(), pair.at(1)});
  return solution;
} catch (const nlohmann::json::exception& error) {
  throw FileError("{}: this solution is truncated or damaged; copy it again ({})", input.path(),
                  error.what());
}

Solution read_gurobi_json(InputFile& input) try {
  const nlohmann::json document = document_in(input);
  const nlohmann::json& info = document.at("SolutionInfo");
  Solution solution;
  solution.omits_zeros = true;
  solution.known_precision = Precision{};
  solution.objective = number_in(info, "ObjVal");
  solution.bound = number_in(info, "ObjBound");
  const double status = number_in(info, "Status").value_or(0);
  solution.status_text = fmt::format("status {}", status);
  solution.facts.seconds = number_in(info, "Runtime");
  solution.facts.nodes = number_in(info, "NodeCount");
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
    solution.values.push_back({variable["VarName"].get<std::string>(), SIZE_MAX, *value});
  }
  return solution;
} catch (const nlohmann::json::exception& error) {
  throw FileError("{}: this is truncated, or is not a Gurobi JSON solution; copy it again ({})",
                  input.path(), error.what());
}

}  // namespace svmip
