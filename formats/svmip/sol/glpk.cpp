#include "svmip/sol/readers.hpp"

namespace svmip {
namespace {

/// From "s mip ROWS COLUMNS STATUS OBJECTIVE", "s ipt" likewise, or "s bas" with two statuses.
Claim claim_of(const std::vector<std::string_view>& words) {
  const std::string_view primal = words[4];
  if (primal == "n") return Claim::Infeasible;
  if (primal == "o") return Claim::Optimal;
  if (primal != "f") return Claim::NoSolution;
  if (words[1] == "bas" && words[5] == "n") return Claim::Unbounded;
  return words[1] == "bas" && words[5] == "f" ? Claim::Optimal : Claim::Feasible;
}

}  // namespace

Solution read_glpk(InputFile& input) {
  Solution solution;
  solution.known_precision = Precision{15};
  std::size_t value_word = 2;
  std::vector<std::string_view> words;
  for (std::string_view line; input.next(line);) {
    split_words(line, words);
    if (words.size() < 3) continue;
    if (words[0] == "e" && solution.claim != Claim::None) return solution;
    if (words[0] == "c" && words[1] == "Status:") {
      solution.status_text = trim(line.substr(line.find(':') + 1));
    } else if (words[0] == "s" && words.size() >= 6) {
      solution.claim = claim_of(words);
      solution.objective = solution_number(words.back(), input);
      value_word = words[1] == "bas" ? 3 : 2;
    } else if (words[0] == "j" && words.size() > value_word) {
      solution.add("", solution_index(words[1], input) - 1, words[value_word], input);
    }
  }
  fail_truncated(input);
}

}  // namespace svmip
