#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "svmip/base/numeric.hpp"

namespace svmip {

/// What an example costs, by its shortfall: how far its margin is below the one asked of it.
/// Everything that depends on a loss's shape asks this value.
///
/// In a model, a loss with slack has a column xi that pays for the shortfall. A capped loss also
/// has a binary z, which pays the cap and switches the example's row off.
struct Loss {
  std::string_view name;   ///< As rule files store it.
  bool has_slack = true;   ///< Whether the cost grows with the shortfall, rather than jumping.
  double cap = kInfinity;  ///< The most that an example can cost.

  /// floor + slope * max(0, corner - margin)
  struct Envelope {
    double corner;
    double floor;
    double slope;
  };
  /// The values of an example's columns.
  struct Payment {
    double slack = 0;
    bool given_up = false;
  };

  /// A capped loss is not convex, so it needs integers or the spatial search.
  [[nodiscard]] constexpr bool is_capped() const { return cap < kInfinity; }
  [[nodiscard]] constexpr bool forbids_misses() const { return !has_slack && !is_capped(); }
  [[nodiscard]] constexpr double slope() const { return has_slack ? 1 : kInfinity; }

  /// The shortfall, and the margin, at which an example reaches the cap.
  [[nodiscard]] constexpr double outlier_shortfall() const { return has_slack ? cap : 0; }
  [[nodiscard]] constexpr double outlier_margin() const { return 1 - outlier_shortfall(); }
  /// An example that sits at the cap, to the tolerance, has reached it but is not an outlier.
  [[nodiscard]] bool is_outlier(double shortfall) const {
    return shortfall > outlier_shortfall() + kFeasibilityTolerance;
  }
  [[nodiscard]] bool reaches_cap(double shortfall) const {
    return shortfall >= outlier_shortfall() - kFeasibilityTolerance;
  }

  /// The cheapest way to meet the row. Past a fixed M, the slack must make up the rest.
  [[nodiscard]] Payment payment(double shortfall, std::optional<double> fixed_big_m) const {
    const bool given_up = is_outlier(shortfall);
    if (given_up) shortfall -= fixed_big_m.value_or(kInfinity);
    return {std::max(shortfall, 0.0), given_up};
  }
  /// Infinite where a hard margin or a fixed M forbids the shortfall.
  [[nodiscard]] double cost(double shortfall, std::optional<double> fixed_big_m = {}) const {
    const auto [slack, given_up] = payment(shortfall, fixed_big_m);
    if (is_outlier(slack)) return kInfinity;
    return std::min(slack, outlier_shortfall()) + (given_up ? cap : 0);
  }
  /// The same with no tolerance and no M, for a loss with slack.
  [[nodiscard]] double at_margin(double margin) const { return std::clamp(1 - margin, 0.0, cap); }

  /// The greatest convex function below the loss, on margins that straddle outlier_margin().
  [[nodiscard]] Envelope envelope(const Interval& margins) const {
    const double corner = std::min(margins.upper, 1.0);
    return {corner, 1 - corner, (cap - 1 + corner) / (corner - margins.lower)};
  }
  /// What switches off the row of an example whose margin can be this low.
  [[nodiscard]] double big_m(double lowest_margin) const {
    return std::max(1 - lowest_margin, outlier_shortfall());
  }

  /// Whether the margins m and -m together cost the cap, whatever m is.
  [[nodiscard]] constexpr bool is_balanced() const { return outlier_margin() == -1; }
  /// Whether the constant rule has no outlier. It costs no more than giving up a class, so then
  /// some optimum has a non-outlier in each class.
  [[nodiscard]] constexpr bool keeps_both_classes() const { return outlier_margin() <= -1; }

  constexpr bool operator==(const Loss&) const = default;
};

/// A hard margin, which no example may miss. It is not Brooks's "hard margin loss", which counts
/// the misses.
inline constexpr Loss kSeparation{"hard", false};
inline constexpr Loss kHinge{"hinge"};
inline constexpr Loss kRamp{"ramp", true, 2};

/// All that a rule file can name.
inline constexpr std::array kLosses{kSeparation, kHinge, kRamp};

}  // namespace svmip
