#pragma once

#include <cmath>

namespace svmip {

/// A number with about 32 digits, held as the sum of two doubles (Dekker, 1971). Sums of products
/// of doubles lose nothing in it that a double could have shown.
class Wide {
 public:
  constexpr Wide() = default;
  constexpr Wide(double value) : high_(value) {}  // NOLINT(google-explicit-constructor)

  /// The nearest double.
  [[nodiscard]] constexpr double value() const { return high_; }
  [[nodiscard]] double size() const { return std::abs(high_); }

  constexpr Wide operator-() const { return {-high_, -low_}; }

  friend Wide operator+(const Wide& a, const Wide& b) {
    const Wide highs = exact_sum(a.high_, b.high_);
    const Wide lows = exact_sum(a.low_, b.low_);
    const Wide partial = renormalised(highs.high_, highs.low_ + lows.high_);
    return renormalised(partial.high_, partial.low_ + lows.low_);
  }
  friend Wide operator-(const Wide& a, const Wide& b) { return a + -b; }
  friend Wide operator*(const Wide& a, const Wide& b) {
    const double product = a.high_ * b.high_;
    return renormalised(
        product, std::fma(a.high_, b.high_, -product) + (a.high_ * b.low_ + a.low_ * b.high_));
  }
  friend Wide operator/(const Wide& a, const Wide& b) {
    const double first = a.high_ / b.high_;
    const Wide rest = a - b * first;
    const double second = rest.high_ / b.high_;
    return renormalised(first, second) + (rest - b * second).high_ / b.high_;
  }
  Wide& operator+=(const Wide& other) { return *this = *this + other; }
  Wide& operator-=(const Wide& other) { return *this = *this - other; }
  Wide& operator*=(const Wide& other) { return *this = *this * other; }

  friend bool operator<(const Wide& a, const Wide& b) {
    return a.high_ < b.high_ || (a.high_ == b.high_ && a.low_ < b.low_);
  }

  /// Of a positive number.
  [[nodiscard]] Wide square_root() const {
    const Wide root = std::sqrt(high_);
    return root + (*this - root * root) / (root * 2);
  }

  [[nodiscard]] Wide exponential() const {
    if (high_ < -700) return 0;
    const Wide log_2{0.6931471805599453, 2.3190468138462996e-17};
    constexpr int kHalvings = 8;
    const double twos = std::round(high_ / log_2.high_);
    const Wide small = (*this - log_2 * twos) * std::ldexp(1.0, -kHalvings);
    Wide less_one = 0;  // The series for exp(small) - 1, and then that of twice as much, and so on.
    for (int k = 10; k > 0; --k) less_one = (less_one + 1) * small / k;
    for (int k = 0; k < kHalvings; ++k) less_one *= less_one + 2;
    return (less_one + 1) * std::ldexp(1.0, static_cast<int>(twos));
  }

 private:
  constexpr Wide(double high, double low) : high_(high), low_(low) {}

  static Wide exact_sum(double a, double b) {
    const double sum = a + b;
    const double from_b = sum - a;
    return {sum, (a - (sum - from_b)) + (b - from_b)};
  }
  static Wide renormalised(double large, double small) {
    const double sum = large + small;
    return {sum, small - (sum - large)};
  }

  double high_ = 0;
  double low_ = 0;
};

}  // namespace svmip
