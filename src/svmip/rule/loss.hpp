#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "svmip/base/numeric.hpp"
#include "svmip/base/tail.hpp"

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
  bool squared = false;    ///< Whether it pays the square of the slack.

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
  /// Whether it is the hinge or its square.
  [[nodiscard]] constexpr bool is_hinge() const { return has_slack && !is_capped(); }
  [[nodiscard]] constexpr bool forbids_misses() const { return !has_slack && !is_capped(); }
  /// Whether the least shortfall costs the whole cap, as under the 0-1 loss.
  [[nodiscard]] constexpr bool jumps() const { return !has_slack && is_capped(); }
  [[nodiscard]] constexpr double slope() const { return has_slack ? 1 : kInfinity; }

  /// In the dual, the multiplier of an example with this cost has a limit. Under the square it
  /// instead pays half the ridge times its own square.
  [[nodiscard]] constexpr double largest_multiplier(double cost) const {
    if (squared && cost > 0) return kInfinity;
    return cost;
  }
  [[nodiscard]] constexpr double ridge(double cost) const {
    return squared && cost > 0 ? 1 / (2 * cost) : 0;
  }

  /// The shortfall, and the margin, at which an example reaches the cap.
  [[nodiscard]] constexpr double outlier_shortfall() const { return has_slack ? cap : 0; }
  [[nodiscard]] constexpr double outlier_margin() const { return 1 - outlier_shortfall(); }
  /// An example that sits at the cap, to the tolerance, has reached it but is not an outlier. At a
  /// jump there is no tolerance, since it would hide a whole cap.
  [[nodiscard]] bool is_outlier(double shortfall) const {
    return shortfall > outlier_shortfall() + (jumps() ? 0 : kFeasibilityTolerance);
  }
  [[nodiscard]] bool reaches_cap(double shortfall) const {
    return jumps() ? shortfall > 0 : shortfall >= outlier_shortfall() - kFeasibilityTolerance;
  }

  /// In svmip's own models, the slack can make up at most the cap beyond M.
  [[nodiscard]] Tail tail(std::optional<double> fixed_big_m) const {
    return fixed_big_m ? Tail{*fixed_big_m, *fixed_big_m + outlier_shortfall()} : Tail{};
  }
  /// The cheapest way to meet the row. Past a fixed M, the slack must make up the rest.
  [[nodiscard]] Payment payment(double shortfall, const Tail& beyond) const {
    const bool given_up = is_outlier(shortfall);
    return {std::max(shortfall - (given_up ? beyond.start : 0), 0.0), given_up};
  }
  /// Infinite where a hard margin or a fixed M forbids the shortfall.
  [[nodiscard]] double cost(double shortfall, const Tail& beyond = {}) const {
    const auto [slack, given_up] = payment(shortfall, beyond);
    const double most = given_up ? beyond.wall : outlier_shortfall();
    // Stretching a rule clear of a jump moves the margins at M by a share of M.
    if (shortfall > most + kFeasibilityTolerance * (jumps() ? most + 1 : 1)) return kInfinity;
    const double paid = std::min(slack, given_up && most < kInfinity ? most - beyond.start : most);
    return (squared ? paid * paid : paid) + (given_up ? cap : 0);
  }
  /// A capped loss with no M, for the points of a search, which meet their margins only nearly.
  [[nodiscard]] double at_margin(double margin) const {
    if (jumps()) return margin < 1 - kSameObjective ? cap : 0;
    return std::clamp(1 - margin, 0.0, cap);
  }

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

  constexpr bool operator==(const Loss&) const = default;
};

/// A hard margin, which no example may miss. It is not Brooks's "hard margin loss", which counts
/// the misses.
inline constexpr Loss kSeparation{"hard", false};
inline constexpr Loss kHinge{"hinge"};
inline constexpr Loss kSquaredHinge{.name = "squared-hinge", .squared = true};
/// With Brooks's cap, which the user may change.
inline constexpr Loss kRamp{"ramp", true, 2};
/// It counts the examples that miss their margin.
inline constexpr Loss kZeroOne{"zero-one", false, 1};

/// All that a rule file can name.
inline constexpr std::array kLosses{kSeparation, kHinge, kSquaredHinge, kRamp, kZeroOne};

}  // namespace svmip
