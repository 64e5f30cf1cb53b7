#include "svmip/train/take_answer.hpp"

#include "svmip/solvers/challenge.hpp"
#include "svmip/solvers/verify.hpp"
#include "svmip/train/accept/accept.hpp"
#include "svmip/train/own_proof.hpp"

namespace svmip {
namespace {

bool ends_without_rule(Status status) { return is_proved(status) && !has_point(status); }

/// Gives the outcome a result's verdict or bound, with its notices.
void adopt(const SolveResult& result, Outcome& outcome) {
  outcome.notices.insert(outcome.notices.end(), result.notices.begin(), result.notices.end());
  outcome.stopped = result.stopped;
  // A rule that passed its check outranks a proof that it misses a row by a hair.
  if (result.status == Status::Infeasible && outcome.best.found()) return;
  if (ends_without_rule(result.status)) {
    outcome.status = result.status;
    outcome.best = {};
    outcome.bound.reset();
    outcome.verdict_proof = result.proof();
  } else if (result.bound) {
    outcome.raise({*result.bound, result.proof()});
  }
}

}  // namespace

double take_answer(const SvmModel& svm, const SolveResult& result, Keep keep,
                   const SolveOptions& options, Outcome& outcome, double known) {
  NoticeList& notices = outcome.notices;
  notices.insert(notices.end(), result.notices.begin(), result.notices.end());

  outcome.stopped = result.stopped;
  known = std::min(known, outcome.best.objective);
  if (ends_without_rule(result.status) && !could_be(result.status, svm, known)) {
    throw CheckError(
        "the solver calls the model {}, which it is not; it ran out of time or precision, or "
        "solved another model",
        name_of(kStatusNames, result.status));
  }
  AcceptedPoint accepted;
  if (has_point(result.status)) accepted = accept_point(svm, result, options.deadline, notices);
  outcome.best.take(keep == Keep::Given ? accepted.given : accepted.best);
  Incumbent best = outcome.best;
  best.take(std::move(accepted.best));
  known = std::min(known, best.objective);

  const bool integer = svm.model().is_discrete();
  SolveResult claim{.status = result.status, .backing = result.backing, .stopped = result.stopped};
  if (best.found() && (integer || result.backing == Backing::Checked))
    claim.bound = credible_bound(svm.model(), result, known, options.gap, notices);
  if (has_point(claim.status)) {
    claim.objective = best.objective;
    claim.status = status_of(best.objective, claim.bound, options.gap);
  }
  const auto search = [&](const SolveOptions& brief) {
    OwnProof own = prove(svm, best, brief);
    known = std::min(known, own.best.objective);
    if (keep == Keep::Best || !outcome.best.found()) outcome.best.take(std::move(own.best));
    return own.result;
  };
  adopt(
      challenge(std::move(claim), {claims_verdict(result, options.gap), integer, search}, options),
      outcome);
  return known;
}

void finish_proof(const SvmModel& svm, const SolveOptions& options, Outcome& outcome) {
  OwnProof own = prove(svm, outcome.best, options);
  outcome.best.take(std::move(own.best));
  adopt(own.result, outcome);
}

}  // namespace svmip
