#include "svmip/inspect/explain/explain.hpp"

#include <algorithm>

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

/// `linear` is the least stretch of the relaxation, if that has been sought.
void explain_infeasible(const Model& model, std::optional<Stretch> linear, const Solver& solver,
                        const SolveOptions& options, Reasons& reasons) {
  const bool is_linear = !model.is_discrete() && model.quadratic_rows().empty();
  reasons.conflict =
      find_conflict(model, reasons.result.proof(), linear ? linear->pressed : std::vector<RowId>(),
                    solver, with_share(options, is_linear && linear ? 1 : 0.7));
  if (reasons.conflict->proof == Proof::Checked) reasons.result.backing = Backing::Checked;
  if (is_linear) {
    reasons.repair = linear ? std::move(linear->repair)
                            : least_stretch(model, clp_solver(), with_share(options, 1)).repair;
  } else if (solver.capabilities.covers(model.kind())) {
    reasons.repair = least_stretch(model, solver, with_share(options, 1)).repair;
  }
  if (!reasons.repair) {
    reasons.result.notices.push_back({"no-repair", "no repair was found; {}",
                                      options.deadline.reached() ? Message("raise `time_limit`")
                                      : solver.name == "scip"
                                          ? Message("change a member of the conflict by hand")
                                          : Message("try `solver` scip")});
  }
}

}  // namespace

Reasons find_reasons(const Model& stated, const Solver& solver, const SolveOptions& options) {
  Model model = stated;
  open_huge_bounds(model);
  for (const Indicator& indicator : model.indicators()) require_binary(model, indicator);
  Reasons reasons{{.status = Status::Infeasible, .backing = Backing::Checked}};
  SolveResult& result = reasons.result;
  std::optional<Stretch> linear;
  if (!propagate(model, options.feasibility)) {
    linear = least_stretch(linear_relaxation(model), clp_solver(),
                           with_share(options, model.is_discrete() ? 0.5 : 1));
    const auto sides = static_cast<double>(model.rows().size() + model.columns().size());
    if (linear->bound <= kFeasibilityTolerance + 2 * sides * options.feasibility)
      result = solve_model(model, solver, options);
  }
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
    const bool exact = std::ranges::count(result.notices, "within-tolerance", &Notice::code) == 0;
    reasons.conditioning = find_conditioning(exact ? model : loosened(model, options.feasibility),
                                             result.point, options.deadline.with_grace(1));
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
