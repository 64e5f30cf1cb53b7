#include "svmip/sol/readers.hpp"

namespace svmip {
namespace {

std::string_view next_text(InputFile& input) {
  for (std::string_view line; input.next(line);) {
    if (!trim(line).empty()) return trim(line);
  }
  fail_truncated(input);
}

std::string_view last_word(std::string_view line) { return split_words(line).back(); }

Claim highs_claim(std::string_view status) {
  if (status == "Optimal") return Claim::Optimal;
  if (status == "Infeasible") return Claim::Infeasible;
  if (status == "Unbounded") return Claim::Unbounded;
  return contains(status, "infeasible or unbounded") ? Claim::InfeasibleOrUnbounded
                                                     : Claim::Feasible;
}

}  // namespace

Solution read_highs(InputFile& input) {
  Solution solution;
  solution.known_precision = Precision{12};
  next_text(input);  // "Model status"
  solution.status_text = next_text(input);
  solution.claim = highs_claim(solution.status_text);
  if (!solution.has_point()) return solution;
  next_text(input);  // "# Primal solution values"
  if (next_text(input) != "Feasible") {
    solution.claim = Claim::NoSolution;
    return solution;
  }
  std::string_view line;
  while (!(line = next_text(input)).starts_with("# Columns")) {  // Later versions add lines here.
    if (line.starts_with("Objective "))
      solution.objective = solution_number(last_word(line), input);
    const std::optional<double> bound = parse_number(last_word(line));
    if (line.starts_with("Objective_bound ") && bound && std::isfinite(*bound))
      solution.bound = bound;
  }
  // A negative count announces the sparse style, which lists only nonzeros.
  const std::string count(last_word(line));
  solution.omits_zeros = count.starts_with('-');
  for (std::size_t left = solution_index(count.substr(solution.omits_zeros ? 1 : 0), input);
       left > 0; --left) {
    const std::vector<std::string_view> words = split_words(next_text(input));
    if (words.size() < 2 || !input.line_complete()) fail_truncated(input);
    solution.add(words[0], solution.values.size(), words[1], input);
  }
  return solution;
}

}  // namespace svmip
