// The parts of Newton's method for the squared hinge that examples and a scorecard's cells share.
#pragma once

#include <vector>

#include "svmip/problem/problem.hpp"

namespace svmip {

/// What a unit of a variable costs above 0, and below. An infinite slope forbids that side.
struct Slopes {
  double up = 0;
  double down = 0;

  [[nodiscard]] bool is_smooth() const { return up == 0 && down == 0; }
  [[nodiscard]] double at(double value) const { return value * towards(value); }
  /// The derivative on the side of this value.
  [[nodiscard]] double towards(double value) const {
    return value > 0 ? up : value < 0 ? -down : 0;
  }
  /// The best value, if a parabola with this slope and curvature at `value` is added.
  [[nodiscard]] double minimum(double value, double slope, double curvature) const {
    const double pull = curvature * value - slope;
    return pull > up ? (pull - up) / curvature : pull < -down ? (pull + down) / curvature : 0;
  }
  /// How hard a pull, known to within `error`, can draw the variable to a side that is allowed.
  [[nodiscard]] double felt(double pull, double error) const {
    return std::max({up < kInfinity ? error + pull : 0, down < kInfinity ? error - pull : 0, 0.0});
  }
};

/// For each weight, from the problem's L1 norm and its signs.
std::vector<Slopes> slopes_of(const Problem& problem);

/// Minimises a convex quadratic plus Slopes. Coordinate descent finds which variables are 0, and a
/// factorisation the values of the others. It keeps its room from call to call.
class KinkedQuadratic {
 public:
  /// `curvature` has a row for each variable, end to end, and a positive diagonal. `gradient` is
  /// that of the quadratic at `values`, and both move to the minimum.
  void minimise(std::span<const double> curvature, std::span<const Slopes> slopes,
                std::span<double> gradient, std::span<double> values,
                const Deadline& deadline = {});

 private:
  void move(std::size_t k, double value);
  bool sweep();
  bool step_on_face();

  std::span<const double> curvature_;
  std::span<const Slopes> slopes_;
  std::span<double> gradient_;
  std::span<double> values_;
  std::vector<std::size_t> face_;
  std::vector<double> square_;
  std::vector<double> step_;
};

/// The slope of a convex function somewhere on a line, and how fast that rises.
struct Bend {
  double slope = 0;
  double curvature = 0;

  /// Each adds a term whose argument goes from `start` to `end`, at this share of the way.
  void add_variable(double start, double end, double share, const Slopes& slopes, double ridge) {
    const double rate = end - start;
    const double value = start + share * rate;
    if (rate == 0) return;
    slope += rate * (ridge * value + slopes.towards(value != 0 ? value : -rate));
    curvature += ridge * rate * rate;
  }
  void add_square(double start, double end, double share, double cost) {
    const double rate = end - start;
    const double shortfall = start + share * rate;
    if (shortfall <= 0) return;
    slope += 2 * cost * shortfall * rate;
    curvature += 2 * cost * rate * rate;
  }
};

/// Where on [0, 1] such a function is least, given its Bend at any length.
double line_minimum(const auto& bend_at) {
  Interval range{0, 1};
  double length = 1;
  for (int round = 0; round < 60 && range.upper - range.lower > 1e-6 * range.upper; ++round) {
    const auto [slope, curvature] = bend_at(length);
    (slope < 0 ? range.lower : range.upper) = length;
    const double next = length - slope / curvature;
    if (std::abs(next - length) <= 1e-6 * length) break;
    length = next > range.lower && next < range.upper ? next : (range.lower + range.upper) / 2;
  }
  return length;
}

/// The dual of the squared hinge at the best multiple of some balanced multipliers.
class SquaredDual {
 public:
  explicit SquaredDual(bool under_l2) : under_l2_(under_l2) {}

  /// `squares` is the sum of alpha^2 / (4 cost).
  void add_multipliers(double sum, double squares) {
    sum_ += sum;
    square_ += squares;
  }
  /// For a variable that adds `price` times |t|, or times t^2 / 2, to the norm.
  void add_pull(double felt, double price = 1) {
    if (under_l2_) square_ += felt * felt / (2 * price);
    if (!under_l2_ && felt * largest_ > price) largest_ = price / felt;
  }
  [[nodiscard]] double bound() const {
    const double factor = square_ > 0 ? std::min(sum_ / (2 * square_), largest_) : 0;
    return factor * (sum_ - factor * square_) * (1 - kLongSumRounding);
  }

 private:
  bool under_l2_;
  double sum_ = 0;
  double square_ = 0;
  double largest_ = 2;  // Of the multiples that are feasible, and worth trying.
};

}  // namespace svmip
