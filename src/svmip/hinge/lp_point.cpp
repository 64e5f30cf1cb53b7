#include "svmip/hinge/lp_point.hpp"

#include <algorithm>

#include "svmip/base/instruction_set.hpp"
#include "svmip/data/quick_rows.hpp"

namespace svmip {

LpPoint::LpPoint(const Problem& problem)
    : rule(problem.regulariser().zero()), free(rule.w.size()) {}

void LpPoint::survey(const Problem& problem, std::span<const double> costs) {
  const Dataset& data = problem.data();
  shortfalls.resize(costs.size());
  v.assign(rule.w.size(), 0);

  on_wide_vectors([&] {
    for (std::size_t i = 0; i < costs.size(); ++i) {
      shortfalls[i] = 1 - data.y[i] * (quick_dot(data.x.row(i), rule.w) + rule.b);

      if (alpha[i] != 0) quick_add(v, data.y[i] * alpha[i], data.x.row(i));
    }
  });
  stretch = best_stretch(problem.regulariser().value(rule), 0, costs, shortfalls);
  bound = dual_bound(problem.space(), problem.norm(), alpha);
}

std::vector<double> LpPoint::shares(const std::vector<bool>& chosen) const {
  const double largest = norm_inf(rule.w);
  std::vector<double> each(chosen.size());
  for (std::size_t j = 0; j < each.size() && largest > 0; ++j)
    each[j] = chosen[j] ? 0 : rule.w[j] / largest;
  return each;
}

std::vector<double> LpPoint::example_slacks(std::span<const double> costs) const {
  std::vector<double> slacks(costs.size());
  for (std::size_t i = 0; i < slacks.size(); ++i) {
    slacks[i] = on_margin[i]    ? -kInfinity
                : costs[i] == 0 ? kInfinity
                : alpha[i] > 0  ? shortfalls[i]
                                : -shortfalls[i];
  }
  return slacks;
}

std::vector<double> LpPoint::feature_slacks(Norm norm) const {
  std::vector<double> slacks(v.size());
  const double largest = norm_inf(rule.w);
  for (std::size_t j = 0; j < slacks.size(); ++j) {
    const double size = std::abs(v[j]);
    if (free[j] || (norm == Norm::L1 && rule.w[j] != 0)) {
      slacks[j] = -kInfinity;
    } else if (norm == Norm::L1) {
      slacks[j] = 1 - size;
    } else {
      // The sizes of v sum to 1, and this is the share that the weight fails to use.
      const double lost = size - (largest > 0 ? v[j] * (rule.w[j] / largest) : 0);
      slacks[j] = size == 0
                      ? kInfinity
                      : static_cast<double>(v.size()) * (lost > kNegligible * size ? -lost : size);
    }
  }
  return slacks;
}

std::size_t choose_least(std::span<const double> slacks, std::size_t count,
                         std::vector<bool>& chosen) {
  std::vector<std::size_t> others;
  for (std::size_t k = 0; k < slacks.size(); ++k) {
    if (slacks[k] == -kInfinity) chosen[k] = true;
    if (!chosen[k] && slacks[k] < kInfinity) others.push_back(k);
  }
  count = std::min(count, others.size());
  std::ranges::nth_element(others, others.begin() + static_cast<std::ptrdiff_t>(count), {},
                           [&](std::size_t k) { return std::pair(slacks[k], k); });
  std::size_t moving = 0;
  for (const std::size_t k : std::span(others).first(count)) {
    chosen[k] = true;
    moving += slacks[k] < -kNegligible ? 1 : 0;
  }
  return moving;
}

}  // namespace svmip
