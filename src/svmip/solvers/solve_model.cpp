#include "svmip/solvers/solve_model.hpp"

#include <algorithm>

#include "svmip/model/lowering.hpp"
#include "svmip/model/propagation.hpp"
#include "svmip/model/sets.hpp"
#include "svmip/solvers/challenge.hpp"
#include "svmip/solvers/partial_point.hpp"
#include "svmip/solvers/verify.hpp"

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

SolveResult solve_model(Model model, const Solver& solver, const SolveOptions& options,
                        std::optional<double> big_m, const std::vector<double>& partial_start) {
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
  std::vector<double> start;
  if (!partial_start.empty()) {
    start = complete_point(model, partial_start, options.deadline.share(0.3));
    if (start.empty())
      notices.push_back(
          {"start-unused",
           "no feasible point was found with the values of `start`, so it is not used"});
  }
  if (options.log)
    options.log(fmt::format("svmip: {} on {} {}\n", solver.name, model.kind() == "QP" ? "a" : "an",
                            model.kind()));
  SolveResult result = solver.solve(model, start, inner);
  if (!start.empty() && result.status == Status::NoSolution) {
    result.status = Status::Feasible;
    result.point = std::move(start);
  }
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
