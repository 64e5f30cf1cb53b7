#include "svmip/heuristics/descent.hpp"

#include <algorithm>

#include "svmip/problem/rounding.hpp"

namespace svmip {
namespace {

constexpr double kSteepening = 2;
/// A step gives up at most this share of the kept examples that miss their margin, and one more.
constexpr double kShareGivenUp = 0.5;
constexpr std::size_t kMostSteps = 200;

/// Examples that a step gives up beyond its share are kept for another step, the nearest first.
void spare_the_nearest(std::vector<bool>& kept, const std::vector<bool>& before,
                       std::span<const double> margins) {
  std::vector<std::size_t> leaving;
  double missing = 0;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (before[i] && !kept[i]) leaving.push_back(i);
    if (before[i] && margins[i] < 1 - kSolverTolerance) ++missing;
  }
  std::ranges::stable_sort(leaving, {}, [&](std::size_t i) { return margins[i]; });
  for (auto k = 1 + static_cast<std::size_t>(kShareGivenUp * missing); k < leaving.size(); ++k)
    kept[leaving[k]] = true;
}

/// Under a limit on the outliers, the others must be held at the cap. One that is held there costs
/// no more as an outlier, and frees the rule.
void give_up_the_worst(const Problem& problem, std::span<const double> margins, std::size_t most,
                       double hard_cost, std::vector<double>& costs) {
  const Loss& loss = problem.loss();
  std::vector<std::size_t> worst;
  for (std::size_t i = 0; i < costs.size(); ++i) {
    if (costs[i] == 0 || (!loss.jumps() && loss.reaches_cap(1 - margins[i]))) worst.push_back(i);
  }
  std::ranges::stable_sort(worst, {}, [&](std::size_t i) { return margins[i]; });
  for (std::size_t k = 0; k < worst.size(); ++k)
    costs[worst[k]] = k < most ? 0 : loss.jumps() ? hard_cost : problem.costs()[worst[k]];
}

}  // namespace

std::vector<double> unit_margins(const Problem& problem, const Coefficients& rule) {
  std::vector<double> margins = problem.margins(rule);
  for (double& margin : margins) margin += 1 - rule.r;
  return margins;
}

Incumbent descend(const Problem& problem, HingeFitter& fitter, std::span<const double> margins,
                  const Deadline& deadline) {
  const Loss& loss = problem.loss();
  // No multiplier of a hard margin is above its regulariser, unless that is too large to be of use.
  const double hard_cost = 2 * std::min(problem.class_cost(1), problem.class_cost(-1));
  const std::optional<std::size_t> most_outliers = problem.options().max_outliers;
  const auto costs_under = [&](std::span<const double> values, double target) {
    std::vector<double> costs = problem.costs();
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (loss.jumps()) {
        costs[i] = values[i] < 1 - kSolverTolerance ? 0 : hard_cost;
      } else if (loss.is_outlier(target - values[i])) {
        costs[i] = 0;
      }
    }
    if (most_outliers) give_up_the_worst(problem, values, *most_outliers, hard_cost, costs);
    return costs;
  };
  Incumbent best;
  const auto improves = [&](Coefficients rule) {
    return loss.jumps() ? best.take(stretched(problem, rule))
                        : best.offer(problem, std::move(rule));
  };
  for (std::vector<double> costs = costs_under(margins, 1);;) {
    std::optional<Fit> fit = most_outliers
                                 ? fitter.fit_above(loss.outlier_margin(), costs, deadline)
                                 : fitter.fit(costs, deadline);
    if (!fit || !improves(std::move(fit->rule)) || deadline.reached()) return best;
    std::vector<double> next = costs_under(problem.margins(best.rule), best.rule.r);
    if (next == costs) return best;
    costs = std::move(next);
  }
}

void offer_lowered(const Lifted& lifted, const Problem& problem, const Incumbent& found,
                   const Deadline& deadline, Incumbent& best) {
  const auto is_lost = [&] { return !gap_closed(best.objective, found.objective, 0); };
  // Under L2, the model takes only an alpha that is the multipliers of a fit.
  if (!found.rule.alpha.empty()) best.take(stretched(problem, lifted.lower(found.rule)));
  if (is_lost() && problem.quadratic()) {
    best.take(descend(problem, *make_fitter(problem), lifted.linear().margins(found.rule),
                      deadline.with_grace(0.2)));
  }
  if (is_lost() && !problem.traits().sums_alpha)
    best.take(stretched(problem, lifted.lower({.w = found.rule.w, .b = found.rule.b})));
}

bool is_steep(const Problem& problem) {
  // Lower costs can make such a problem unbounded.
  return gentle_slope(problem.loss()) < problem.loss().slope() && !problem.can_be_negative();
}

Incumbent descend_gently(const Problem& problem, HingeFitter& fitter, std::vector<double> margins,
                         double slope, const Deadline& deadline) {
  const Loss& loss = problem.loss();
  const auto below_cap = [&] {
    std::vector<bool> kept(margins.size());
    for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = slope * (1 - margins[i]) <= loss.cap;
    return kept;
  };
  std::vector<bool> kept = below_cap();
  std::vector<double> costs(kept.size());
  for (std::size_t step = 0; is_steep(problem) && slope < loss.slope() && step < kMostSteps;
       ++step) {
    for (std::size_t i = 0; i < kept.size(); ++i)
      costs[i] = kept[i] ? slope * problem.costs()[i] : 0;
    const std::optional<Fit> fit = fitter.fit(costs, deadline);
    if (!fit) break;
    margins = problem.margins(fit->rule);
    bool missed = false;
    for (std::size_t i = 0; i < kept.size(); ++i)
      missed |= kept[i] && margins[i] < 1 - kSolverTolerance;
    std::vector<bool> next = below_cap();
    if ((!missed && next == kept) || deadline.reached()) break;
    spare_the_nearest(next, kept, margins);
    if (next == kept) slope *= kSteepening;
    kept = std::move(next);
  }
  return descend(problem, fitter, margins, deadline);
}

}  // namespace svmip
