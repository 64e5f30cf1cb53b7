#include "svmip/hinge/half_spaces.hpp"

#include <algorithm>

#include "svmip/hinge/net_costs.hpp"
#include "svmip/problem/constraints.hpp"

namespace svmip {
namespace {

/// The intercept's coordinate is this many times the largest offset.
constexpr double kInterceptScale = 1e3;

double dual_norm(const Problem& problem, std::span<const double> v) {
  return problem.quadratic() ? norm_2(v) : problem.norm() == Norm::L1 ? norm_inf(v) : norm_1(v);
}

double regulariser_of_length(const Problem& problem, double length) {
  return problem.quadratic() ? length * length / 2 : length;
}

}  // namespace

HalfSpaces::HalfSpaces(const RuleSpace& space)
    : problem(space.problem()),
      costs(net_costs(space.problem()).costs),
      rows(problem.size(), problem.data().features() + 1),
      sides(problem.size(), 1) {
  const Dataset& data = problem.data();
  for (std::size_t i = 0; i < data.size(); ++i) {
    data.x.row(i).add_to(rows.row(i), data.y[i]);
    add_scaled(rows.row(i), -data.y[i], space.middle());
    largest_offset = std::max(largest_offset, dual_norm(problem, rows.row(i)));
    lengths.push_back(norm_2(rows.row(i)));
  }
  const double unit = largest_offset > 0 ? largest_offset : 1;
  for (std::size_t i = 0; i < data.size(); ++i) {
    rows.row(i).back() = data.y[i] * kInterceptScale * unit;
    lengths[i] += kNegligible * unit;
  }
  const Matrix signs = sign_rows(problem.constraints(), data.features());
  for (std::size_t k = 0; k < signs.rows(); ++k) {
    std::vector<double> row(rows.columns());
    add_scaled(row, unit, signs.row(k));
    rows.append_row(row);
    sides.push_back(0);
  }
}

double HalfSpaces::regulariser(const ShortestPoint& shortest) const {
  const std::span<const double> w = std::span(shortest.point()).first(rows.columns() - 1);
  return problem.quadratic() ? dot(w, w) / 2 : problem.norm() == Norm::L1 ? norm_1(w) : norm_inf(w);
}

double HalfSpaces::estimate(const ShortestPoint& shortest) const {
  const std::span<const double> w = std::span(shortest.point()).first(rows.columns() - 1);
  const double square = dot(w, w);
  return square > 0 ? regulariser_of_length(problem, square / dual_norm(problem, w)) : 0;
}

/// Multipliers whose two classes have equal sums cancel b. A rule that meets their margins then has
/// sum(multipliers) <= w'v, where v is their sum of rows, and so is no shorter than that over |v|.
/// A sign's row only adds to w'v, whatever its multiplier.
double HalfSpaces::least_regulariser(const ShortestPoint& shortest) const {
  const std::vector<std::size_t>& active = shortest.active();
  const auto side = [&](std::size_t k) {
    return active[k] >= costs.size() ? 2 : rows.row(active[k]).back() > 0 ? 1 : 0;
  };
  std::array<double, 3> sums{};
  for (std::size_t k = 0; k < active.size(); ++k) sums[side(k)] += shortest.multipliers()[k];
  const double signs = std::exchange(sums[2], (sums[0] + sums[1]) / 2);
  if (!(sums[0] > 0 && sums[1] > 0)) return 0;
  std::vector<double> v(rows.columns() - 1);
  for (std::size_t k = 0; k < active.size(); ++k) {
    add_scaled(v, shortest.multipliers()[k] / sums[side(k)], rows.row(active[k]).first(v.size()));
  }
  const double length =
      dual_norm(problem, v) + kLongSumRounding * largest_offset * (1 + signs / sums[2]);
  return regulariser_of_length(problem, 2 * (1 - kLongSumRounding) / length);
}

}  // namespace svmip
