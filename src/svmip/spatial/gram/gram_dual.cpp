#include "svmip/spatial/gram/gram_dual.hpp"

#include <bit>
#include <limits>

#include "svmip/base/instruction_set.hpp"

namespace svmip {
namespace {

/// A probe ends once no margin is off by this share of the depth of its floor. A coarser probe is
/// weaker by less than it is quicker.
constexpr double kProbeTolerance = 0.1;
constexpr std::size_t kMostProbeSteps = 300;
constexpr double kFirstProbePrice = 1e-3;

/// An integer that is ordered as the value is, with the place in its last bits, so that one maximum
/// over vectors finds both. It only steers.
std::int32_t ranked(float value, std::int32_t place, std::int32_t place_mask) {
  const auto bits = std::bit_cast<std::int32_t>(value);
  return ((bits ^ ((bits >> 31) & INT32_MAX)) & ~place_mask) | place;
}

}  // namespace

GramDual::GramDual(const GramProblem& gram)
    : gram_(gram),
      terms_(gram.size() + 1),
      alpha_(terms_.size()),
      scores_(terms_.size()),
      rising_(terms_.size()),
      falling_(terms_.size()),
      place_mask_(static_cast<std::int32_t>(std::bit_ceil(terms_.size())) - 1) {}

void GramDual::set_term(std::size_t i, Interval range) {
  const Loss& loss = gram_.problem.loss();
  const double cost = gram_.net.costs[i];
  if (cost == 0 || range.upper <= loss.outlier_margin()) {
    terms_[i] = {range, range.upper, cost * loss.cap, 0};
  } else if (range.lower >= 1) {
    terms_[i] = {range, range.lower, 0, 0};
  } else {
    const Loss::Envelope envelope = loss.envelope(range);
    terms_[i] = {range, envelope.corner, cost * envelope.floor,
                 cost * std::min(envelope.slope, loss.slope())};
  }
}

void GramDual::confine(std::span<const Interval> margins) {
  for (std::size_t i = 0; i < margins.size(); ++i) set_term(i, margins[i]);
}

void GramDual::aim(std::size_t i) {
  const auto& [range, corner, base, slope] = terms_[i];
  const double a = alpha_[i];
  const double above = a < 0 ? range.upper : a < slope ? corner : range.lower;
  const double below = a <= 0 ? range.upper : a <= slope ? corner : range.lower;
  rising_[i] = gram_.labels[i] > 0 ? above : -below;
  falling_[i] = gram_.labels[i] > 0 ? below : -above;
}

void GramDual::load(const Multipliers& start) {
  const std::size_t n = gram_.size();
  std::ranges::fill(scores_, 0.0);
  travel_ = steps_ = 0;
  for (std::size_t i = 0; i < n; ++i) {
    alpha_[i] = start.empty() ? 0 : std::isinf(start[i]) ? terms_[i].slope : start[i];
    if (alpha_[i] == 0) continue;
    travel_ += std::abs(alpha_[i]) * gram_.lengths[i];
    add_scaled(scores_, gram_.labels[i] * alpha_[i], {gram_.row(i), n});
  }
  value_ = evaluate();
  for (std::size_t i = 0; i <= n; ++i) aim(i);
  move_scores(n, n, 0);
}

void GramDual::store(Multipliers& start) const {
  start.resize(gram_.size());
  for (std::size_t i = 0; i < start.size(); ++i) {
    const bool full = alpha_[i] > 0 && alpha_[i] == terms_[i].slope;
    start[i] = full ? std::numeric_limits<float>::infinity() : static_cast<float>(alpha_[i]);
  }
}

double GramDual::evaluate() {
  const std::size_t n = gram_.size();
  const double balance = -dot(std::span(alpha_).first(n), gram_.labels);
  // What rounding alone has left is within the allowance, and steps could not remove it.
  const double total = norm_1(alpha_);
  alpha_[n] = std::abs(balance) <= kLastDigits * total ? 0 : balance;
  double sum = gram_.net.constant;
  double sizes = sum + total * terms_[n].range.upper;
  double length = 0;
  for (std::size_t i = 0; i <= n; ++i) {
    const auto& [range, corner, base, slope] = terms_[i];
    const double a = alpha_[i];
    const double inside = std::clamp(a, 0.0, slope);
    const double beyond = (a - inside) * (a < 0 ? range.upper : range.lower);
    sum += base + inside * corner + beyond - gram_.labels[i] * a * scores_[i] / 2;
    sizes += base + inside * (std::abs(corner) + std::abs(range.lower)) + std::abs(beyond);
    length += std::abs(a) * gram_.lengths[i];
  }
  // No product of two examples is above the product of their lengths.
  const double allowance = std::numeric_limits<double>::epsilon() * (gram_.roundings + 4 * steps_) *
                           (sizes + length * travel_);
  return std::isfinite(sum - allowance) ? sum - allowance : -kInfinity;
}

/// Where the multiplier's linear piece ends, as y a goes in a direction.
double GramDual::next_break(std::size_t i, double direction) const {
  const double a = alpha_[i];
  const double slope = terms_[i].slope;
  const bool rises = direction == gram_.labels[i];
  if (rises ? a >= slope && a >= 0 : a <= 0 && a <= slope)
    return std::copysign(kInfinity, rises ? 1 : -1);
  return (rises ? a >= 0 : a > slope) ? slope : 0;
}

/// It also finds the example that then gains most by rising.
void GramDual::move_scores(std::size_t up, std::size_t down, double move) {
  const auto n = static_cast<std::int32_t>(gram_.size());
  const double* const up_row = gram_.row(up);
  const double* const down_row = gram_.row(down);
  const double* const rising = rising_.data();
  double* const scores = scores_.data();
  const std::int32_t mask = place_mask_;
  const double intercept = intercept_;
  std::int32_t best = INT32_MIN;
#pragma omp simd reduction(max : best)
  for (std::int32_t k = 0; k < n; ++k) {
    scores[k] += move * (up_row[k] - down_row[k]);
    const std::int32_t key = ranked(static_cast<float>(rising[k] - scores[k] - intercept), k, mask);
    best = key > best ? key : best;
  }
  best = std::max(best, ranked(static_cast<float>(rising[n] - intercept), n, mask));
  up_ = static_cast<std::size_t>(best & mask);
  intercept_ = rising[up_] - scores[up_];
}

/// Returns by how much the pair's margins were off.
double GramDual::step(double most_gain) {
  const auto n = static_cast<std::int32_t>(gram_.size());
  const std::size_t up = up_;
  const double* const row = gram_.row(up);
  const double* const falling = falling_.data();
  const double* const scores = scores_.data();
  const double* const squares = gram_.squares.data();
  const std::int32_t mask = place_mask_;
  const auto slope = [=, top = intercept_](std::int32_t k) { return top - falling[k] + scores[k]; };
  const auto curvature = [=, own = squares[up]](std::int32_t k, double product) {
    return std::abs(own + squares[k] - 2 * product) + kLongSumRounding;
  };
  const auto rank = [=](std::int32_t k, double product) {
    const auto rise = static_cast<float>(slope(k));
    return ranked(rise * std::abs(rise) / static_cast<float>(curvature(k, product)), k, mask);
  };
  std::int32_t best = INT32_MIN;
#pragma omp simd reduction(max : best)
  for (std::int32_t k = 0; k < n; ++k) {
    const std::int32_t key = rank(k, row[k]);
    best = key > best ? key : best;
  }
  const std::int32_t chosen = std::max(best, rank(n, 0)) & mask;
  const auto down = static_cast<std::size_t>(chosen);
  const double rise = slope(chosen);
  if (!(rise > 0) || down == up) return 0;

  const double bend = curvature(chosen, chosen < n ? row[chosen] : 0);
  const double up_end = next_break(up, 1);
  const double down_end = next_break(down, -1);
  const double up_room = std::abs(up_end - alpha_[up]);
  const double down_room = std::abs(down_end - alpha_[down]);
  const double move = std::min({rise / bend, most_gain / rise, up_room, down_room});
  alpha_[up] = move == up_room ? up_end : alpha_[up] + gram_.labels[up] * move;
  alpha_[down] = move == down_room ? down_end : alpha_[down] - gram_.labels[down] * move;
  aim(up);
  aim(down);
  value_ += move * (rise - move * bend / 2);
  travel_ += move * (gram_.lengths[up] + gram_.lengths[down]);
  ++steps_;
  move_scores(up, down, move);
  return rise;
}

double GramDual::solve(Multipliers& start, double goal, double tolerance, std::size_t steps,
                       const Deadline& deadline) {
  constexpr std::size_t kStepsPerClock = 256;
  return on_wide_vectors([&] {
    load(start);
    converged_ = false;
    for (std::size_t k = 1; k <= steps && value_ < goal && !converged_; ++k) {
      converged_ = step(goal) < tolerance;
      if (k % kStepsPerClock == 0 && deadline.reached()) break;
    }
    store(start);
    return evaluate();
  });
}

/// With the example given up and its margin at most t, the value falls with t at the rate -a. So
/// where it is above the incumbent, t can be raised at once until it no longer is.
double GramDual::probe(std::size_t example, Multipliers& start, double incumbent) {
  const Interval range = terms_[example].range;
  const double threshold = gram_.problem.loss().outlier_margin();
  const auto highest = [&](double top, double value) {
    if (alpha_[example] == 0) return value > incumbent ? threshold : range.lower;
    const double rise = (value - incumbent) / -alpha_[example];
    return std::clamp(top + rise - kLastDigits * (std::abs(top) + std::abs(rise)), range.lower,
                      threshold);
  };
  return on_wide_vectors([&] {
    double top = range.lower;
    set_term(example, {top, top});
    if (!(start[example] < 0))
      start[example] = static_cast<float>(-kFirstProbePrice * gram_.net.costs[example]);
    load(start);
    for (std::size_t k = 0; k < kMostProbeSteps && alpha_[example] < 0; ++k) {
      if (value_ > incumbent) {
        terms_[example].range.upper = terms_[example].corner = top = highest(top, value_);
        value_ = incumbent;
        if (top == threshold) break;
        aim(example);
      }
      if (step(incumbent) < kProbeTolerance * (1 - top)) break;
    }
    const double floor = highest(top, evaluate());
    store(start);
    set_term(example, {floor, range.upper});
    return floor;
  });
}

std::vector<double> GramDual::margins() const {
  std::vector<double> result(gram_.size());
  for (std::size_t i = 0; i < result.size(); ++i) {
    const Term& term = terms_[i];
    result[i] =
        std::clamp(gram_.labels[i] * (scores_[i] + intercept_), term.range.lower, term.range.upper);
    if (alpha_[i] < term.slope) result[i] = std::max(result[i], term.corner);
  }
  return result;
}

double GramDual::objective(std::span<const double> margins) const {
  double sum = gram_.net.constant;
  for (std::size_t i = 0; i < margins.size(); ++i) {
    sum += gram_.labels[i] * alpha_[i] * scores_[i] / 2 +
           gram_.net.costs[i] * gram_.problem.loss().at_margin(margins[i]);
  }
  return sum;
}

}  // namespace svmip
