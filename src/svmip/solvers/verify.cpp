#include "svmip/solvers/verify.hpp"

#include <algorithm>

#include "svmip/model/lowering.hpp"
#include "svmip/model/propagation.hpp"
#include "svmip/model/sets.hpp"
#include "svmip/solvers/challenge.hpp"
#include "svmip/solvers/checked_search.hpp"
#include "svmip/solvers/in_process.hpp"

namespace svmip {
namespace {

Model fit_to_solver(Model model, const Solver& solver, std::optional<double> big_m,
                    NoticeList& notices) {
  model = lower_sets(model, solver.capabilities.kept_in(model));
  if (model.indicators().empty()) return model;
  for (const Indicator& indicator : model.indicators()) require_binary(model, indicator);
  const bool trusted = solver.is_trusted();
  if (solver.capabilities.indicators && !trusted) return model;
  std::vector<double> values = derive_big_m(model, trusted ? kInfinity : big_m, notices);
  if (trusted)
    std::ranges::replace_if(
        values, [](double m) { return m >= kUntrustedBigM; }, kInfinity);
  return lower_indicators(model, values);
}

bool has_crossed_bounds(const Model& model) {
  const auto crossed = [](const auto& item) {
    return item.lower > item.upper + kFeasibilityTolerance || item.lower == kInfinity ||
           item.upper == -kInfinity;
  };
  const auto no_integer = [](const Column& column) {
    return column.is_integer() &&
           std::ceil(column.lower - kNegligible) > column.upper + kNegligible;
  };
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    if (crossed(model.rows()[i]) && model.indicator_of(row_at(i)) == nullptr) return true;
  }
  return std::ranges::any_of(model.columns(), no_integer) ||
         std::ranges::any_of(model.columns(), crossed);
}

}  // namespace

void open_huge_bounds(Model& model) {
  const auto open = [](auto& item) {
    for (double* end : {&item.lower, &item.upper}) {
      if (std::abs(*end) >= kHugeBound) *end = std::copysign(kInfinity, *end);
    }
  };
  for (std::size_t j = 0; j < model.columns().size(); ++j) open(model.column(column_at(j)));
  for (std::size_t i = 0; i < model.rows().size(); ++i) open(model.row(row_at(i)));
}

void require_valid(const Model& model, const SolveResult& result) {
  const std::vector<Violation> violations = find_violations(model, result.point, result.precision);
  if (!violations.empty()) {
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

SolveResult solve_model(Model model, const Solver& solver, const SolveOptions& options,
                        std::optional<double> big_m) {
  solver.capabilities.require(model.kind(), solver.name);
  const double sign = model.header().sense == Sense::Maximise ? -1 : 1;
  const auto in_sense = [sign](std::optional<double> value) {
    return value ? std::optional(sign * *value + 0.0) : std::nullopt;
  };
  model.minimise();
  open_huge_bounds(model);
  NoticeList notices;
  const std::size_t columns = model.columns().size();
  if (model.is_discrete()) model = fit_to_solver(std::move(model), solver, big_m, notices);
  if (has_crossed_bounds(model) || (solver.is_trusted() && propagate(model)))
    return {.status = Status::Infeasible, .backing = Backing::Checked};
  SolveOptions inner = options;
  if (options.progress)
    inner.progress = [&](const Progress& now) {
      options.progress({in_sense(now.objective), in_sense(now.bound)});
    };
  SolveResult result = solver.solve(model, {}, inner);
  const bool has_verdict = claims_verdict(result, options.gap);
  try {
    result = verify(model, std::move(result), options);
  } catch (const CheckError&) {
    if (model.columns().size() == columns) throw;
    throw CheckError(
        "{}'s solution fails its check under the big-M rows that stand in for sets and "
        "semi-continuous columns; tighten their bounds, or use `solver` scip",
        solver.name);
  }
  result = challenge(model, std::move(result), has_verdict, options);
  result.notices.insert(result.notices.begin(), notices.begin(), notices.end());
  result.stopped = confirmed(result.stopped, result.status);
  if (result.stopped == Stopped::Precision && result.notices.empty()) {
    result.notices.push_back({"precision",
                              "the proof ran out of floating-point digits; rescale the model so "
                              "that its coefficients are nearer to 1"});
  }
  if (!result.point.empty()) result.point.resize(columns);
  for (double& multiplier : result.multipliers) multiplier = sign * multiplier + 0.0;
  result.objective = in_sense(result.objective);
  result.bound = in_sense(result.bound);
  return result;
}

}  // namespace svmip
