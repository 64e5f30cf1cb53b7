#include "svmip/train/own_proof.hpp"

#include "svmip/cards/beam.hpp"
#include "svmip/cards/item_table.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/solvers/checked_search.hpp"
#include "svmip/spatial/searches.hpp"
#include "svmip/train/accept/accept.hpp"
#include "svmip/train/coarse_rules.hpp"
#include "svmip/train/start.hpp"

namespace svmip {
namespace {

/// The methods that need no model are far quicker, where they apply.
void prove_without_model(const Problem& problem, const SolveOptions& options, OwnProof& proof) {
  if (suits_card_search(problem)) {
    proof.best.take(find_good_card(problem, options));
    const SearchResult searched = make_search(problem, proof.best)->run(options);
    proof.best.take(searched.best);
    proof.result.bound = searched.bound;
  } else if (!problem.loss().is_capped()) {
    Outcome fitted = find_start(problem, options, Effort::Cheap);
    proof.best.take(std::move(fitted.best));
    proof.result.status = fitted.status;
    proof.result.bound = fitted.lower_bound();
  } else if (suits_whole_search(problem)) {
    proof.best.offer(problem, problem.constant_rule());
    if (!proof.best.found()) return;
    SolveOptions share = options;
    share.deadline = options.deadline.share(0.5);
    const SearchResult searched = make_search(problem, proof.best)->run(share);
    offer_within_big_m(problem, searched.best, options.deadline, proof.best);
    proof.result.bound = searched.bound;
  }
}

void prove_on_model(const SvmModel& stated, const SolveOptions& options, OwnProof& proof) {
  SolveResult found = checked_search(stated.model(), stated.start_from(proof.best), options);
  if (has_point(found.status)) {
    try {
      NoticeList unseen;
      proof.best.take(accept_point(stated, found, options.deadline, unseen).best);
    } catch (const CheckError&) {
      found.lacked_digits = true;
    }
    // The model has a better point than any rule in doubles has come to.
    found.lacked_digits |=
        !gap_closed(proof.best.objective, found.objective.value_or(kInfinity), options.gap);
  }
  proof.result.status = found.status;
  proof.result.bound = std::max(proof.result.bound, found.bound);
  proof.result.lacked_digits = found.lacked_digits;
}

}  // namespace

OwnProof prove(const SvmModel& svm, const Incumbent& known, const SolveOptions& options) {
  const Problem& problem = svm.problem();
  OwnProof proof{.best = known};
  SolveResult& result = proof.result;
  const auto has_verdict = [&] {
    // A bound that a rule has beaten was spoilt by rounding.
    if (result.bound && !gap_closed(*result.bound, proof.best.objective, options.gap))
      result.bound.reset();
    if (result.status != Status::Infeasible && result.status != Status::Unbounded) {
      result.status = proof.best.found()
                          ? status_of(proof.best.objective, result.bound, options.gap)
                          : Status::NoSolution;
    }
    return is_proved(result.status);
  };
  if (!svm.constrained() || (svm.edits() == Edits::None && suits_card_search(problem)))
    prove_without_model(problem, options, proof);
  if (!has_verdict() && !options.deadline.reached())
    prove_on_model(svm.as_stated(options.deadline), options, proof);
  if (!has_verdict()) result.stopped = options.deadline.ending();
  if (!is_proved(result.status) && result.lacked_digits && svm.edits() == Edits::None) {
    offer_coarse_rules(problem, options, proof.best);
    has_verdict();
  }
  if (has_point(result.status)) result.objective = proof.best.objective;
  return proof;
}

}  // namespace svmip
