#include "svmip/solvers/verify.hpp"

#include <algorithm>

#include "svmip/model/lowering.hpp"
#include "svmip/solvers/checked_search.hpp"
#include "svmip/solvers/in_process.hpp"

namespace svmip {

bool require_valid(const Model& model, const SolveResult& result, NoticeList* leaks) {
  const std::vector<Violation> violations = find_violations(model, result.point, result.precision);
  const auto is_switched = [](const Violation& each) {
    return each.kind == ViolationKind::Indicator || each.kind == ViolationKind::Set;
  };
  if (!violations.empty() && leaks != nullptr && std::ranges::all_of(violations, is_switched)) {
    leaks->push_back({"leak",
                      "the solver leaked through {}: {}; the rule was repaired, and costs more "
                      "than the solver claims",
                      count_of(violations.size(), "switched row"), describe(violations.front())});
  } else if (!violations.empty()) {
    throw CheckError(
        "the solution is infeasible: {} ({} in all); it may be truncated, or solve another model",
        describe(violations.front()), count_of(violations.size(), "violation"));
  }
  if (result.objective &&
      !objective_matches(model, result.point, *result.objective, result.precision)) {
    throw CheckError(
        "the solution claims objective {:.8g}, but its values give {:.8g}; it may be truncated, or "
        "solve another model",
        *result.objective, model.objective(result.point));
  }
  return !violations.empty();
}

bool report_leaks(const Model& model, const SolveResult& result, NoticeList& notices) {
  const std::vector<Violation> leaks = find_leaks(model, result.point, result.precision);
  if (leaks.empty()) return false;
  notices.push_back({"leak",
                     "big-M leak in {}: once the binaries are rounded, {}; they were fixed and the "
                     "rest solved again",
                     count_of(leaks.size(), "row"), describe(leaks.front())});
  return true;
}

std::vector<double> polish(const Model& model, std::span<const double> point,
                           const Deadline& deadline) {
  if (!within_own_search(model)) return {};
  const Model fixed = fix_integers(model, point);
  const SolveResult result =
      solve_continuous(fixed, round_integers(model, point), {.deadline = deadline.with_grace(0.2)});
  return has_point(result.status) && find_violations(model, result.point).empty()
             ? round_integers(model, result.point)
             : std::vector<double>();
}

std::optional<double> credible_bound(const Model& model, const SolveResult& result, double feasible,
                                     double gap, NoticeList& notices) {
  const std::optional<double> bound = result.bound;
  if (!bound) return std::nullopt;
  if (*bound - feasible > feasible - proving_bound(feasible, std::max(gap, kSolverTolerance))) {
    notices.push_back({"refuted-bound",
                       "the solver's bound of {:.8g} is wrong, since {:.8g} is feasible; it is "
                       "ignored. Bad scaling, or a loose gap in the solver, is the usual cause",
                       *bound, feasible});
    return std::nullopt;
  }
  if (result.backing != Backing::Word || !model.is_discrete()) return std::min(*bound, feasible);
  std::string hazard = scaling_hazard(model);
  if (hazard.empty() && is_tiny_objective(feasible))
    hazard = fmt::format("an objective as small as {:.3g}", feasible);
  if (!hazard.empty()) {
    notices.push_back(
        {"doubtful-bound",
         "with {}, solvers claim wrong optima, so the bound of {:.8g} is ignored; scale "
         "the data, or use the in-process cbc",
         hazard, *bound});
    return std::nullopt;
  }
  return std::min(*bound, feasible);
}

SolveResult verify(const Model& model, SolveResult result, const SolveOptions& options) {
  if (!has_point(result.status)) return result;
  require_valid(model, result);
  const bool leaked = report_leaks(model, result, result.notices);
  std::vector<double> polished;
  if (leaked || result.precision.digits < 12)
    polished = polish(model, result.point, options.deadline);
  if (leaked && polished.empty()) {
    throw CheckError(
        "the solution relies on a big-M leak, and no point has its rounded binaries; lower M or "
        "use indicators");
  }
  const bool keep =
      polished.empty() || (!leaked && result.precision.digits >= 12 &&
                           gap_closed(model.objective(result.point), model.objective(polished), 0));
  result.point = keep ? round_integers(model, result.point) : std::move(polished);
  result.objective = model.objective(result.point);
  result.bound = credible_bound(model, result, *result.objective, options.gap, result.notices);
  result.status = status_of(*result.objective, result.bound, options.gap);
  return result;
}

}  // namespace svmip
