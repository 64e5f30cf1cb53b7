#include <algorithm>
#include <pugixml.hpp>

#include "svmip/sol/readers.hpp"

namespace svmip {
namespace {

Claim claim_of(int status) {
  switch (status) {
    case 0:
      return Claim::None;  // A MIP start.
    case 1:
    case 101:
      return Claim::Optimal;
    case 102:
      return Claim::WithinGap;
    case 3:
    case 103:
      return Claim::Infeasible;
    case 2:
    case 118:
      return Claim::Unbounded;
    case 4:
    case 119:
      return Claim::InfeasibleOrUnbounded;
    case 106:  // The limits and failures that end with no integer point.
    case 108:
    case 110:
    case 112:
    case 114:
    case 117:
      return Claim::NoSolution;
    default:
      return Claim::Feasible;
  }
}

Solution solution_in(pugi::xml_node node, const InputFile& input) {
  const pugi::xml_node header = node.child("header");
  Solution solution;
  solution.known_precision = Precision{};
  solution.status_text = header.attribute("solutionStatusString").value();
  solution.claim = claim_of(header.attribute("solutionStatusValue").as_int());
  if (solution.has_point() && !header.attribute("primalFeasible").as_bool(true))
    solution.claim = Claim::NoSolution;
  solution.objective = parse_number(header.attribute("objectiveValue").value());
  // The levels are: all columns, the discrete ones, the nonzeros, and the discrete nonzeros.
  const int level = header.attribute("writeLevel").as_int();
  solution.omits_zeros = level > 2;
  solution.is_partial = level == 2 || level == 4;
  solution.facts.nodes = parse_number(header.attribute("MIPNodes").value());
  for (const pugi::xml_node variable : node.child("variables").children("variable")) {
    solution.add(variable.attribute("name").value(), variable.attribute("index").as_uint(),
                 variable.attribute("value").value(), input);
  }
  return solution;
}

}  // namespace

Solution read_cplex_xml(InputFile& input) {
  const std::string_view text = input.rest();
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  pugi::xml_node root = document.child("CPLEXSolution");
  if (root.empty()) root = document.child("CPLEXSolutions").child("CPLEXSolution");
  if (parsed.status != pugi::status_ok || root.empty()) {
    throw FileError(
        "{}:{}: this is truncated, or is not a CPLEX solution; copy it again", input.path(),
        1 + std::ranges::count(text.substr(0, static_cast<std::size_t>(parsed.offset)), '\n'));
  }
  Solution solution = solution_in(root, input);
  while (!(root = root.next_sibling("CPLEXSolution")).empty())
    solution.pool.push_back(solution_in(root, input));
  return solution;
}

}  // namespace svmip
