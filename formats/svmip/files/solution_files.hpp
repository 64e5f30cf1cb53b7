#pragma once

#include <span>

#include "svmip/sol/log.hpp"

namespace svmip {

struct SolutionFormatInfo {
  std::string_view name;
  std::string_view solver;
  std::string_view summary;
  bool (*recognises)(std::string_view start);
  Solution (*read)(InputFile&);
};

/// In the order in which they are tried.
std::span<const SolutionFormatInfo> solution_formats();

/// Reads a solution in the named format, or else in the one that its content shows.
Solution read_solution(InputFile& input, std::string_view format = {},
                       Sense sense = Sense::Minimise);
Solution read_solution(const std::string& path, std::string_view format = {},
                       Sense sense = Sense::Minimise);

/// Takes the bound, and any status that the solution lacks, from the log of the same run. Throws
/// CheckError if the log ends with another objective.
void add_log(Solution& solution, const SolverLog& log);

}  // namespace svmip
