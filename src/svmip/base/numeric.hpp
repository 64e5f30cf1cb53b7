#pragma once

#include <cmath>
#include <cstddef>
#include <span>

#include "svmip/base/interval.hpp"
#include "svmip/base/tolerances.hpp"

namespace svmip {

/// The lowest bound that proves `objective` optimal to the relative `gap`. The small extra terms
/// let a gap of 0, or an objective of 0, be met in floating point.
inline double proving_bound(double objective, double gap) {
  const double size = std::abs(objective);
  return objective - (size <= kZeroObjective
                          ? kNegligible
                          : std::fmax(gap, kSameObjective) * size + kZeroObjective);
}

inline bool gap_closed(double objective, double bound, double gap) {
  return std::isfinite(objective) && bound >= proving_bound(objective, gap);
}

/// The whole numbers nearest to its ends that an interval holds, but for rounding.
inline Interval whole_within(const Interval& range) {
  return {std::ceil(range.lower - kNegligible) + 0.0, std::floor(range.upper + kNegligible) + 0.0};
}

/// The number of ways to choose k of n.
inline double binomial(std::size_t n, std::size_t k) {
  double count = k <= n ? 1 : 0;
  for (std::size_t j = 0; k <= n && j < k && j < n - k; ++j)
    count = count * static_cast<double>(n - j) / static_cast<double>(j + 1);
  return count;
}

inline double dot(std::span<const double> a, std::span<const double> b) {
  double sum = 0;
  const std::size_t size = a.size();
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < size; ++i) sum += a[i] * b[i];
  return sum;
}

/// target += factor * source
inline void add_scaled(std::span<double> target, double factor, std::span<const double> source) {
  const std::size_t size = source.size();
#pragma omp simd
  for (std::size_t i = 0; i < size; ++i) target[i] += factor * source[i];
}

inline double norm_1(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += std::abs(value);
  return sum;
}

inline double norm_2(std::span<const double> values) { return std::sqrt(dot(values, values)); }

inline double norm_inf(std::span<const double> values) {
  double largest = 0;
  for (const double value : values) largest = std::abs(value) > largest ? std::abs(value) : largest;
  return largest;
}

}  // namespace svmip
