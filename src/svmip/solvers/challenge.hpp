// A solver's verdict stands only as far as svmip's own search lets it. On a continuous model that
// search is the proof. On an integer model it is brief, and can only speak against the solver.
#pragma once

#include "svmip/solvers/solver.hpp"

namespace svmip {

/// Whether a result claims to be optimal, infeasible or unbounded.
bool claims_verdict(const SolveResult& result, double gap);

/// The options for svmip's own search after a claim.
SolveOptions challenge_options(SolveOptions options, bool integer);

/// What that search has shown about a claim.
enum class Challenge {
  Passed,   ///< It agrees, or it ran out of time with nothing against the claim.
  Doubted,  ///< Rounding kept it from confirming the claim, which may be due to rounding too.
  Refuted,
};

/// `claimed` is a verdict, and `objective` that of its point or infinity. `own` has an objective
/// only if its point is usable.
Challenge weigh(Status claimed, double objective, const SolveResult& own, double gap);

/// Says why a claim was set aside, for a challenge that it did not pass or a proof that is missing.
Notice challenge_notice(Status claimed, Challenge challenge, const SolveResult& own);

/// Takes a verified result for a minimisation, and returns it with only such a verdict and bound as
/// have survived. svmip's own answer replaces one that it has refuted.
SolveResult challenge(const Model& model, SolveResult claim, bool has_verdict,
                      const SolveOptions& options);

}  // namespace svmip
