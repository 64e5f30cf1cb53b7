#pragma once

#include "svmip/model/hazard.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

/// Throws CheckError unless a result's point satisfies the model and has the claimed objective.
/// With `leaks`, an indicator or a set that it misses is a notice there instead, and the result is
/// true.
bool require_valid(const Model& model, const SolveResult& result, NoticeList* leaks = nullptr);

/// Whether the point leaks through a big-M row. If so, adds a notice.
bool report_leaks(const Model& model, const SolveResult& result, NoticeList& notices);

/// The best point with the integers of this one, by Clp. Empty if there is none, or no time.
std::vector<double> polish(const Model& model, std::span<const double> point,
                           const Deadline& deadline);

/// A solver's bound, unless a feasible objective refutes it or an integer model's scaling makes it
/// worthless. Then a notice says so.
std::optional<double> credible_bound(const Model& model, const SolveResult& result, double feasible,
                                     double gap, NoticeList& notices);

/// Checks a result for a minimisation, repairs leaks and low precision, and sets its objective,
/// bound and status from what is left. Throws CheckError if no feasible point is.
SolveResult verify(const Model& model, SolveResult result, const SolveOptions& options);

}  // namespace svmip
