#pragma once

#include <optional>
#include <string>
#include <vector>

#include "svmip/model/solve_result.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip {

/// What a solution file says about its point.
enum class Claim {
  None,  ///< The format has no status.
  Optimal,
  WithinGap,  ///< Optimal to a gap that the file does not give.
  Feasible,
  NoSolution,
  Infeasible,
  Unbounded,
  InfeasibleOrUnbounded,
};

struct SolutionValue {
  std::string name;          ///< Empty if the file goes by position.
  std::size_t position = 0;  ///< From 0.
  double value = 0;
};

/// A solution file as read, before it meets a model.
struct Solution {
  std::string path;
  std::string solver;
  Claim claim = Claim::None;
  std::string status_text;
  std::optional<double> objective;
  std::optional<double> bound;
  std::vector<SolutionValue> values;
  bool omits_zeros = false;
  std::vector<int> digit_counts = std::vector<int>(18);  ///< Values by their significant digits.
  std::optional<Precision> known_precision;
  std::vector<Solution> pool;  ///< Any further solutions in the file, until the best is chosen.

  [[nodiscard]] bool has_point() const { return claim <= Claim::Feasible; }
  /// As the format fixes it, or else as the values show it.
  [[nodiscard]] Precision precision() const;
  /// Adds the value written as `text` on the line that `input` last gave.
  void add(std::string_view name, std::size_t position, std::string_view text,
           const InputFile& input);
};

/// The finite number `text`, or an error at the line that `input` last gave.
double solution_number(std::string_view text, const InputFile& input);
std::size_t solution_index(std::string_view text, const InputFile& input);

[[noreturn]] void fail_truncated(const InputFile& input);

/// The solution as a point of `model`. Throws CheckError if its columns are not the model's.
/// A bare claim of optimality gives the claimed objective as the bound.
SolveResult match_solution(const Solution& solution, const Model& model);

}  // namespace svmip
