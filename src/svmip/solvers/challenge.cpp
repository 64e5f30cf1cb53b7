#include "svmip/solvers/challenge.hpp"

#include <algorithm>

#include "svmip/solvers/checked_search.hpp"

namespace svmip {
namespace {

/// Long enough to settle a model with a dozen binaries, which is where a user would notice.
constexpr double kChallengeSeconds = 0.5;

/// What svmip's own search has shown about a claim.
enum class Challenge {
  Passed,   ///< It agrees, or it ran out of time with nothing against the claim.
  Doubted,  ///< Rounding kept it from confirming the claim, which may be due to rounding too.
  Refuted,
};

/// `claimed` is a verdict, and `objective` that of its point or infinity.
Challenge weigh(Status claimed, double objective, const SolveResult& own, double gap) {
  if (own.status == Status::Infeasible || own.status == Status::Unbounded) {
    if (own.status == claimed) return Challenge::Passed;
    // A point that passed its check outranks a proof that it misses a row by a hair.
    return own.status == Status::Infeasible && has_point(claimed) ? Challenge::Doubted
                                                                  : Challenge::Refuted;
  }
  const bool refuted = claimed == Status::Unbounded ? own.bound.has_value()
                       : claimed == Status::Infeasible
                           ? own.objective.has_value()
                           : !gap_closed(objective, own.objective.value_or(objective), gap);
  if (refuted) return Challenge::Refuted;
  if (has_point(claimed) && own.bound && gap_closed(objective, *own.bound, gap))
    return Challenge::Passed;
  return own.lacked_digits || own.stopped == Stopped::Proved ? Challenge::Doubted
                                                             : Challenge::Passed;
}

Notice challenge_notice(Status claimed, Challenge challenge, const SolveResult& own) {
  const std::string_view verdict =
      name_of(kStatusNames, has_point(claimed) ? Status::Optimal : claimed);
  if (challenge == Challenge::Refuted) {
    return {"refuted-verdict",
            "the solver's verdict of {} is wrong, since svmip's own search {}. Bad scaling, or a "
            "solution to another model, is the usual cause",
            verdict,
            own.objective
                ? std::string(has_point(claimed) ? "finds a better point" : "finds a point")
            : is_proved(own.status)
                ? fmt::format("proves the model {}", name_of(kStatusNames, own.status))
                : std::string("bounds the objective")};
  }
  return {"unconfirmed-verdict", "the solver's verdict of {} could not be confirmed, because {}",
          verdict,
          challenge == Challenge::Doubted
              ? Message("the problem is too badly conditioned for floating point; rescale it, as "
                        "`scale` standard does for data")
              : Message("the time ran out; raise `time_limit`")};
}

}  // namespace

bool claims_verdict(const SolveResult& result, double gap) {
  if (!has_point(result.status)) return is_proved(result.status);
  return result.bound && result.objective ? gap_closed(*result.objective, *result.bound, gap)
                                          : result.status == Status::Optimal;
}

SolveOptions challenge_options(SolveOptions options, bool integer) {
  options.deadline = options.deadline.with_grace(kChallengeSeconds);
  if (integer) options.deadline = options.deadline.within(kChallengeSeconds);
  options.progress = {};
  return options;
}

SolveResult challenge(SolveResult claim, const Challenger& challenger,
                      const SolveOptions& options) {
  if (claim.backing == Backing::Checked) return claim;
  const bool integer = challenger.integer;
  const Status claimed = claim.status;
  if (!integer) {
    claim.bound.reset();
    claim.status = has_point(claimed) ? Status::Feasible : Status::NoSolution;
  }
  if (!challenger.has_verdict) return claim;
  SolveResult own = challenger.search(challenge_options(options, integer));
  const double objective = claim.objective.value_or(kInfinity);
  const Challenge outcome = weigh(claimed, objective, own, options.gap);
  if (outcome == Challenge::Passed && is_proved(claim.status)) return claim;
  if (has_point(claimed) && outcome != Challenge::Refuted) {
    own.only_nearly_feasible = own.status == Status::Infeasible;
    own.point = std::move(claim.point);
    own.objective = objective;
    if (own.bound) own.bound = std::min(*own.bound, objective);
    own.status = status_of(objective, own.bound, options.gap);
  }
  own.notices = std::move(claim.notices);
  if (outcome != Challenge::Passed || (!integer && !is_proved(own.status)))
    own.notices.push_back(challenge_notice(claimed, outcome, own));
  own.stopped = std::max(claim.stopped, integer ? options.deadline.ending() : own.stopped);
  return own;
}

SolveResult challenge(const Model& model, SolveResult claim, bool has_verdict,
                      const SolveOptions& options) {
  if (!within_own_search(model)) return claim;
  const auto search = [&model, start = claim.point](const SolveOptions& brief) {
    return checked_search(model, start, brief);
  };
  return challenge(std::move(claim), {has_verdict, model.is_discrete(), search}, options);
}

}  // namespace svmip
