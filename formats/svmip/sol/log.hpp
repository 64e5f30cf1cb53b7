#pragma once

#include "svmip/base/named.hpp"
#include "svmip/sol/solution.hpp"

namespace svmip {

enum class Figure {
  Objective,
  Bound,
  FixedPointBound,  ///< With a fixed count of decimals. Elsewhere, short means exact.
  Gap,              ///< Absolute, and with more digits than the bound.
  NoGap,            ///< No number follows: the bound is the objective.
  RootBound,
  Seconds,
  Nodes,
};

enum class Fault { Parameter, Licence, Size };

/// What a solver's log says, and where. Of the entries that a line holds, the last counts.
struct LogGrammar {
  /// A figure that follows `marker`, on a line that begins with `start`.
  struct Mention {
    std::string_view start;
    std::string_view marker;
    Figure figure;
  };

  std::string_view version{};
  std::vector<std::string_view> new_runs{};   ///< Nothing before such a line counts.
  std::vector<std::string_view> summaries{};  ///< No result before such a line counts.
  std::vector<Named<Claim>> claims{};         ///< Only where solution files may not tell.
  std::vector<Mention> figures{};
  std::vector<Named<Fault>> faults{};
  /// From a line of the table of progress.
  std::optional<double> (*root_bound)(std::string_view line) = nullptr;
};

/// For a table that opens with the nodes done, the nodes left and the relaxation's objective.
std::optional<double> root_bound_by_nodes(std::string_view line);

/// What a solver's log adds to its solution file.
struct SolverLog {
  std::optional<double> objective{};
  std::optional<double> bound{};  ///< Moved outwards by what rounding in the log may hide.
  Claim claim = Claim::None;
  RunFacts facts{};
  std::optional<Fault> fault{};
  std::string fault_text{};
  bool has_ended = false;  ///< As a study's command records it.
};

inline constexpr std::string_view kEndOfRun = "svmip: the solver ended with code";

/// Reads a log by the profile of that solver, or by all if it has none. The last run counts.
SolverLog read_log(InputFile& input, Sense sense, std::string_view solver = {});
/// Of a very long log, this reads only the end.
SolverLog read_log(const std::string& path, std::string_view solver);

}  // namespace svmip
