#include "svmip/sol/readers.hpp"

namespace svmip {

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
      if (line == "# MIP start") solution.is_partial = true;
    } else if (words.size() != 2) {
      if (!input.line_complete() && !solution.values.empty()) fail_truncated(input);
      input.fail(
          "expected NAME VALUE, or a solution file in one of the formats of 'svmip list formats'");
    } else if (words[0] == "=obj=") {
      solution.objective = solution_number(words[1], input);
    } else {
      solution.add(words[0], solution.values.size(), words[1], input);
    }
  }
  if (solution.values.empty() && !solution.is_partial)
    input.fail("the file holds no values; check that the solver found a solution");
  return solution;
}

}  // namespace svmip
