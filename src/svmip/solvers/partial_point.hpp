// Starts, which may give values for only some columns. NaN stands for the rest.
#pragma once

#include "svmip/solvers/solver.hpp"

namespace svmip {

/// A feasible point with the given values, or failing that with the given integers. `partial` may
/// be shorter than the model's columns. Empty if none was found in time.
std::vector<double> complete_point(const Model& model, std::vector<double> partial,
                                   const Deadline& deadline);

/// The same for the user's start, if there is one, in a share of the time. A notice says if it
/// fails.
std::vector<double> usable_start(const Model& model, const std::vector<double>& partial,
                                 const Deadline& deadline, NoticeList& notices);

/// The result, with any point of it completed. Throws CheckError if that cannot be done.
SolveResult completed(const Model& model, SolveResult result, const Deadline& deadline = {});

}  // namespace svmip
