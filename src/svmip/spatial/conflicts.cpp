#include "svmip/spatial/conflicts.hpp"

#include <algorithm>

namespace svmip {

namespace {

/// The examples that are given up, and one for each conflict that overlaps none counted before it.
std::size_t fewest_misses(const Selection& selection) {
  auto count = static_cast<std::size_t>(std::ranges::count(selection.fixings, Fixing::GivenUp));
  std::vector<bool> counted(selection.fixings.size());
  for (const std::vector<std::size_t>& conflict : selection.conflicts) {
    if (std::ranges::any_of(conflict, [&](std::size_t i) -> bool { return counted[i]; })) continue;
    for (const std::size_t i : conflict) counted[i] = true;
    ++count;
  }
  return count;
}

}  // namespace

std::size_t Selection::bytes() const {
  std::size_t sum = fixings.capacity();
  for (const std::vector<std::size_t>& conflict : conflicts)
    sum += 2 * sizeof(std::vector<std::size_t>) + conflict.capacity() * sizeof(std::size_t);
  return sum;
}

ConflictBound::ConflictBound(const HalfSpaces& spaces)
    : spaces_(spaces), base_(spaces.origin()), trial_(base_), margins_(spaces.costs.size()) {}

/// Meets the kept margins, and then the open ones. False as soon as that is proved to need the
/// whole budget.
bool ConflictBound::satisfy(ShortestPoint& shortest, std::span<const std::size_t> open,
                            double budget) {
  for (std::size_t step = 0; step < spaces_.most_steps(); ++step) {
    std::optional<std::size_t> next = shortest.most_missed(kept_);
    if (!next) next = shortest.most_missed(open);
    if (!next) break;
    const bool entered = shortest.enter(*next);
    if (entered && spaces_.estimate(shortest) < 0.99 * budget) continue;
    if (spaces_.least_regulariser(shortest) >= budget) return false;
    if (!entered) break;
  }
  return true;
}

/// Records the open examples that the last trial failed on, and takes from each the cost that it
/// returns. That is infinite if there are none.
double ConflictBound::take_conflict(Selection& selection) {
  std::vector<std::size_t>& members = selection.conflicts.emplace_back();
  double cost = kInfinity;
  for (std::size_t k = 0; k < trial_.active().size(); ++k) {
    const std::size_t i = trial_.active()[k];
    if (i >= costs_.size() || selection.fixings[i] != Fixing::Free || trial_.multipliers()[k] == 0)
      continue;
    members.push_back(i);
    cost = std::min(cost, costs_[i]);
  }
  for (const std::size_t i : members) costs_[i] -= cost;
  std::erase_if(open_, [&](std::size_t i) { return costs_[i] <= 0; });
  return cost;
}

/// Returns how far the bound is below the cutoff. The earlier conflicts are tried first, since they
/// shrink as more examples are kept.
double ConflictBound::pack(Selection& selection, double cutoff, const Deadline& deadline) {
  double budget = cutoff;
  kept_.clear();
  open_.clear();
  costs_ = spaces_.costs;
  for (std::size_t i = 0; i < costs_.size(); ++i) {
    if (costs_[i] == 0) continue;
    if (selection.fixings[i] == Fixing::GivenUp) budget -= std::exchange(costs_[i], 0);
    if (selection.fixings[i] == Fixing::Kept) kept_.push_back(i);
    if (selection.fixings[i] == Fixing::Free) open_.push_back(i);
  }
  for (std::size_t row = costs_.size(); row < spaces_.sides.size(); ++row) kept_.push_back(row);
  base_.clear();
  if (!satisfy(base_, {}, budget)) return 0;
  const double floor = spaces_.least_regulariser(base_);
  const auto conflict_among = [&](std::span<const std::size_t> open) {
    trial_ = base_;
    if (budget <= floor || deadline.reached() || satisfy(trial_, open, budget)) return false;
    budget -= take_conflict(selection);
    return true;
  };
  for (std::vector<std::size_t>& earlier : std::exchange(selection.conflicts, {})) {
    std::erase_if(earlier, [&](std::size_t i) { return selection.fixings[i] == Fixing::Kept; });
    if (std::ranges::all_of(earlier, [&](std::size_t i) { return costs_[i] > 0; }))
      conflict_among(earlier);
  }
  while (conflict_among(open_)) continue;
  return std::max(budget - floor, 0.0);
}

void ConflictBound::measure() {
  const Problem& problem = spaces_.problem;
  objective_ = spaces_.regulariser(trial_);
  for (std::size_t i = 0; i < margins_.size(); ++i) {
    margins_[i] = dot(spaces_.rows.row(i), trial_.point());
    objective_ += spaces_.costs[i] * problem.loss().at_margin(margins_[i]);
  }
}

std::optional<std::size_t> ConflictBound::solve(Selection& selection, double cutoff,
                                                const Deadline& deadline) {
  for (bool again = true; again;) {
    double slack = pack(selection, cutoff, deadline);
    if (const auto most = spaces_.problem.options().max_outliers;
        most && fewest_misses(selection) > *most)
      slack = 0;
    selection.bound = std::max(selection.bound, cutoff - slack);
    if (selection.bound >= cutoff) return std::nullopt;
    again = false;
    for (const std::size_t i : open_) {
      if (costs_[i] < slack) continue;
      selection.fixings[i] = Fixing::Kept;
      again = true;
    }
  }
  measure();
  // Keeping the example that the last rule would have to turn most for raises the bound most.
  std::optional<std::size_t> choice;
  const auto turn = [&](std::size_t i) { return (1 - margins_[i]) / spaces_.lengths[i]; };
  for (const std::vector<std::size_t>& conflict : selection.conflicts) {
    for (const std::size_t i : conflict) {
      if (!choice || turn(i) > turn(*choice)) choice = i;
    }
  }
  return choice;
}

}  // namespace svmip
