// Why the bound holds. Let example i be an outlier, order the rest of its class by their distance
// from it, and let j be the first that is not an outlier. Then i and all before j cost the cap
// each, the regulariser has at most what is left of the objective, and
//   m_i >= m_j - |f(x_i) - f(x_j)| >= outlier margin - radius(what is left) * distance(i, j).
// The worst case over j holds whichever it is. If there is no such j, a whole class is given up.
// The constant rule is then at least as good, so it is enough to keep that rule too.
#include "svmip/problem/region.hpp"

#include <algorithm>

namespace svmip {
namespace {

/// Above this many operations, distances are measured through a central example, not pair by pair.
constexpr double kPairwiseWork = 1e8;

struct Neighbour {
  double distance = 0;
  std::size_t example = 0;
};

/// The class in order of distance from one of its examples.
std::vector<Neighbour> by_distance(const Problem& problem, std::span<const std::size_t> members,
                                   std::size_t from) {
  std::vector<Neighbour> order;
  order.reserve(members.size());
  for (const std::size_t j : members) order.push_back({problem.regulariser().distance(from, j), j});
  std::ranges::stable_sort(order, {}, &Neighbour::distance);
  return order;
}

/// The most by which f can differ between `from` and the nearest non-outlier other than `skip`.
double widest_step(const Problem& problem, const std::vector<Neighbour>& order, double budget,
                   std::optional<std::size_t> skip) {
  double largest = 0;
  for (const Neighbour& next : order) {
    if (budget < 0) break;
    if (next.example == skip) continue;
    largest = std::max(largest, problem.regulariser().radius(budget) * next.distance);
    budget -= problem.loss().cap * problem.costs()[next.example];
  }
  return largest;
}

double distance_work(const Problem& problem) {
  const auto n = static_cast<double>(problem.size());
  const double row =
      problem.linear() ? 1 + static_cast<double>(problem.data().x.nonzeros()) / n : 1;
  return problem.traits().sums_alpha ? n * row : 20 + 2 * row;
}

/// Of a few members spread over the class, the one whose median distance to the others is least.
std::size_t central_member(const Problem& problem, std::span<const std::size_t> members) {
  std::vector<std::size_t> sample;
  const auto most = static_cast<std::size_t>(
      std::clamp(std::sqrt(kPairwiseWork / distance_work(problem)), 1.0, 30.0));
  for (std::size_t k = 0; k < members.size(); k += 1 + members.size() / most)
    sample.push_back(members[k]);
  return std::ranges::min(sample, {}, [&](std::size_t i) {
    return by_distance(problem, sample, i)[sample.size() / 2].distance;
  });
}

/// Rounded up to four digits, which keeps files readable and covers rounding in the distances.
double round_up(double value) {
  if (value == 0) return 0;
  const double exponent = std::floor(std::log10(value)) - 3;
  const double scale = std::pow(10.0, std::abs(exponent));
  value *= 1 + kNegligible;
  return exponent < 0 ? std::ceil(value * scale) / scale : std::ceil(value / scale) * scale;
}

void bound_class(const Problem& problem, std::span<const std::size_t> members, double objective,
                 Region& region) {
  const auto size = static_cast<double>(members.size());
  const bool pairwise = size * size * distance_work(problem) <= kPairwiseWork;
  const std::size_t centre = pairwise ? 0 : central_member(problem, members);
  const double from_centre =
      pairwise ? 0 : widest_step(problem, by_distance(problem, members, centre), objective, {});
  for (const std::size_t i : members) {
    const double budget = objective - problem.loss().cap * problem.costs()[i];
    double depth = 0;
    if (pairwise) {
      depth = widest_step(problem, by_distance(problem, members, i), budget, i);
    } else if (budget > 0) {
      const double radius = problem.regulariser().radius(budget);
      depth = problem.traits().sums_scores
                  ? radius
                  : from_centre + radius * problem.regulariser().distance(i, centre);
    }
    region.margins[i].lower = 1 - round_up(problem.loss().outlier_shortfall() + depth);
  }
}

}  // namespace

double Region::largest_big_m() const {
  double largest = 0;
  for (std::size_t i = 0; i < margins.size(); ++i) largest = std::max(largest, big_m(i));
  return largest;
}

double Region::total_big_m() const {
  double sum = 0;
  for (std::size_t i = 0; i < margins.size(); ++i) sum += big_m(i);
  return sum;
}

void Region::intersect(const Region& other) {
  for (std::size_t i = 0; i < margins.size(); ++i) margins[i].narrow(other.margins[i]);
  weights.resize(std::max(weights.size(), other.weights.size()));
  for (std::size_t j = 0; j < other.weights.size(); ++j) weights[j].narrow(other.weights[j]);
  intercept.narrow(other.intercept);
}

Region bound_coefficients(const Problem& problem, double objective) {
  const auto around_zero = [](double size) {
    return size > 0 ? Interval{-round_up(size), round_up(size)} : Interval{0, 0};
  };
  Region region = open_region(problem);
  for (const double limit : problem.regulariser().largest_weights(objective))
    region.weights.push_back(around_zero(limit));
  // Moving b to within 1 of the largest score raises no loss, and a non-outlier in each class keeps
  // it near too. Under rSVM, the slack and M are all that limit a margin from below.
  const Loss& loss = problem.loss();
  const double beyond_scores =
      problem.traits().chooses_margin
          ? loss.outlier_shortfall() + problem.fixed_big_m().value_or(kInfinity)
      : loss.is_capped() ? std::max(1.0, -loss.outlier_margin())
                         : 1;
  region.intercept = around_zero(beyond_scores + problem.regulariser().largest_score(objective));
  return region;
}

Region derive_region(const Problem& problem, double objective) {
  Region region = bound_coefficients(problem, objective);
  for (const double label : {1.0, -1.0}) {
    std::vector<std::size_t> members;
    for (std::size_t i = 0; i < problem.size(); ++i) {
      if (problem.data().y[i] == label) members.push_back(i);
    }
    bound_class(problem, members, objective * (1 + kNegligible), region);
  }
  const double constant =
      problem.loss().cost(2) * std::min(problem.class_cost(1), problem.class_cost(-1));
  if (objective >= proving_bound(constant, 0)) {
    for (Interval& margin : region.margins) margin.lower = std::min(margin.lower, -1.0);
  }
  return region;
}

}  // namespace svmip
