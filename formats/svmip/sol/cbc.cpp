#include <array>
#include <cstring>

#include "svmip/sol/readers.hpp"

namespace svmip {
namespace {

Claim claim_of(const std::string& status) {
  if (contains(status, "infeasible")) return Claim::Infeasible;
  if (contains(status, "unbounded")) return Claim::Unbounded;
  if (contains(status, "no integer solution")) return Claim::NoSolution;
  if (contains(status, "within gap")) return Claim::WithinGap;
  if (status.starts_with("optimal")) return Claim::Optimal;
  return status.starts_with("stopped") || status.starts_with("feasible") ? Claim::Feasible
                                                                         : Claim::NoSolution;
}

}  // namespace

Solution read_cbc_text(InputFile& input) {
  Solution solution;
  solution.omits_zeros = true;
  solution.known_precision = Precision{8};
  std::vector<std::string_view> words;
  for (std::string_view line; input.next(line);) {
    split_words(line, words);
    if (words.empty()) continue;
    if (!input.line_complete()) fail_truncated(input);
    if (solution.status_text.empty()) {
      solution.status_text = trim(line.substr(0, line.find(" - objective ")));
      solution.claim = claim_of(lower_case(solution.status_text));
      if (!solution.has_point()) break;
      if (!contains(line, "bjective value")) continue;  // python-mip writes 0 there.
    }
    if (contains(line, "bjective value")) {
      solution.objective = solution_number(words.back(), input);
      continue;
    }
    if (solution.values.empty() && trim(line) == solution.status_text) continue;
    if (words[0] == "**") words.erase(words.begin());  // Marks a value outside its bounds.
    if (words.size() < 3) input.fail("expected INDEX NAME VALUE; the solution file is damaged");
    const std::size_t position = solution_index(words[0], input);
    // With -printingOptions all, the rows come first and the index then starts again.
    if (!solution.values.empty() && position <= solution.values.back().position)
      solution.values.clear();
    solution.add(words[1], position, words[2], input);
  }
  return solution;
}

Solution read_cbc_binary(InputFile& input) {
  const std::string_view bytes = input.rest();
  std::array<std::uint32_t, 2> sizes{};
  std::memcpy(sizes.data(), bytes.data(), std::min(bytes.size(), sizeof sizes));
  const std::size_t rows = sizes[0];
  const std::size_t columns = sizes[1];
  if (bytes.size() != 8 * (2 + 2 * rows + 2 * columns)) {
    throw FileError(
        "{}: this is neither text nor a whole binary solution from Cbc; if it is truncated, copy "
        "it again",
        input.path());
  }
  const auto number_at = [&](std::size_t place) {
    double value = 0;
    std::memcpy(&value, bytes.data() + 8 * (1 + place), sizeof value);
    return value;
  };
  Solution solution;
  solution.known_precision = Precision{};
  solution.objective = number_at(0);
  for (std::size_t j = 0; j < columns; ++j)
    solution.values.push_back({"", j, number_at(1 + 2 * rows + j)});
  return solution;
}

}  // namespace svmip
