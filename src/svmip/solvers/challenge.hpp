// The one policy on how far a solver is believed. Its verdict stands only as far as svmip's own
// search lets it. On a continuous model that search is the proof. On an integer model it is brief,
// and can only speak against the solver.
#pragma once

#include "svmip/solvers/solver.hpp"

namespace svmip {

/// Whether a result claims to be optimal, infeasible or unbounded.
bool claims_verdict(const SolveResult& result, double gap);

/// The options for svmip's own search after a claim.
SolveOptions challenge_options(SolveOptions options, bool integer);

struct Challenger {
  bool has_verdict;  ///< Whether the solver claimed one, before its answer was checked.
  bool integer;
  /// svmip's own search. Its result has an objective only if its point is usable.
  std::function<SolveResult(const SolveOptions&)> search;
};

/// Takes a verified result for a minimisation, and returns it with only such a verdict and bound as
/// have survived. svmip's own answer replaces one that it has refuted.
SolveResult challenge(SolveResult claim, const Challenger& challenger, const SolveOptions& options);
/// The same, with the checked search of the model.
SolveResult challenge(const Model& model, SolveResult claim, bool has_verdict,
                      const SolveOptions& options);

}  // namespace svmip
