#include "svmip/train/decode.hpp"

#include "svmip/formulate/constrained_model.hpp"
#include "svmip/solve/verify.hpp"
#include "svmip/train/absorb.hpp"
#include "svmip/train/first_rule.hpp"
#include "svmip/train/known_point.hpp"

namespace svmip {
namespace {

/// The user's rows, bounds and costs count, so the point must satisfy the model as it stands.
void decode_edited(const SvmModel& svm, const SolveResult& claimed, Formulated formulated,
                   double known, const SolveOptions& options, Outcome& outcome) {
  const SolveResult checked = verify(svm.model(), claimed, options);
  const KnownPoint point =
      check_as_rule(svm, svm.model(), checked.point, formulated, options.deadline);
  if (!has_point(point.status)) {
    throw CheckError(
        "the solution meets the limits on its weights only to the solver's tolerance, and no rule "
        "near it meets them; export with --scale standard");
  }
  take_point(svm, svm.model(), point, outcome);
  if (!gap_closed(point.objective, svm.model().objective(checked.point), options.gap)) {
    outcome.notices.emplace_back(
        "the solver's objective relied on its tolerances, so the rule was repaired; export with "
        "--scale standard");
  }
  outcome.bound = credible_bound(svm.model(), checked, std::min(known, point.objective),
                                 options.gap, outcome.notices);
  outcome.notices.insert(outcome.notices.end(),
                         checked.notices.begin() + std::ssize(claimed.notices),
                         checked.notices.end());
}

void decode_exported(const SvmModel& svm, const SolveResult& claimed, double known,
                     const SolveOptions& options, Outcome& outcome) {
  outcome.best = absorb(svm, claimed, options.deadline, outcome.notices);
  // A continuous model is solved again if that is quick or the claim falls short. Clp and Cbc have
  // been seen to call a QP optimal 16% above its optimum.
  const Problem& problem = svm.problem();
  const bool falls_short =
      claimed.status == Status::Optimal &&
      status_of(outcome.best.objective, claimed.bound, options.gap) != Status::Optimal;
  std::optional<double> own_bound;
  if (!problem.loss().is_capped() && (problem.quadratic() || falls_short)) {
    const Outcome own = first_rule(problem, options);
    known = own.best.objective;
    if (falls_short) own_bound = own.bound;
  }
  const double feasible = std::min(outcome.best.objective, known);
  outcome.bound = credible_bound(svm.model(), claimed, feasible, options.gap, outcome.notices);
  if (own_bound > outcome.bound) outcome.bound = std::min(*own_bound, feasible);
  if (!gap_closed(outcome.best.objective, feasible, options.gap)) {
    outcome.notices.push_back(fmt::format(
        "a better rule exists, with objective {:.8g}; 'svmip train' finds it", feasible));
  }
}

[[noreturn]] void refuse_verdict(const Solution& solution, Status status) {
  throw CheckError(
      "{}: the solver calls the model {}, which it is not; the file is for another model, or the "
      "solver ran out of time or precision",
      solution.path, name_of(kStatusNames, status));
}

/// Unless a hard margin or an edit is the cause, these verdicts on an SVM model are false.
void doubt_verdict(const Problem& problem, const Solution& solution, Status status) {
  const bool possible = status == Status::Infeasible
                            ? problem.loss().forbids_misses() && !problem.traits().chooses_margin
                            : problem.traits().chooses_margin && problem.loss() == kHinge &&
                                  problem.options().c < rsvm_threshold(problem);
  if (!possible && status != Status::NoSolution) refuse_verdict(solution, status);
}

struct KnownToBe {
  bool feasible;
  bool bounded;
};

Status constrained_verdict(const Solution& solution, Status status, KnownToBe known,
                           Notices& notices) {
  if (solution.claim == Claim::InfeasibleOrUnbounded) {
    status = known.feasible ? Status::Unbounded : Status::Infeasible;
    if (!known.feasible && !known.bounded)
      notices.emplace_back("the solver does not tell infeasible from unbounded here");
  }
  if ((status == Status::Infeasible && known.feasible) ||
      (status == Status::Unbounded && known.bounded))
    refuse_verdict(solution, status);
  return status;
}

/// What an edit to the file may have made invalid.
std::string_view edit_caveat(const Manifest& manifest, const Model& model) {
  if (manifest.tightened)
    return ", which was tightened without the edit and so may have lost better rules";
  if (manifest.valid_big_m || (manifest.constrained && model.integers() > 0))
    return ", whose big-M values and bounds were derived without the edit and may cut off better "
           "rules";
  return "";
}

}  // namespace

Training decode(Model model, Manifest manifest, const Solution& solution,
                const SolveOptions& options) {
  const Problem problem(std::make_shared<Dataset>(std::move(manifest.data)),
                        {manifest.formulation, manifest.c, manifest.kernel,
                         manifest.hard_margin ? Margin::Hard : Margin::Soft, manifest.fixed_big_m});
  if (model.header().sense == Sense::Maximise)
    throw InputError("the model now maximises, so it is no longer this SVM; restore its sense");
  const std::string difference = manifest.model.difference(model);
  const bool as_formulated = difference.empty() && !manifest.constrained;
  const SvmModel svm(problem, std::move(model));
  SolveResult claimed = match_solution(solution, svm.model());
  if (solution.claim == Claim::InfeasibleOrUnbounded && problem.traits().chooses_margin)
    claimed.status = Status::Unbounded;

  Outcome outcome;
  outcome.status = claimed.status;
  outcome.solver = solution.solver;
  outcome.notices = claimed.notices;
  if (!difference.empty()) {
    outcome.notices.push_back(fmt::format(
        "the model differs from the one exported ({}); the result is for the edited file{}",
        difference, edit_caveat(manifest, svm.model())));
  }
  if (has_point(claimed.status)) {
    try {
      const double known =
          difference.empty() ? manifest.known_objective.value_or(kInfinity) : kInfinity;
      as_formulated
          ? decode_exported(svm, claimed, known, options, outcome)
          : decode_edited(svm, claimed,
                          difference.empty() ? Formulated::Intact : Formulated::MaybeEdited, known,
                          options, outcome);
    } catch (const CheckError& error) {
      throw CheckError("{}: {}", solution.path, error.what());
    }
    outcome.status = status_of(outcome.best.objective, outcome.bound, options.gap);
    if (!solution.bound && solution.claim != Claim::Optimal) {
      outcome.notices.emplace_back(
          "the solution file gives no bound; --log takes it from the solver's log");
    } else if (!solution.bound && solution.solver == "highs" && svm.model().integers() > 0) {
      outcome.notices.emplace_back(
          "HiGHS writes Optimal at whatever gap it was given; --log checks its bound");
    }
  } else if (as_formulated) {
    doubt_verdict(problem, solution, claimed.status);
  } else {
    outcome.status = constrained_verdict(solution, claimed.status,
                                         {difference.empty() && manifest.known_objective,
                                          difference.empty() && has_cost_floor(svm.model())},
                                         outcome.notices);
  }

  outcome.stopped = confirmed(Stopped::Solver, outcome.status);

  Training training(problem.options(), std::move(manifest.preprocessing),
                    std::move(manifest.classes), problem.size());
  training.add(problem, std::move(outcome), {});
  if (has_point(training.status)) training.finish(Examples::of(problem.data()));
  return training;
}

}  // namespace svmip
