#include "svmip/exchange/decode.hpp"

#include "svmip/solvers/challenge.hpp"
#include "svmip/solvers/partial_point.hpp"
#include "svmip/train/accept/accept.hpp"
#include "svmip/train/margin.hpp"
#include "svmip/train/take_answer.hpp"

namespace svmip {
namespace {

/// For a solver that says only "infeasible or unbounded".
Status likelier_verdict(const SvmModel& svm, double known, NoticeList& notices) {
  if (!could_be(Status::Unbounded, svm, known)) return Status::Infeasible;
  if (!could_be(Status::Infeasible, svm, known)) return Status::Unbounded;
  notices.push_back(
      {"ambiguous-verdict", "the solver does not tell infeasible from unbounded here"});
  return Status::Infeasible;
}

/// Says what is known beyond the solution.
void qualify(const SvmModel& svm, const SolveResult& claimed, double best,
             const SolveOptions& options, Outcome& outcome) {
  if (!gap_closed(outcome.best.objective, best, options.gap)) {
    outcome.notices.push_back({"better-rule", "a better rule exists, with objective {:.8g}{}", best,
                               svm.edits() == Edits::Unknown ? "" : "; training finds it"});
  }
  if (!claimed.bound) {
    outcome.notices.push_back(
        {"no-bound", "the solution file gives no bound; `log` takes it from the solver's log"});
  }
}

/// What an edit to the file may have made invalid.
std::string_view edit_caveat(const Manifest& manifest, const Model& model) {
  if (manifest.tightened)
    return ", which was tightened without the edit and so may have lost better rules";
  if (manifest.valid_big_m || manifest.options.points ||
      (manifest.constrained && model.integers() > 0))
    return ", whose big-M values and bounds were derived without the edit and may cut off better "
           "rules";
  return "";
}

}  // namespace

Training decode(Model model, Manifest manifest, const Solution& solution,
                const SolveOptions& options) {
  const Problem problem(std::make_shared<Dataset>(std::move(manifest.data)), manifest.options,
                        constraints_for(manifest.options, manifest.preprocessing));
  if (model.header().sense == Sense::Maximise)
    throw InputError("the model now maximises, so it is no longer this SVM; restore its sense");
  if (!model.quadratic_rows().empty())
    throw InputError(
        "the model now has quadratic rows, under which svmip cannot check a rule; audit the "
        "solution instead");
  const std::string difference = manifest.model.difference(model);
  const SvmModel svm(problem, std::move(model),
                     !difference.empty()    ? Edits::Unknown
                     : manifest.constrained ? Edits::Added
                                            : Edits::None);
  const double known =
      difference.empty() ? manifest.known_objective.value_or(kInfinity) : kInfinity;
  SolveResult claimed = completed(svm.model(), match_solution(solution, svm.model()));
  if (!difference.empty()) {
    claimed.notices.push_back(
        {"edited-model",
         "the model differs from the one exported ({}); the result is for the edited file{}",
         difference, edit_caveat(manifest, svm.model())});
  }
  if (solution.claim == Claim::InfeasibleOrUnbounded)
    claimed.status = likelier_verdict(svm, known, claimed.notices);
  claimed.stopped = Stopped::Solver;

  Outcome outcome;
  outcome.solver = solution.solver;
  outcome.has_added_rows = svm.constrained();
  try {
    const double best = take_answer(svm, claimed, Keep::Given, options, outcome, known);
    // A solver may stop at an unbounded relaxation, and write out the start that it was given.
    if (problem.is_unbounded() && !outcome.bound && !is_proved(outcome.status))
      finish_proof(svm, challenge_options(options, svm.model().is_discrete()), outcome);
    if (outcome.best.found() && has_point(claimed.status))
      qualify(svm, claimed, best, options, outcome);
  } catch (const CheckError& error) {
    throw CheckError("{}: {}", solution.path, error.message());
  }
  conclude(problem, options.gap, outcome);
  if (manifest.margin_unsettled) unsettled_margin(problem, Stopped::Solver).qualify(outcome);

  Training training(problem.options(), std::move(manifest.preprocessing),
                    std::move(manifest.classes), problem.size());
  training.add(problem, std::move(outcome), {});
  if (has_point(training.status)) training.finish(Examples::of(problem.data()));
  return training;
}

}  // namespace svmip
