#include "svmip/sol/readers.hpp"

namespace svmip {
namespace {

Claim scip_claim(std::string_view status) {
  if (status == "optimal solution found") return Claim::Optimal;
  if (status == "gap limit reached") return Claim::WithinGap;
  if (status == "infeasible") return Claim::Infeasible;
  if (status == "unbounded") return Claim::Unbounded;
  return status == "infeasible or unbounded" ? Claim::InfeasibleOrUnbounded : Claim::Feasible;
}

}  // namespace

Solution read_scip(InputFile& input) {
  constexpr std::string_view kStatus = "solution status:";
  Solution solution;
  solution.omits_zeros = true;
  solution.known_precision = Precision{15};
  std::vector<std::string_view> words;
  for (std::string_view line; solution.has_point() && input.next(line);) {
    line = trim(line);
    split_words(line, words);
    if (words.empty()) continue;
    if (line.starts_with(kStatus)) {
      solution.status_text = trim(line.substr(kStatus.size()));
      solution.claim = scip_claim(solution.status_text);
    } else if (line == "no solution available") {
      solution.claim = Claim::NoSolution;
    } else if (words.size() < 2 || (!input.line_complete() && !line.ends_with(')'))) {
      fail_truncated(input);
    } else if (line.starts_with("objective value:")) {
      solution.objective = solution_number(words.back(), input);
    } else {
      solution.add(words[0], solution.values.size(), words[1], input);
    }
  }
  if (solution.has_point() && !solution.objective) fail_truncated(input);
  return solution;
}

}  // namespace svmip
