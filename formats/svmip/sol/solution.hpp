#pragma once

#include <optional>
#include <string>
#include <vector>

#include "svmip/model/solve_result.hpp"
#include "svmip/modelfile/model_file.hpp"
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

inline constexpr std::array<Named<Claim>, 8> kClaimNames{
    {{"", Claim::None},
     {"optimal", Claim::Optimal},
     {"within_gap", Claim::WithinGap},
     {"feasible", Claim::Feasible},
     {"no_solution", Claim::NoSolution},
     {"infeasible", Claim::Infeasible},
     {"unbounded", Claim::Unbounded},
     {"infeasible_or_unbounded", Claim::InfeasibleOrUnbounded}}};

struct SolutionValue {
  std::string name;          ///< Empty if the file goes by position.
  std::size_t position = 0;  ///< From 0: as the file gives it, or else its place in the file.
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
  bool is_partial = false;  ///< A start, which may leave out the continuous columns.
  RunFacts facts;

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

/// The values by the model's columns, with NaN for each that the file leaves out. Throws CheckError
/// for a column that is neither the model's nor the solver's own.
std::vector<double> given_values(const Solution& solution, const Model& model);

/// The solution as a point of `model`. Throws CheckError if its columns are not the model's. A
/// partial solution leaves NaN for the continuous columns that it lacks. A claim of optimality
/// stands for a bound only where it means that no gap is left.
SolveResult match_solution(const Solution& solution, const Model& model,
                           std::span<const HelperColumn> helpers = {});

}  // namespace svmip
