#include "svmip/cards/choice.hpp"

#include <algorithm>

#include "svmip/base/parallel.hpp"
#include "svmip/base/strings.hpp"
#include "svmip/cards/beam.hpp"
#include "svmip/rule/calibration.hpp"

namespace svmip {
namespace {

double merit_of(const Problem& problem, const Coefficients& rule) {
  const Dataset& data = problem.data();
  std::vector<Scored> scored;
  for (std::size_t i = 0; i < data.size(); ++i)
    scored.push_back({data.x.row(i).dot(rule.w), data.y[i] > 0, data.weights[i]});
  const Calibration fit = fit_calibration(scored);
  double squares = 0;
  for (const auto& [value, positive, weight] : scored)
    squares += weight * std::pow(fit.probability(value) - (positive ? 1 : 0), 2);
  return area_under_roc(std::move(scored)).value_or(0) - squares / norm_1(data.weights);
}

Problem with_costs(const Problem& problem, const CardCosts& costs) {
  auto data = std::make_shared<Dataset>(problem.data());
  for (std::size_t i = 0; i < data->size(); ++i)
    data->weights[i] *= data->y[i] > 0 ? costs.positive_weight : 1;
  Options options = problem.options();
  options.c = costs.c;
  return {std::move(data), std::move(options), problem.constraints()};
}

}  // namespace

CardCosts choose_card_costs(const Problem& problem, std::vector<double> grid, ClassCosts classes,
                            const SolveOptions& options) {
  const double share = problem.class_cost(1) / norm_1(problem.costs());
  const bool usual = grid.empty();
  if (usual) grid = {0.03, 0.1};
  std::vector<CardCosts> all;
  // If time runs out, the first is likeliest to be good.
  for (const double power :
       classes == ClassCosts::Given ? std::vector{0.0} : std::vector{0.5, 0.0, 1.0}) {
    const double weight = with_digits(std::pow((1 - share) / share, power), 2);
    // The usual values are for a mean weight of 1. The user's own may be more, as counts are.
    const double mean =
        std::lerp(1, weight, share) * std::min(1.0, problem.mean_cost() / problem.options().c);
    for (const double c : grid) all.push_back({usual ? with_digits(c / mean, 2) : c, weight});
  }
  std::vector<double> merits(all.size(), -kInfinity);
  for_each_index(all.size() > 1 ? all.size() : 0, options.threads, [&](std::size_t k) {
    if (options.deadline.reached()) return;
    const Incumbent found =
        find_good_card(with_costs(problem, all[k]), {.deadline = options.deadline});
    merits[k] = merit_of(problem, found.rule);
  });
  const double best = std::ranges::max(merits);
  const auto first =
      std::ranges::find_if(merits, [&](double merit) { return merit >= best - kSameObjective; });
  return all[static_cast<std::size_t>(first - merits.begin())];
}

}  // namespace svmip
