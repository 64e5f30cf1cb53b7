// For multipliers alpha and a penalty p, each hinge gives way to a smooth loss whose slope at the
// shortfall s is alpha_i + p s, cut to between 0 and the cost. Those slopes at the minimum are the
// next multipliers.
#include "svmip/hinge/newton.hpp"

#include <utility>

#include "svmip/base/instruction_set.hpp"
#include "svmip/base/matrix.hpp"
#include "svmip/data/quick_rows.hpp"

namespace svmip {

Newton::Newton(const Dataset& data, std::span<const double> costs, Coefficients start,
               std::vector<double> alpha, double scale)
    : data_(data),
      costs_(costs),
      rule_(std::move(start)),
      alpha_(std::move(alpha)),
      shortfalls_(costs.size()),
      measured_(costs.size()),
      penalty_(std::max(2 * norm_inf(alpha_), 1 / scale)),
      largest_penalty_(std::max(1e18 / scale, 1e3 * penalty_)) {
  on_wide_vectors([&] { measure(); });
  reach_ = kInfinity;
}

double Newton::work_of_step(const Dataset& data, std::size_t on_margin) {
  const auto lesser = static_cast<double>(std::min(on_margin, data.features()));
  return 3 * static_cast<double>(data.x.nonzeros() + 20 * data.size()) +
         (lesser / 2 + 10) * static_cast<double>(on_margin * data.features());
}

double Newton::multiplier(std::size_t i, double shortfall) const {
  return std::max(0.0, std::min(alpha_[i] + penalty_ * shortfall, costs_[i]));
}

Newton::Side Newton::side_of(std::size_t i) const {
  const double pull = multiplier(i, shortfalls_[i]);
  return pull == 0 ? Side::Safe : pull == costs_[i] ? Side::Inside : Side::OnMargin;
}

/// Finds every shortfall afresh. True if no example that was held has changed sides.
bool Newton::measure() {
  bool held = true;
  double squares = 0;
  for (std::size_t i = 0, next = 0; i < costs_.size(); ++i) {
    const bool is_near = next < near_.size() && near_[next] == i;
    next += is_near ? 1 : 0;
    if (costs_[i] == 0) continue;
    const Side before = side_of(i);
    shortfalls_[i] = 1 - data_.y[i] * (quick_dot(data_.x.row(i), rule_.w) + rule_.b);
    held = held && (is_near || side_of(i) == before);
    squares += std::pow(shortfalls_[i] - std::exchange(measured_[i], shortfalls_[i]), 2);
  }
  reach_ =
      std::max(held ? 0 : 2 * reach_, 3 * std::sqrt(squares / static_cast<double>(costs_.size())));
  work_ += 2 * static_cast<double>(data_.x.nonzeros());
  return held;
}

void Newton::hold_far_examples() {
  near_.clear();
  held_pull_ = {.w = std::vector<double>(rule_.w.size())};
  for (std::size_t i = 0; i < costs_.size(); ++i) {
    if (multiplier(i, shortfalls_[i] + reach_) == 0) continue;
    if (multiplier(i, shortfalls_[i] - reach_) < costs_[i]) {
      near_.push_back(i);
    } else {
      quick_add(held_pull_.w, data_.y[i] * costs_[i], data_.x.row(i));
      held_pull_.b += data_.y[i] * costs_[i];
    }
  }
}

/// The slope along the line is piecewise linear and rising, and this finds its root.
double Newton::line_search(const Coefficients& direction, std::span<const double> rates) const {
  const double start =
      dot(rule_.w, direction.w) - dot(held_pull_.w, direction.w) - held_pull_.b * direction.b;
  const double bend = dot(direction.w, direction.w);
  Interval range{0, kInfinity};
  double length = 1;
  for (int round = 0; round < 40; ++round) {
    double slope = start + length * bend;
    double curvature = bend;
    for (std::size_t k = 0; k < near_.size(); ++k) {
      const std::size_t i = near_[k];
      const double pull = multiplier(i, shortfalls_[i] - length * rates[k]);
      slope -= pull * rates[k];
      curvature += pull > 0 && pull < costs_[i] ? penalty_ * rates[k] * rates[k] : 0;
    }
    (slope < 0 ? range.lower : range.upper) = length;
    const double next = length - slope / curvature;
    if (slope == 0 || std::abs(next - length) <= 1e-4 * length) break;
    const double middle = range.upper < kInfinity ? (range.lower + range.upper) / 2 : 2 * length;
    length = next > range.lower && next < range.upper ? next : middle;
  }
  return length;
}

/// True if it has reached the minimum, since no example changed sides.
bool Newton::step() {
  Coefficients descent = held_pull_;
  add_scaled(descent.w, -1, rule_.w);
  std::vector<std::size_t> on_margin;
  for (const std::size_t i : near_) {
    const double pull = data_.y[i] * multiplier(i, shortfalls_[i]);
    if (pull != 0) quick_add(descent.w, pull, data_.x.row(i));
    descent.b += pull;
    if (side_of(i) == Side::OnMargin) on_margin.push_back(i);
  }
  // With no example on its margin, the objective is linear in b, which must first move to one.
  const bool slides = on_margin.empty() && std::abs(descent.b) > kLongSumRounding * norm_1(costs_);
  if (slides) std::ranges::fill(descent.w, 0.0);
  // About the centre of those examples, the intercept is independent of w.
  Matrix rows(on_margin.size(), rule_.w.size());
  std::vector<double> centre(rule_.w.size());
  const auto count = static_cast<double>(std::max<std::size_t>(on_margin.size(), 1));
  for (std::size_t k = 0; k < rows.rows(); ++k) {
    quick_add(rows.row(k), 1, data_.x.row(on_margin[k]));
    add_scaled(centre, 1 / count, rows.row(k));
  }
  for (std::size_t k = 0; k < rows.rows(); ++k) add_scaled(rows.row(k), -1, centre);
  add_scaled(descent.w, -descent.b, centre);
  descent.w = solve_damped(rows, penalty_, std::move(descent.w));
  descent.b = descent.b / (penalty_ * count) - dot(centre, descent.w);
  ++steps_;
  work_ += work_of_step(data_, on_margin.size());
  if (!std::isfinite(descent.b)) return true;

  std::vector<double> rates(near_.size());
  for (std::size_t k = 0; k < rates.size(); ++k)
    rates[k] = data_.y[near_[k]] * (quick_dot(data_.x.row(near_[k]), descent.w) + descent.b);
  const double farthest = slides ? (1 + norm_inf(shortfalls_)) / std::abs(descent.b) : kInfinity;
  const double length = std::min(line_search(descent, rates), farthest);
  add_scaled(rule_.w, length, descent.w);
  rule_.b += length * descent.b;
  bool settled = !slides;
  for (std::size_t k = 0; k < rates.size(); ++k) {
    const Side before = side_of(near_[k]);
    shortfalls_[near_[k]] -= length * rates[k];
    settled = settled && side_of(near_[k]) == before;
  }
  return settled;
}

bool Newton::advance(const Deadline& deadline) {
  constexpr std::size_t kMostSteps = 100;
  constexpr std::size_t kStepsBeforeMeasuring = 5;
  constexpr std::size_t kMostMoves = 40;
  constexpr double kGrowth = 5;
  const std::size_t last = steps_ + kMostSteps;
  on_wide_vectors([&] {
    for (bool settled = false; !settled && steps_ < last && !deadline.reached();) {
      hold_far_examples();
      for (std::size_t k = 0; k < kStepsBeforeMeasuring * (1 + moves_) && !settled; ++k)
        settled = step() || deadline.reached();
      settled = measure() && settled;
    }
  });
  for (std::size_t i = 0; i < alpha_.size(); ++i) alpha_[i] = multiplier(i, shortfalls_[i]);
  penalty_ = std::min(kGrowth * penalty_, largest_penalty_);
  return ++moves_ < kMostMoves;
}

}  // namespace svmip
