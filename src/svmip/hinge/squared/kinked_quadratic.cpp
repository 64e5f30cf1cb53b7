#include "svmip/hinge/squared/kinked_quadratic.hpp"

#include <algorithm>

namespace svmip {

std::vector<Slopes> slopes_of(const Problem& problem) {
  const double price = problem.norm() == Norm::L1 ? 1 : 0;
  std::vector<Slopes> slopes(problem.data().features(), {price, price});
  for (const auto& [feature, sign] : problem.constraints().signs)
    (sign == Sign::NonNegative ? slopes[feature].down : slopes[feature].up) = kInfinity;
  return slopes;
}

void KinkedQuadratic::move(std::size_t k, double value) {
  const std::size_t size = values_.size();
  if (value != values_[k])
    add_scaled(gradient_, value - values_[k], curvature_.subspan(k * size, size));
  values_[k] = value;
}

/// True if some variable has met or left its kink.
bool KinkedQuadratic::sweep() {
  bool changed = false;
  for (std::size_t k = 0; k < values_.size(); ++k) {
    const Slopes& own = slopes_[k];
    const double next = own.minimum(values_[k], gradient_[k], curvature_[k * (values_.size() + 1)]);
    changed |= !own.is_smooth() && (next <=> 0) != (values_[k] <=> 0);
    move(k, next);
  }
  return changed;
}

/// Moves those that are not at a kink. False if one of them meets its kink on the way.
bool KinkedQuadratic::step_on_face() {
  face_.clear();
  step_.clear();
  for (std::size_t k = 0; k < values_.size(); ++k) {
    if (values_[k] == 0 && !slopes_[k].is_smooth()) continue;
    face_.push_back(k);
    step_.push_back(-gradient_[k] - slopes_[k].towards(values_[k]));
  }
  const std::size_t size = face_.size();
  square_.resize(size * size);
  // Under the L1 norm, features that depend on each other make the face singular.
  for (const double damping : {kFactorNoise, 1e-8, 1e-5, 1e-2}) {
    for (std::size_t a = 0; a < size; ++a) {
      for (std::size_t b = 0; b <= a; ++b)
        square_[a * size + b] = curvature_[face_[a] * values_.size() + face_[b]];
      square_[a * (size + 1)] *= 1 + damping;
    }
    if (!solve_definite(square_, step_)) continue;
    double length = 1;
    std::size_t blocked = size;
    for (std::size_t a = 0; a < size; ++a) {
      const double value = values_[face_[a]];
      if (slopes_[face_[a]].is_smooth() || value * (value + length * step_[a]) > 0) continue;
      length = -value / step_[a];
      blocked = a;
    }
    for (std::size_t a = 0; a < size; ++a) {
      const double value = values_[face_[a]];
      const double next = value + length * step_[a];
      const bool stops = a == blocked || (!slopes_[face_[a]].is_smooth() && value * next < 0);
      move(face_[a], stops ? 0 : next);
    }
    return blocked == size;
  }
  return true;
}

void KinkedQuadratic::minimise(std::span<const double> curvature, std::span<const Slopes> slopes,
                               std::span<double> gradient, std::span<double> values,
                               const Deadline& deadline) {
  constexpr int kMostRounds = 20;
  curvature_ = curvature;
  slopes_ = slopes;
  gradient_ = gradient;
  values_ = values;
  if (std::ranges::all_of(slopes, &Slopes::is_smooth)) {
    step_on_face();
    return;
  }
  // So many sweeps cost about as much as one factorisation.
  const std::size_t sweeps = 1 + values.size() / 6;
  for (int round = 0; round < kMostRounds; ++round) {
    if (!sweep() && round > 0) return;
    for (std::size_t k = 1; k < sweeps; ++k) sweep();
    while (!step_on_face()) {
      if (deadline.reached()) return;
    }
  }
}

}  // namespace svmip
