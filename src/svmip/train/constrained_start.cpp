#include "svmip/train/constrained_start.hpp"

#include <set>

#include "svmip/cards/item_table.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/model/hazard.hpp"
#include "svmip/problem/constrained_region.hpp"
#include "svmip/rule/points.hpp"
#include "svmip/solvers/challenge.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/spatial/subset_search.hpp"
#include "svmip/train/accept/accept.hpp"
#include "svmip/train/start.hpp"

namespace svmip {
namespace {

constexpr double kMostSecondsForAStep = 5;
/// A cost at which the hinge loss picks the features that a hard margin needs.
constexpr double kNearlyHard = 1e3;

/// Takes the point of a restricted model, if it passes its check on the whole one and is better.
bool offer(const SvmModel& exact, SolveResult result, const Deadline& deadline, Incumbent& best) {
  if (!has_point(result.status)) return false;
  result.objective.reset();
  try {
    NoticeList unseen;
    return best.take(accept_point(exact, result, deadline, unseen).best);
  } catch (const CheckError&) {
    return false;
  }
}

void fix(Column& column, double value) { column.lower = column.upper = value; }

bool allows(const Column& column, double value) {
  return value >= column.lower - kNegligible && value <= column.upper + kNegligible;
}

/// The rule's own point, with the best values for the user's columns.
SolveResult complete(const SvmModel& exact, const Coefficients& rule, const Deadline& deadline) {
  const std::vector<double> values = exact.encode(rule);
  if (exact.added_columns().empty()) return {Status::Feasible, values};
  Model rest = exact.model();
  rest.set_quadratic({});
  for (const ColumnId own : exact.own_columns()) {
    if (!allows(rest.column(own), values[index(own)])) return {};
    fix(rest.column(own), values[index(own)]);
  }
  return solve_any(rest, {}, {.deadline = deadline});
}

/// The examples to give up next: those that have reached the cap, and the worst of them if their
/// number is limited. One that is held at a ramp's cap costs no more as an outlier, and frees the
/// rule.
std::vector<bool> outliers_of(const Problem& problem, std::span<const double> margins,
                              double unit) {
  std::vector<std::size_t> worst;
  for (std::size_t i = 0; i < margins.size(); ++i) {
    if (problem.loss().reaches_cap(unit - margins[i])) worst.push_back(i);
  }
  std::ranges::stable_sort(worst, {}, [&](std::size_t i) { return margins[i]; });
  worst.resize(std::min(worst.size(), problem.options().max_outliers.value_or(worst.size())));
  std::vector<bool> outliers(margins.size());
  for (const std::size_t i : worst) outliers[i] = true;
  return outliers;
}

std::vector<bool> outliers_of(const Problem& problem, const Coefficients& rule) {
  return outliers_of(problem, problem.margins(rule), rule.r);
}

SolveResult solve_with_outliers(const SvmModel& exact, const std::vector<bool>& outliers,
                                double objective, const Deadline& deadline,
                                std::span<const double> guide = {}) {
  Model fixed =
      SvmModel(exact.problem(), constrained_region(exact, objective), kUntrustedBigM).take_model();
  for (std::size_t i = 0; i < outliers.size(); ++i) {
    Column& z = fixed.column(exact.outlier(i));
    if (allows(z, outliers[i] ? 1 : 0)) fix(z, outliers[i] ? 1 : 0);
  }
  if (!guide.empty()) {
    for (const auto& [binary, value] : exact.choices_at(guide)) fix(fixed.column(binary), value);
  }
  return solve_any(fixed, {}, {.deadline = deadline.share(0.5).within(kMostSecondsForAStep)});
}

/// The weights themselves, or under points a few ways to round them.
std::vector<std::vector<double>> roundings_of(const Problem& problem,
                                              const std::vector<double>& w) {
  constexpr std::size_t kMostRoundings = 4;
  std::size_t largest = problem.options().points.value_or(0);
  if (largest == 0) return {w};
  std::vector<std::vector<double>> all;
  for (; largest > 0 && all.size() < kMostRoundings; --largest) {
    WholePoints whole = rounded_to_points(w, largest);
    for (const std::size_t j : features_with_weight(w)) {
      if (whole.points[j] == 0 && std::ranges::binary_search(problem.constraints().required,
                                                             column_of(problem.constraints(), j)))
        whole.points[j] = w[j] > 0 ? 1 : -1;
    }
    all.push_back(weights_of(whole));
  }
  return all;
}

/// Under a budget or points, solves the model with the features and the rounded weights of the
/// nearest problem that needs no model. `offer` checks that they suit this one.
void follow_guide(const SvmModel& exact, const SolveOptions& options, Incumbent& best) {
  const Problem& problem = exact.problem();
  const Loss& loss = problem.loss();
  const Options& given = problem.options();
  Options nearest{.formulation = loss.jumps()       ? "lpsvm-01"
                                 : loss.is_capped() ? "milpsvm-rl"
                                 : loss.squared     ? given.formulation
                                                    : "lpsvm",
                  .c = loss.forbids_misses() ? kNearlyHard : std::max(given.c, 1.0),
                  .max_features = given.max_features,
                  .max_columns = given.max_columns,
                  .at_most_one = given.at_most_one,
                  .max_thresholds = given.max_thresholds};
  if (loss.squared) nearest.c = given.c;
  if (loss.is_capped() && !loss.jumps()) nearest.cap = loss.cap;
  const Problem guide(problem.space().data, nearest, problem.constraints());
  if (guide.needs_model()) return;
  const Coefficients rule = find_start(guide, {.deadline = options.deadline.share(0.4),
                                               .threads = options.threads,
                                               .seed = options.seed})
                                .best.rule;
  if (rule.w.empty()) return;
  for (const std::vector<double>& w : roundings_of(problem, rule.w)) {
    std::vector<bool> outliers =
        loss.is_capped() ? outliers_of(problem, guide.margins(rule), 1) : std::vector<bool>();
    while (offer(exact, solve_with_outliers(exact, outliers, best.objective, options.deadline, w),
                 options.deadline, best) &&
           loss.is_capped())
      outliers = outliers_of(problem, best.rule);
  }
}

/// Starts from the rules that are likeliest to be feasible. If there is none, returns the proof.
std::optional<Proof> find_feasible(const SvmModel& exact, const Incumbent& free,
                                   const Deadline& deadline, Incumbent& best) {
  const Problem& problem = exact.problem();
  const Deadline completing = deadline.share(0.5).with_grace(0.2);
  if (free.found()) offer(exact, complete(exact, free.rule, completing), deadline, best);
  if (!problem.loss().forbids_misses())
    offer(exact, complete(exact, problem.constant_rule(), completing), deadline, best);
  if (best.found()) return std::nullopt;

  Model anything = exact.model();
  anything.set_quadratic({});
  for (std::size_t j = 0; j < anything.columns().size(); ++j)
    anything.column(column_at(j)).cost = 0;
  SolveResult result = solve_any(anything, {}, {.deadline = deadline});
  if (result.status == Status::Infeasible)
    result = challenge(anything, std::move(result), true, {.deadline = deadline});
  offer(exact, result, deadline, best);
  return result.status == Status::Infeasible ? std::optional(result.proof()) : std::nullopt;
}

void improve_start(const SvmModel& exact, const Incumbent& free, const Deadline& deadline,
                   Incumbent& best) {
  const Problem& problem = exact.problem();
  const auto settled = [&] {
    return deadline.reached() ||
           (free.found() &&
            gap_closed(best.objective, free.objective + least_added_cost(exact), 0));
  };
  std::set<std::vector<bool>> tried;
  const auto descend = [&](std::vector<bool> outliers) {
    while (!settled() && tried.insert(outliers).second) {
      const SolveResult result = solve_with_outliers(exact, outliers, best.objective, deadline);
      if (!offer(exact, result, deadline, best) || outliers.empty()) return;
      outliers = outliers_of(problem, best.rule);
    }
  };
  if (!problem.loss().is_capped()) return descend({});
  if (free.found()) descend(outliers_of(problem, free.rule));
  if (!settled()) {
    if (const std::optional<Fit> hinge =
            make_fitter(problem.unconstrained().without_big_m())->fit(problem.costs(), deadline))
      descend(outliers_of(problem, hinge->rule));
  }
  descend(std::vector(problem.size(), false));
}

}  // namespace

bool starts_without_model(const Problem& problem) {
  if (!problem.constrained()) return true;
  if (problem.options().points) return suits_card_search(problem);
  if (problem.has_budget()) return suits_subset_search(problem);
  return !problem.needs_model() && (suits_rule_space(problem) || problem.loss().squared);
}

Outcome find_constrained_start(const Problem& problem, const Incumbent& free, StartGoal goal,
                               const SolveOptions& options) {
  const Deadline& deadline = options.deadline;
  const SvmModel exact(problem);
  Outcome outcome;
  if (problem.has_budget() || problem.options().points) follow_guide(exact, options, outcome.best);
  if (const std::optional<Proof> proof = find_feasible(exact, free, deadline, outcome.best))
    return Outcome::verdict(Status::Infeasible, *proof);
  if (goal == StartGoal::Good) improve_start(exact, free, deadline, outcome.best);
  if (outcome.best.found()) outcome.status = Status::Feasible;
  return outcome;
}

bool has_integers(const Problem& problem) {
  return problem.loss().is_capped() || problem.has_budget() || problem.options().points ||
         (problem.options().edit && SvmModel(problem).model().integers() > 0);
}

}  // namespace svmip
