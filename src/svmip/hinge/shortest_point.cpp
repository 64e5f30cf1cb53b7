#include "svmip/hinge/shortest_point.hpp"

#include <algorithm>

#include "svmip/base/numeric.hpp"

namespace svmip {

ShortestPoint::ShortestPoint(const Matrix& rows, std::span<const double> sides)
    : rows_(&rows),
      sides_(sides),
      basis_(rows.columns()),
      point_(rows.columns()),
      direction_(rows.columns()),
      shares_(rows.columns()) {}

void ShortestPoint::clear() {
  basis_.clear();
  std::ranges::fill(point_, 0.0);
  active_.clear();
  multipliers_.clear();
}

std::optional<std::size_t> ShortestPoint::most_missed(std::span<const std::size_t> rows) const {
  std::optional<std::size_t> worst;
  double most = kClearOfJump;
  for (const std::size_t i : rows) {
    const double shortfall = sides_[i] - dot(rows_->row(i), point_);
    if (shortfall <= most) continue;
    most = shortfall;
    worst = i;
  }
  return worst;
}

/// Writes a normal as shares of the active ones, plus a direction that keeps them all met.
void ShortestPoint::split(std::span<const double> normal) {
  basis_.express(normal, shares_);
  std::ranges::fill(direction_, 0.0);
  for (std::size_t k = basis_.size(); k < point_.size(); ++k)
    add_scaled(direction_, dot(basis_.axis(k), normal), basis_.axis(k));
}

void ShortestPoint::deactivate(std::size_t position) {
  basis_.remove(position);
  active_.erase(active_.begin() + static_cast<std::ptrdiff_t>(position));
  multipliers_.erase(multipliers_.begin() + static_cast<std::ptrdiff_t>(position));
}

bool ShortestPoint::enter(std::size_t row) {
  const std::span<const double> normal = rows_->row(row);
  for (double multiplier = 0;;) {
    split(normal);
    const double rate = dot(direction_, direction_);
    const bool can_move = rate > kLeastGain * kLeastGain * dot(normal, normal);
    double step = can_move ? std::max(0.0, sides_[row] - dot(normal, point_)) / rate : kInfinity;
    std::size_t leaving = active_.size();
    for (std::size_t k = 0; k < active_.size(); ++k) {
      if (shares_[k] <= 0 || multipliers_[k] >= step * shares_[k]) continue;
      step = multipliers_[k] / shares_[k];
      leaving = k;
    }
    if (step == kInfinity) {
      for (std::size_t k = 0; k < active_.size(); ++k) multipliers_[k] = std::max(0.0, -shares_[k]);
      active_.push_back(row);
      multipliers_.push_back(1);
      return false;
    }
    if (can_move) add_scaled(point_, step, direction_);
    for (std::size_t k = 0; k < active_.size(); ++k)
      multipliers_[k] = std::max(0.0, multipliers_[k] - step * shares_[k]);
    multiplier += step;
    if (leaving == active_.size()) {
      active_.push_back(row);
      multipliers_.push_back(multiplier);
      return basis_.add(normal);
    }
    deactivate(leaving);
  }
}

/// The steps of enter(), in reverse.
void ShortestPoint::release(std::size_t row) {
  auto leaving = static_cast<std::size_t>(std::ranges::find(active_, row) - active_.begin());
  if (leaving == active_.size()) return;
  for (double multiplier = multipliers_[leaving]; leaving < active_.size();) {
    deactivate(leaving);
    split(rows_->row(row));
    double step = multiplier;
    leaving = active_.size();
    for (std::size_t k = 0; k < active_.size(); ++k) {
      if (multipliers_[k] >= -step * shares_[k]) continue;
      step = multipliers_[k] / -shares_[k];
      leaving = k;
    }
    add_scaled(point_, -step, direction_);
    for (std::size_t k = 0; k < active_.size(); ++k)
      multipliers_[k] = std::max(0.0, multipliers_[k] + step * shares_[k]);
    multiplier -= step;
  }
}

}  // namespace svmip
