#include "svmip/heuristics/annealing.hpp"

#include <algorithm>

#include "svmip/heuristics/descent.hpp"

namespace svmip {
namespace {

constexpr std::size_t kMostAnnealedExamples = 4000;

// These were chosen by measurement. A round starts from the best rule, and cools as it goes. At a
// temperature of 1, a move that costs one more example is made with probability 1 / e.
constexpr std::size_t kMovesInARound = 2000;
constexpr Interval kFirstTemperatures{0.4, 1.1};
constexpr double kLastTemperature = 0.15;
constexpr double kShareOfDrops = 0.4;
constexpr std::size_t kMostExchanged = 2;

}  // namespace

bool suits_annealing(const Problem& problem) {
  return problem.loss().jumps() && !problem.constrained() && suits_rule_space(problem) &&
         problem.size() <= kMostAnnealedExamples;
}

Annealing::Annealing(const HalfSpaces& spaces, HingeFitter& fitter, SharedBest& best,
                     const std::mt19937_64& random)
    : spaces_(spaces),
      fitter_(fitter),
      best_(best),
      random_(random),
      mean_cost_(spaces.problem.mean_cost()),
      state_{spaces.origin(), {}, {}},
      trial_(state_) {}

bool Annealing::step(const Deadline& deadline) {
  const double done = static_cast<double>(steps_++ % kMovesInARound) / kMovesInARound;
  if (done == 0) restart();
  if (!move(mean_cost_ * std::lerp(first_temperature_, kLastTemperature, done))) return false;
  // Under the other norms the shortest point is only near the best for its examples.
  const double hoped =
      state_.loss + (spaces_.estimate(state_.shortest) + spaces_.regulariser(state_.shortest)) / 2;
  return hoped < best_.objective() * (1 - kSolverTolerance) &&
         best_.offer(descend(spaces_.problem, fitter_, state_.margins, deadline));
}

void Annealing::restart() {
  const std::vector<double> margins = spaces_.problem.margins(best_.get().rule);
  first_temperature_ = std::lerp(kFirstTemperatures.lower, kFirstTemperatures.upper, uniform());
  state_.shortest.clear();
  state_.kept.assign(margins.size(), true);
  state_.margins.resize(margins.size());
  state_.loss = 0;
  for (std::size_t i = 0; i < margins.size(); ++i) set_kept(state_, i, margins[i] >= 1);
  if (!settle(state_, kInfinity)) state_.objective = kInfinity;
}

void Annealing::set_kept(State& state, std::size_t example, bool kept) const {
  if (state.kept[example] == kept) return;
  state.kept[example] = kept;
  state.loss += kept ? -spaces_.costs[example] : spaces_.costs[example];
  if (!kept) state.shortest.release(example);
}

/// Meets the kept margins, and then keeps all that are met. False if that costs more than `limit`.
bool Annealing::settle(State& state, double limit) {
  ShortestPoint& shortest = state.shortest;
  const auto margin = [&](std::size_t i) { return dot(spaces_.rows.row(i), shortest.point()); };
  for (std::size_t steps = spaces_.most_steps();;) {
    missed_.clear();
    for (std::size_t i = 0; i < state.margins.size(); ++i) {
      state.margins[i] = margin(i);
      if (state.kept[i] && spaces_.costs[i] > 0 && 1 - state.margins[i] > 2 * kClearOfJump)
        missed_.push_back(i);
    }
    if (missed_.empty()) break;
    while (const std::optional<std::size_t> next = shortest.most_missed(missed_)) {
      if (steps-- == 0 || !shortest.enter(*next) || state.loss + spaces_.estimate(shortest) > limit)
        return false;
    }
  }
  for (std::size_t i = 0; i < state.margins.size(); ++i) {
    if (state.margins[i] >= 1 - kSameObjective) set_kept(state, i, true);
  }
  state.objective = state.loss + spaces_.regulariser(shortest);
  return true;
}

/// One of the examples that hold the rule, the likelier the harder it pulls.
std::optional<std::size_t> Annealing::pick_holder(const State& state, std::size_t spared) {
  std::optional<std::size_t> picked;
  double total = 0;
  for (std::size_t k = 0; k < state.shortest.active().size(); ++k) {
    const std::size_t i = state.shortest.active()[k];
    const double pull =
        i == spared
            ? 0
            : std::pow(state.shortest.multipliers()[k] * spaces_.lengths[i] / spaces_.costs[i], 2);
    total += pull;
    if (uniform() * total < pull) picked = i;
  }
  return picked;
}

/// One of the examples that are given up, the likelier the nearer it is to its margin.
std::optional<std::size_t> Annealing::pick_missed() {
  missed_.clear();
  for (std::size_t i = 0; i < state_.kept.size(); ++i) {
    if (!state_.kept[i] && spaces_.costs[i] > 0) missed_.push_back(i);
  }
  if (missed_.empty()) return std::nullopt;
  const auto picked =
      missed_.begin() +
      static_cast<std::ptrdiff_t>(std::pow(uniform(), 1.5) * static_cast<double>(missed_.size()));
  std::ranges::nth_element(missed_, picked, {}, [&](std::size_t i) {
    return (1 - state_.margins[i]) / spaces_.lengths[i];
  });
  return *picked;
}

/// A rule that has moved may meet a further margin, so a trial may pass its limit by one example.
bool Annealing::take_back(double limit) {
  const std::optional<std::size_t> example = pick_missed();
  for (std::vector<std::size_t> exchanged; example && exchanged.size() <= kMostExchanged;) {
    trial_ = state_;
    for (const std::size_t i : exchanged) set_kept(trial_, i, false);
    set_kept(trial_, *example, true);
    if (settle(trial_, limit + (exchanged.empty() ? 0 : mean_cost_))) return true;
    const std::optional<std::size_t> holder = pick_holder(trial_, *example);
    if (!holder) break;
    exchanged.push_back(*holder);
  }
  return false;
}

bool Annealing::move(double temperature) {
  if (state_.objective == kInfinity) return false;
  const double limit = state_.objective - temperature * std::log(1 - uniform());
  if (uniform() < kShareOfDrops) {
    const std::optional<std::size_t> holder = pick_holder(state_, state_.kept.size());
    if (!holder) return false;
    trial_ = state_;
    set_kept(trial_, *holder, false);
    if (!settle(trial_, limit + mean_cost_)) return false;
  } else if (!take_back(limit)) {
    return false;
  }
  if (trial_.objective > limit) return false;
  std::swap(state_, trial_);
  return true;
}

}  // namespace svmip
