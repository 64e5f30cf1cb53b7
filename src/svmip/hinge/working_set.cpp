#include "svmip/hinge/working_set.hpp"

#include <algorithm>

namespace svmip {
namespace {

/// A held example may be this far over the margin. The duality gap shows what that costs.
constexpr double kSideTolerance = kLeastGain;

}  // namespace

void WorkingSet::choose_all(std::span<const double> costs) {
  costs_ = costs;
  inside_ = 0;
  working_.clear();
  for (std::size_t i = 0; i < costs.size(); ++i) {
    if (costs[i] > 0) working_.push_back(i);
  }
}

void WorkingSet::choose_near(std::span<const double> costs, std::span<const double> point,
                             std::size_t size) {
  choose_all(costs);
  places_.assign(costs.size(), Place::Working);
  measure(point);
  if (working_.size() <= size) return;

  const auto last = working_.begin() + static_cast<std::ptrdiff_t>(size);
  std::ranges::nth_element(working_, last, {},
                           [&](std::size_t i) { return std::abs(shortfalls_[i]); });
  for (auto held = last; held != working_.end(); ++held)
    places_[*held] = shortfalls_[*held] > 0 ? Place::Inside : Place::Outside;
  working_.resize(size);

  inside_sum_.assign(point.size(), 0);
  inside_cost_ = 0;
  for (std::size_t i = 0; i < costs.size(); ++i) {
    if (places_[i] != Place::Inside) continue;
    add_scaled(inside_sum_, costs[i], rows_->row(i));
    inside_cost_ += costs[i];
    ++inside_;
  }
}

std::size_t WorkingSet::measure(std::span<const double> point) {
  shortfalls_.resize(costs_.size());
  crossed_.clear();
  loss_ = 0;
  for (std::size_t i = 0; i < costs_.size(); ++i) {
    if (costs_[i] == 0) continue;
    const double shortfall = shortfalls_[i] = 1 - dot(rows_->row(i), point);
    loss_ += costs_[i] * std::max(shortfall, 0.0);
    const double side = static_cast<int>(places_[i]) - static_cast<int>(Place::Working);
    if (side * shortfall < -kSideTolerance) crossed_.push_back(i);
  }
  return crossed_.size();
}

void WorkingSet::admit() {
  for (const std::size_t i : crossed_) {
    if (places_[i] == Place::Inside) {
      add_scaled(inside_sum_, -costs_[i], rows_->row(i));
      inside_cost_ -= costs_[i];
      --inside_;
    }
    places_[i] = Place::Working;
    working_.push_back(i);
  }
}

void WorkingSet::add_kinks(KinkProblem& kinks) const {
  for (const std::size_t i : working_) kinks.add_kink(rows_->row(i), 1, 1, costs_[i]);
  if (inside_ > 0) kinks.add_kink(inside_sum_, 1 / inside_cost_, 1, inside_cost_);
}

std::vector<double> WorkingSet::multipliers(std::span<const double> of_kinks) const {
  std::vector<double> alpha(costs_.size());
  for (std::size_t k = 0; k < working_.size(); ++k) alpha[working_[k]] = of_kinks[k];
  if (inside_ == 0) return alpha;
  const double share = of_kinks[working_.size()] / inside_cost_;
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    if (places_[i] == Place::Inside) alpha[i] = share * costs_[i];
  }
  return alpha;
}

}  // namespace svmip
