#include "svmip/inspect/explain/explain.hpp"

#include "svmip/model/lowering.hpp"
#include "svmip/model/propagation.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/solvers/solve_model.hpp"

namespace svmip {
namespace {

Model linear_relaxation(const Model& model) {
  Model relaxed = continuous_relaxation(model.without_rows());
  relaxed.reserve(model.nonzeros());
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    if (model.is_plain(row_at(i))) {
      relaxed.add_row(model.rows()[i], model.terms(row_at(i)));
    } else {
      relaxed.add_row({}, {});  // It keeps the others in their places.
    }
  }
  return relaxed;
}

SolveOptions with_share(SolveOptions options, double fraction) {
  options.deadline = options.deadline.share(fraction);
  options.progress = {};
  return options;
}

void explain_infeasible(const Model& model, Stretch linear, const Solver& solver,
                        const SolveOptions& options, Reasons& reasons) {
  const bool is_linear = !model.is_discrete() && model.quadratic_rows().empty();
  reasons.conflict = find_conflict(model, reasons.result.proof(), linear.pressed, solver,
                                   with_share(options, is_linear ? 1 : 0.7));
  if (reasons.conflict->proof == Proof::Checked) reasons.result.backing = Backing::Checked;
  if (is_linear) {
    reasons.repair = std::move(linear.repair);
  } else if (solver.capabilities.covers(model.kind())) {
    reasons.repair = least_stretch(model, solver, with_share(options, 1)).repair;
  }
  if (!reasons.repair) {
    reasons.result.notices.push_back({"no-repair", "no repair was found; try {}",
                                      solver.capabilities.covers(model.kind())
                                          ? Message("a longer `time_limit`")
                                          : Message("`solver` scip")});
  }
}

}  // namespace

Reasons find_reasons(const Model& stated, const Solver& solver, const SolveOptions& options) {
  Model model = stated;
  open_huge_bounds(model);
  for (const Indicator& indicator : model.indicators()) require_binary(model, indicator);
  const double share = model.is_discrete() ? 0.5 : 1;
  Stretch linear =
      least_stretch(linear_relaxation(model), clp_solver(), with_share(options, share));
  Reasons reasons{{.status = Status::Infeasible, .backing = Backing::Checked}};
  SolveResult& result = reasons.result;
  if (linear.bound <= kFeasibilityTolerance && !propagate(model))
    result = solve_model(model, solver, options);
  if (result.status == Status::Infeasible) {
    explain_infeasible(model, std::move(linear), solver, options, reasons);
  } else if (result.status == Status::Unbounded) {
    reasons.ray = find_ray(model, with_share(options, 1));
    if (!reasons.ray)
      result.notices.push_back({"no-ray", "no straight ray was found that passes its check"});
    if (reasons.ray && !reasons.ray->whole)
      result.notices.push_back(
          {"fractional-ray",
           "the integer columns are whole only after a large number of the ray's steps"});
  } else if (has_point(result.status)) {
    reasons.conditioning = find_conditioning(model, result.point, options.deadline.with_grace(1));
    if (!reasons.conditioning)
      result.notices.push_back(
          {"no-basis", "no optimal basis was found whose condition could be measured"});
  } else if (result.stopped == Stopped::TimeLimit) {
    result.notices.push_back({"undecided",
                              "the time ran out before there was a verdict to explain; raise "
                              "`time_limit`, or try another `solver`"});
  }
  return reasons;
}

}  // namespace svmip
