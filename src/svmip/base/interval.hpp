#pragma once

#include <limits>

namespace svmip {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Interval {
  double lower = -kInfinity;
  double upper = kInfinity;

  /// Becomes the intersection.
  void narrow(const Interval& other) {
    lower = other.lower > lower ? other.lower : lower;
    upper = other.upper < upper ? other.upper : upper;
  }
  /// Becomes the hull.
  void widen(const Interval& other) {
    lower = other.lower < lower ? other.lower : lower;
    upper = other.upper > upper ? other.upper : upper;
  }
  bool operator==(const Interval&) const = default;
};

}  // namespace svmip
