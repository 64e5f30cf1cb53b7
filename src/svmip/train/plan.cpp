#include "svmip/train/plan.hpp"

#include "svmip/cards/item_table.hpp"
#include "svmip/heuristics/annealing.hpp"
#include "svmip/problem/subsets.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/spatial/gram/gram_search.hpp"
#include "svmip/spatial/searches.hpp"
#include "svmip/spatial/subset_search.hpp"
#include "svmip/spatial/vertex/loops.hpp"
#include "svmip/train/run_solver.hpp"
#include "svmip/train/stages.hpp"

namespace svmip {
namespace {

/// The spatial search finds better rules itself, so a short heuristic is enough for few features,
/// for few examples in the Gram matrix, and wherever it anneals.
constexpr std::size_t kFewFeatures = 7;
constexpr std::size_t kFewExamples = 200;
constexpr std::size_t kMostNonzerosForAMoment = 1'000'000;

bool spatial_applies(const Problem& problem) {
  return suits_whole_search(problem) || suits_card_search(problem) ||
         (problem.loss().is_capped() && suits_subset_search(problem));
}

bool direct_applies(const Problem& problem) {
  return !problem.loss().is_capped() &&
         (problem.constrained() ? starts_without_model(problem) : has_direct_fitter(problem));
}

bool model_applies(const Problem& problem) {
  return problem.linear() || problem.size() <= kMostDenseModelExamples;
}

void require_applicable(const Problem& problem, const Method& method, bool lifts) {
  const MethodKind kind = method.kind;
  if (kind == MethodKind::Model) {
    method.solver.capabilities.require(
        problem.constrained() ? SvmModel(problem).model().kind() : problem.kind(),
        method.solver.name);
  }
  if (kind == MethodKind::Model ||
      (kind == MethodKind::Auto && !direct_applies(problem) && !spatial_applies(problem) && !lifts))
    require_model_fits(problem);
  if ((kind == MethodKind::Direct && !direct_applies(problem)) ||
      (kind == MethodKind::Spatial && !spatial_applies(problem) && !lifts)) {
    const MethodInfo& info = find_named(methods(), name_of(method), "solver");
    throw InputError("`solver` {} takes {}; use `solver` auto", info.name, info.supports);
  }
}

/// A stage that solves an easier problem by its own plan.
Stage relaxation(std::string name, When when, double share, const Problem& easier,
                 const Method& method, stages::Relaxed run) {
  const auto inner = std::make_shared<Plan>(plan(easier, method));
  const auto solve = [=](Task& task, const SolveOptions& options) {
    run(task, options, easier, *inner);
  };
  return {.name = std::move(name), .when = when, .run = solve, .share = share, .inner = inner};
}

bool search_finds_rules(const Problem& problem) {
  if (!problem.loss().is_capped() || !spatial_applies(problem)) return false;
  const std::size_t features = problem.data().features();
  if (suits_annealing(problem) || (problem.linear() && features <= kFewFeatures)) return true;
  return suits_gram_search(problem) && !problem.loss().jumps() && problem.size() <= kFewExamples &&
         (!problem.linear() || features >= vertex::kMostSides);
}

Stage first_rule(const Problem& problem, const Method& method) {
  const bool alone = method.kind == MethodKind::Heuristic || method.kind == MethodKind::Direct;
  const bool capped = problem.loss().is_capped();
  const bool brief =
      alone ? method.brief && capped
            : method.kind != MethodKind::Model && !method.checkpoint && search_finds_rules(problem);
  const Effort effort = brief ? Effort::Brief : alone ? Effort::Thorough : Effort::Cheap;
  return {problem.options().points ? "beam of cards"
          : problem.has_budget()   ? "forward selection"
          : !capped                ? "direct fit"
          : brief                  ? "brief multistart"
                                   : "multistart",
          When::First, std::bind_front(stages::first_rule, effort),
          !alone && has_integers(problem) ? 0.6 : 1};
}

void plan_start(const Problem& problem, const Method& method, std::vector<Stage>& list) {
  if (starts_without_model(problem)) list.push_back(first_rule(problem, method));
  if (!problem.constrained()) return;
  const Problem free = problem.unconstrained();
  const bool quick =
      method.kind == MethodKind::Auto && (spatial_applies(free) || !free.loss().is_capped());
  list.push_back(relaxation("without constraints", When::NoRule, 0.3, free,
                            {quick ? MethodKind::Auto : MethodKind::Heuristic, {}, method.memory},
                            stages::without_constraints));
  const bool alone = method.kind == MethodKind::Heuristic;
  const bool good = alone || has_integers(problem);
  list.push_back(
      {"constrained start", When::NoRule,
       std::bind_front(stages::constrained_start, good ? StartGoal::Good : StartGoal::Feasible),
       good && !alone ? 0.5 : 1});
}

/// Without its budgets, a capped loss gives a bound and perhaps the answer. With few features in
/// each subset that search is far harder than theirs, and gets only a moment.
void plan_subsets(const Problem& problem, const Method& method, std::vector<Stage>& list) {
  const Problem free = problem.without_budgets();
  if (suits_spatial_search(free) && problem.data().x.nonzeros() <= kMostNonzerosForAMoment) {
    list.push_back(relaxation("without budgets", When::Unproved, 0.25, free,
                              {MethodKind::Spatial, {}, method.memory}, stages::without_budgets));
    if (most_features(problem) < kFewFeatures || method.checkpoint) list.back().most_seconds = 0.2;
  }
  list.push_back({"subset search", When::Running, stages::search});
}

/// Real weights on all the items give the only bound that there is until the search has ended.
void plan_cards(const Problem& problem, const Method& method, std::vector<Stage>& list) {
  list.push_back(relaxation("without points", When::Unproved, 0.1, problem.without_budgets(),
                            {MethodKind::Direct, {}, method.memory}, stages::without_budgets));
  list.push_back({"card search", When::Running, stages::search});
  list.push_back({"wider beams", When::OutOfReach, stages::widen_beam});
}

/// Under `auto`, a search that ends by itself with a gap has run out of digits, and then the model
/// may do better. On a small convex problem, Clp is a second opinion even on a proof.
Stage model_stage(const Problem& problem, const Method& method) {
  const bool asked = method.kind == MethodKind::Model;
  const bool integer = has_integers(problem);
  const Solver solver = asked ? method.solver : integer ? cbc_solver() : clp_solver();
  const bool second_opinion = !integer && direct_applies(problem) && is_small_model(problem);
  return {solver.name, asked || second_opinion ? When::Running : When::Unproved,
          std::bind_front(stages::solve_as_model, solver)};
}

}  // namespace

Plan plan(const Problem& problem, const Method& method) {
  const auto allows = [&](MethodKind kind) {
    return method.kind == kind || method.kind == MethodKind::Auto;
  };
  const std::optional<Lifted> lifted =
      allows(MethodKind::Spatial) ? Lifted::of(problem) : std::nullopt;
  require_applicable(problem, method, lifted.has_value());
  std::vector<Stage> list;
  if (lifted) {
    const auto inner = std::make_shared<Plan>(plan(lifted->linear(), method));
    list.push_back({.name = "in the kernel's coordinates",
                    .when = When::First,
                    .run = std::bind_front(stages::in_coordinates, *lifted, *inner),
                    .inner = inner});
  } else {
    plan_start(problem, method, list);
  }
  if (method.kind == MethodKind::Heuristic || method.kind == MethodKind::Model) {
    for (Stage& stage : list) stage.keeps_bound = false;
  } else if (suits_card_search(problem)) {
    plan_cards(problem, method, list);
  } else if (suits_subset_search(problem) &&
             (direct_applies(problem) || spatial_applies(problem))) {
    plan_subsets(problem, method, list);
  } else if (suits_whole_search(problem) && !lifted) {
    list.push_back({"spatial search", When::Unproved, stages::search});
  }
  const auto searches = [](const Stage& stage) { return stage.name.ends_with(" search"); };
  if (method.checkpoint && !lifted && std::ranges::none_of(list, searches)) {
    throw InputError(
        "`checkpoint` keeps svmip's own search, and this problem or `solver` does not use that; "
        "leave it out");
  }
  if (allows(MethodKind::Model) && model_applies(problem))
    list.push_back(model_stage(problem, method));
  if (method.kind != MethodKind::Heuristic && problem.loss().is_capped() && !problem.has_budget() &&
      !problem.options().points && !lifted)
    list.push_back({"improve", When::OutOfReach, stages::improve});
  return {method, std::move(list)};
}

}  // namespace svmip
