#include "svmip/data/thresholds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "svmip/base/interval.hpp"
#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

/// A cut may move by this part of the share between two cuts, to be at a rounder value.
constexpr double kRoomForRounding = 0.35;

/// The number above `range.lower` and up to `range.upper` that a person would write: a multiple of
/// the largest 1 or 5 times a power of ten, and of those the nearest to `wanted`.
double roundest(const Interval& range, double wanted) {
  if (range.lower < 0 && range.upper >= 0) return 0;
  const double top = std::floor(std::log10(std::max(-range.lower, range.upper)));
  for (int digits = 0; digits < std::numeric_limits<double>::digits10; ++digits) {
    for (const double factor : {5.0, 1.0}) {
      const double step = factor * std::pow(10.0, top - digits);
      for (const double shift : {0.0, 1.0, -1.0}) {
        const double cut = with_digits((std::round(wanted / step) + shift) * step, digits + 2);
        if (cut > range.lower && cut <= range.upper) return cut;
      }
    }
  }
  return range.upper;
}

/// The distinct values, each with the weight and the share of all cells up to and including it.
std::vector<WeighedValue> accumulated(std::vector<WeighedValue> cells) {
  std::ranges::sort(cells, {}, &WeighedValue::value);
  std::vector<WeighedValue> distinct;
  WeighedValue sum;
  for (const auto& [value, weight, share] : cells) {
    sum = {value, sum.weight + weight, sum.share + share};
    if (!distinct.empty() && distinct.back().value == value) distinct.pop_back();
    distinct.push_back(sum);
  }
  return distinct;
}

/// For at least two distinct values. A gap is named by the value below it.
std::vector<double> round_cuts(std::span<const WeighedValue> values, std::size_t most) {
  const std::span<const WeighedValue> gaps = values.first(values.size() - 1);
  const auto first_from = [&](double share) {
    return static_cast<std::size_t>(
        std::ranges::lower_bound(gaps, share, {}, &WeighedValue::share) - gaps.begin());
  };
  const bool every_gap = gaps.size() <= most;
  const double between = values.back().share / static_cast<double>(most + 1);
  std::vector<double> cuts;
  std::size_t unused = 0;  // The first gap above the last cut.
  for (std::size_t k = 0; k < std::min(most, gaps.size()); ++k) {
    const double target = between * static_cast<double>(k + 1);
    std::size_t gap = every_gap ? k : std::min(first_from(target), gaps.size() - 1);
    if (!every_gap && gap > 0 && target - gaps[gap - 1].share < gaps[gap].share - target) --gap;
    if (gap < unused) continue;
    const double room = every_gap ? 0 : kRoomForRounding * between;
    const std::size_t first = std::clamp(first_from(gaps[gap].share - room), unused, gap);
    const std::size_t end = std::max(first_from(gaps[gap].share + room), gap + 1);
    cuts.push_back(roundest({values[first].value, values[end].value}, values[gap + 1].value));
    unused = static_cast<std::size_t>(
        std::ranges::lower_bound(values, cuts.back(), {}, &WeighedValue::value) - values.begin());
  }
  return cuts;
}

}  // namespace

Thresholds::Thresholds(std::vector<double> cuts, std::size_t below, bool marks_missing)
    : cuts_(std::move(cuts)), floats_(cuts_), below_(below), marks_missing_(marks_missing) {
  for (double& cut : floats_) {
    if (cut != std::floor(cut) && cut == with_digits(cut, std::numeric_limits<float>::digits10) &&
        std::abs(cut) >= std::numeric_limits<float>::min())
      cut = std::min<double>(cut, static_cast<float>(cut));
  }
}

std::string Thresholds::name(std::string_view column, std::size_t k) const {
  if (k == cuts_.size()) return fmt::format("{} is missing", column);
  if (std::isnan(cuts_[k])) return fmt::format("{} (threshold {})", column, k + 1);
  return fmt::format("{} {} {}", column, k < below_ ? "<" : ">=", cuts_[k]);
}

Thresholds Thresholds::keeping(const std::vector<bool>& needed) const {
  std::vector<double> kept = cuts_;
  for (std::size_t k = 0; k < kept.size(); ++k) {
    if (!needed[k]) kept[k] = std::nan("");
  }
  return {std::move(kept), below_, marks_missing_};
}

ChosenThresholds choose_thresholds(std::vector<WeighedValue> cells, std::size_t most,
                                   bool some_missing) {
  if (cells.empty()) cells.emplace_back();
  const std::vector<WeighedValue> values = accumulated(std::move(cells));
  const double median =
      std::ranges::lower_bound(values, values.back().weight / 2, {}, &WeighedValue::weight)->value;
  std::vector<double> cuts = values.size() > 1 ? round_cuts(values, most) : std::vector{median};
  const auto below =
      static_cast<std::size_t>(std::ranges::upper_bound(cuts, median) - cuts.begin());
  int digits = 3;
  while (std::ranges::upper_bound(cuts, with_digits(median, digits)) - cuts.begin() !=
         static_cast<std::ptrdiff_t>(below))
    ++digits;
  return {{std::move(cuts), some_missing ? below : 0, some_missing}, with_digits(median, digits)};
}

}  // namespace svmip
