#pragma once

#include <algorithm>
#include <optional>

#include "svmip/base/named.hpp"
#include "svmip/base/numeric.hpp"

namespace svmip {

enum class Loss { Hard, Hinge, Ramp };

inline constexpr std::array<Named<Loss>, 3> kLossNames{
    {{"hard", Loss::Hard}, {"hinge", Loss::Hinge}, {"ramp", Loss::Ramp}}};

/// The least loss of an example whose margin falls short by this much. Infinite where a hard margin
/// or a fixed M forbids it.
inline double least_loss(Loss loss, double shortfall, std::optional<double> fixed_big_m) {
  if (loss == Loss::Hard) return shortfall > kFeasibilityTolerance ? kInfinity : 0;
  if (loss == Loss::Hinge || shortfall <= 2) return std::max(shortfall, 0.0);
  // Past a fixed M, xi must make up the rest, and it can give 2 at most.
  const double beyond = std::max(shortfall - fixed_big_m.value_or(kInfinity), 0.0);
  if (beyond > 2 + kFeasibilityTolerance) return kInfinity;
  return shortfall <= 2 + kFeasibilityTolerance ? std::min(shortfall, 2 + beyond) : 2 + beyond;
}

inline bool is_outlier(double shortfall) { return shortfall > 2 + kFeasibilityTolerance; }

}  // namespace svmip
