#include "svmip/hinge/squared/gram_newton.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "svmip/hinge/squared/kinked_quadratic.hpp"

namespace svmip {
namespace {

/// f is the Gram matrix times v.
struct Expanded {
  std::vector<double> v;
  double b = 0;
  std::vector<double> f{};
};

/// The best rule if just these examples paid, on either side of their margin.
std::optional<Expanded> fit_exactly(const Matrix& gram, std::span<const double> y,
                                    std::span<const double> costs,
                                    std::span<const std::size_t> paying) {
  const std::size_t size = paying.size();
  std::vector<double> square(size * size);
  std::vector<double> sides(2 * size, 1);  // The labels, and then ones for the intercept.
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t c = 0; c <= a; ++c) square[a * size + c] = gram(paying[a], paying[c]);
    square[a * (size + 1)] +=
        std::max(kSquaredHinge.ridge(costs[paying[a]]), kShortSumRounding * square[a * (size + 1)]);
    sides[a] = y[paying[a]];
  }
  if (!solve_definite(square, sides, 2)) return std::nullopt;
  const auto ones = sides.begin() + std::ssize(paying);
  Expanded rule{std::vector<double>(y.size()),
                std::reduce(sides.begin(), ones) / std::reduce(ones, sides.end())};
  for (std::size_t a = 0; a < size; ++a) rule.v[paying[a]] = sides[a] - rule.b * sides[size + a];
  rule.f = gram.times(rule.v);
  return rule;
}

}  // namespace

double work_of_gram_newton(const Dataset& data) {
  constexpr std::size_t kMostExamples = 4000;
  if (data.size() > kMostExamples) return kInfinity;
  const auto size = static_cast<double>(data.size());
  return size * (size * size + static_cast<double>(data.x.nonzeros()));
}

void gram_newton(const FeatureSpace& space, std::span<const double> costs, std::span<double> alpha,
                 double& b, const Deadline& deadline) {
  constexpr int kMostSteps = 500;
  const std::vector<double>& y = space.data->y;
  const Matrix gram = gram_matrix(space.kernel, space.data->x);
  Expanded at{{alpha.begin(), alpha.end()}, b};
  for (std::size_t i = 0; i < y.size(); ++i) at.v[i] *= y[i];
  at.f = gram.times(at.v);
  const auto shortfall = [&](const Expanded& rule, std::size_t i) {
    return 1 - y[i] * (rule.f[i] + rule.b);
  };
  std::vector<std::size_t> paying;
  for (int step = 0; step < kMostSteps && !deadline.reached(); ++step) {
    const std::vector<std::size_t> before = std::exchange(paying, {});
    for (std::size_t i = 0; i < y.size(); ++i) {
      if (costs[i] > 0 && shortfall(at, i) > 0) paying.push_back(i);
    }
    const std::optional<Expanded> next =
        paying.empty()
            ? Expanded{std::vector<double>(y.size()), at.b, std::vector<double>(y.size())}
            : fit_exactly(gram, y, costs, paying);
    if (!next) break;
    const double across = dot(at.v, next->f);
    const double slope = across - dot(at.v, at.f);
    const double curvature = dot(next->v, next->f) - across - slope;
    // With the same examples twice, the step before was as good as whole.
    const double length = paying == before ? 1 : line_minimum([&](double share) {
      Bend bend{slope + share * curvature, curvature};
      for (std::size_t i = 0; i < y.size(); ++i)
        bend.add_square(shortfall(at, i), shortfall(*next, i), share, costs[i]);
      return bend;
    });
    for (std::size_t i = 0; i < y.size(); ++i) {
      at.v[i] = std::lerp(at.v[i], next->v[i], length);
      at.f[i] = std::lerp(at.f[i], next->f[i], length);
    }
    at.b = std::lerp(at.b, next->b, length);
    if (paying == before) break;
  }
  for (std::size_t i = 0; i < y.size(); ++i)
    alpha[i] = costs[i] > 0 ? std::max(y[i] * at.v[i], 0.0) : 0;
  b = at.b;
}

}  // namespace svmip
