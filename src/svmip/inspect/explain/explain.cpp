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

/// Finds the conflict and the repair, each from the linear relaxation if that is enough.
class Infeasibility {
 public:
  Infeasibility(const Model& model, const Families& families, std::span<const std::string> protect,
                const Solver& solver, const SolveOptions& options)
      : model_(model),
        families_(families),
        solver_(solver),
        options_(options),
        prices_(model, families, {}),
        is_linear_(!model.is_discrete() && model.quadratic_rows().empty()),
        is_plain_(propagate(model, options.feasibility).has_value()) {
    if (!protect.empty()) protected_.emplace(model, families, protect);
    linear_ = relaxed_stretch(prices_, is_linear_ && !is_plain_ ? 1 : 0.5);
  }

  /// If not, only a solve can tell.
  [[nodiscard]] bool is_proved() const {
    return is_plain_ ||
           linear_.bound > kFeasibilityTolerance + prices_.total * options_.feasibility;
  }

  void explain(Reasons& reasons) {
    reasons.conflict =
        find_conflict(model_, families_, reasons.result.proof(), linear_.pressed, solver_,
                      with_share(options_, is_linear_ && linear_.repair ? 0.9 : 0.5));
    if (reasons.conflict->proof == Proof::Checked) reasons.result.backing = Backing::Checked;
    const Prices& allowed = protected_ ? *protected_ : prices_;
    RowStretch stretch = protected_ || (is_linear_ && !linear_.repair)
                             ? relaxed_stretch(allowed, is_linear_ ? 1 : 0.3)
                             : std::move(linear_);
    std::optional<Prices> narrow = fewest_changes(*reasons.conflict, allowed, stretch);
    if (!is_linear_) {
      stretch = {};
      const bool is_covered = solver_.capabilities.covers(model_.kind());
      if (is_covered && narrow)
        stretch = least_stretch(model_, *narrow, solver_, with_share(options_, 0.7));
      if (!stretch.repair) narrow.reset();
      if (is_covered && !narrow)
        stretch = least_stretch(model_, allowed, solver_, with_share(options_, 1));
    }
    if (narrow && stretch.repair) stretch.repair->least = false;
    reasons.repair = std::move(stretch.repair);
    if (reasons.repair) return;
    reasons.result.notices.push_back(
        {"no-repair", "no repair was found; {}",
         stretch.is_impossible && protected_ ? Message("none keeps all that `protect` names")
         : options_.deadline.reached()       ? Message("raise `time_limit`")
         : solver_.name == "scip"            ? Message("change a member of the conflict by hand")
                                             : Message("try `solver` scip")});
  }

 private:
  [[nodiscard]] RowStretch relaxed_stretch(const Prices& prices, double share) const {
    return least_stretch(is_linear_ ? model_ : linear_relaxation(model_), prices, clp_solver(),
                         with_share(options_, share));
  }

  /// One mistake in a family can take many changes elsewhere to undo. So if `best` has many, this
  /// tries each family of the conflict alone, but for equations with nothing on their right.
  std::optional<Prices> fewest_changes(const Conflict& conflict, const Prices& allowed,
                                       RowStretch& best) const {
    constexpr std::size_t kFewChanges = 5;
    constexpr std::size_t kMostFamilies = 5;
    constexpr int kRounds = 3;
    std::optional<Prices> chosen;
    std::size_t fewest = best.repair ? best.repair->shifts.size() : 0;
    for (const ConflictPart& part :
         std::span(conflict.families).first(std::min(kMostFamilies, conflict.families.size()))) {
      if (fewest <= kFewChanges || part.item != Item::Row) break;
      const Family& family = *families_.rows.find(part.family);
      const auto is_balance = [&](std::size_t i) {
        return model_.rows()[i].lower == 0 && model_.rows()[i].upper == 0;
      };
      if (!family.is_named || std::ranges::any_of(family.members, is_balance)) continue;
      Prices prices = allowed.only_for(family);
      for (int round = 0; round < kRounds; ++round) {
        const RowStretch alone = relaxed_stretch(prices, 0.1);
        if (!alone.repair) break;
        if (alone.repair->shifts.size() < fewest) {
          fewest = alone.repair->shifts.size();
          best = alone;
          chosen = prices;
        }
        prices.concentrate(model_, alone.repair->model);
      }
    }
    return chosen;
  }

  const Model& model_;
  const Families& families_;
  const Solver& solver_;
  const SolveOptions& options_;
  Prices prices_;
  std::optional<Prices> protected_;
  bool is_linear_;
  bool is_plain_;  // Bound propagation shows it.
  RowStretch linear_;
};

/// Gives each shift and each step its family.
void name_families(const Model& model, const Families& families, Reasons& reasons) {
  if (!reasons.repair && !reasons.ray) return;
  const auto columns = model.columns_by_name();
  if (reasons.ray) {
    for (RayStep& step : reasons.ray->steps)
      step.family = families.of(columns.at(step.column)).name;
  }
  if (!reasons.repair) return;
  std::size_t row = 0;  // The shifts of rows are in order.
  for (Shift& shift : reasons.repair->shifts) {
    while (shift.item == Item::Row && model.rows()[row].name != shift.name) ++row;
    shift.family =
        (shift.item == Item::Row ? families.of(row_at(row)) : families.of(columns.at(shift.name)))
            .name;
  }
}

}  // namespace

Reasons find_reasons(const Model& stated, const Solver& solver, const SolveOptions& options,
                     std::span<const std::string> protect) {
  Model model = stated;
  open_huge_bounds(model);
  for (const Indicator& indicator : model.indicators()) require_binary(model, indicator);
  const Families families(model);
  Reasons reasons{{.status = Status::Infeasible, .backing = Backing::Checked}};
  SolveResult& result = reasons.result;
  Infeasibility infeasibility(model, families, protect, solver, options);
  if (!infeasibility.is_proved()) result = solve_model(model, solver, options);
  if (result.status == Status::Infeasible) {
    infeasibility.explain(reasons);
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
  name_families(model, families, reasons);
  return reasons;
}

}  // namespace svmip
