#include "svmip/heuristics/walk.hpp"

#include <algorithm>

#include "svmip/heuristics/descent.hpp"

namespace svmip {
namespace {

/// A step that raises the objective by this many mean costs is taken with probability 1 / e.
constexpr double kTemperature = 0.3;
constexpr std::size_t kStepsBeforeReturning = 500;
constexpr std::size_t kMostMovedExamples = 30;

}  // namespace

Walk::Walk(const Problem& problem, HingeFitter& fitter, SharedBest& best,
           const std::mt19937_64& random)
    : problem_(problem), fitter_(fitter), best_(best), random_(random) {}

bool Walk::step(const Deadline& deadline) {
  if (steps_++ % kStepsBeforeReturning == 0) current_ = best_.get();
  std::vector<double> margins = unit_margins(problem_, current_.rule);
  const double slope = is_steep(problem_) ? draw_slope(margins) : 1;
  random_() % 2 == 0 ? blur(margins, slope) : move_some(margins);
  Incumbent found = descend_gently(problem_, fitter_, std::move(margins), slope, deadline);
  const bool improved = best_.offer(found);
  std::exponential_distribution<double> tolerated(1 / (kTemperature * problem_.mean_cost()));
  if (found.objective < current_.objective + tolerated(random_)) current_ = std::move(found);
  return improved;
}

/// A slope gentle enough to take back a random share of the outliers.
double Walk::draw_slope(std::span<const double> margins) {
  const Loss& loss = problem_.loss();
  std::vector<double> slopes;
  for (const double margin : margins) {
    if (loss.is_outlier(1 - margin - kSolverTolerance)) slopes.push_back(loss.cap / (1 - margin));
  }
  return slopes.empty() ? gentle_slope(loss) : slopes[random_() % slopes.size()];
}

/// Adds noise, so that the examples near the outliers' threshold fall on either side of it.
void Walk::blur(std::vector<double>& margins, double slope) {
  const double unit = is_steep(problem_) ? problem_.loss().cap / slope : 1;
  std::normal_distribution<double> noise(0, 1.5 * unit * std::exp(-2 * uniform()));
  for (double& margin : margins) margin += noise(random_);
}

/// Either takes back a few outliers, or gives up a few of the examples that hold the rule.
void Walk::move_some(std::vector<double>& margins) {
  const bool taking_back = random_() % 2 == 0;
  const double holding = problem_.loss().jumps() ? 1 + kSolverTolerance : 1;
  std::vector<double*> candidates;
  for (double& margin : margins) {
    if (margin < holding && problem_.loss().is_outlier(1 - margin) == taking_back)
      candidates.push_back(&margin);
  }
  std::ranges::shuffle(candidates, random_);
  const std::size_t most = 1 + random_() % kMostMovedExamples;
  candidates.resize(std::min<std::size_t>(candidates.size(), 1 + random_() % most));
  for (double* const margin : candidates) *margin = taking_back ? 1 : -kInfinity;
}

}  // namespace svmip
