#include "svmip/cards/point_search.hpp"

#include <algorithm>
#include <numeric>

namespace svmip {

PointSearch::PointSearch(const ItemTable& table, SharedBest& best)
    : table_(table), best_(best), fit_(table) {}

double PointSearch::search(std::span<const ItemId> chosen, const Deadline& deadline,
                           std::size_t most_fits) {
  chosen_ = chosen;
  deadline_ = deadline;
  fits_left_ = most_fits;
  lowest_ = kInfinity;
  if (!table_.fits(chosen) || !table_.is_complete(chosen)) return lowest_;
  std::vector<ItemCell> cells;
  for (const auto& [cell, rows] : table_.cut_by(chosen)) cells.push_back(cell);
  fit_.load(chosen, cells);
  if (PartialCard card; fit_.fit(card, {0, card_cutoff(best_)}).bound < card_cutoff(best_))
    branch(card, 0);
  return lowest_;
}

/// The largest weight sets the unit. The smallest is then the likeliest to be far from any points.
std::size_t PointSearch::next_item(const PartialCard& card, std::size_t decided) const {
  std::array<std::size_t, kMostCardItems> places{};
  std::iota(places.begin(), places.end(), 0);
  return std::ranges::min(std::span(places).first(chosen_.size()), {}, [&](std::size_t k) {
    return std::pair(card.points[k] != 0, (decided == 0 ? -1 : 1) * std::abs(card.weights[k]));
  });
}

/// As far as both sides of each have been decided.
bool PointSearch::keeps_level_signs(const PartialCard& card) const {
  const auto points_at = [&](std::size_t feature) -> std::optional<int> {
    for (std::size_t k = 0; k < chosen_.size(); ++k) {
      if (table_.feature_of(chosen_[k]) == feature)
        return card.points[k] == 0 ? std::nullopt : std::optional(card.points[k]);
    }
    return 0;
  };
  return std::ranges::all_of(table_.problem().constraints().level_signs, [&](const auto& each) {
    const std::optional<int> own = points_at(each.feature);
    const std::optional<int> other = points_at(each.other);
    return !own || !other || factor_of(each.sign) * (*own - *other) >= 0;
  });
}

void PointSearch::offer(const PartialCard& card, double objective) {
  Coefficients rule = table_.problem().regulariser().zero();
  for (std::size_t k = 0; k < chosen_.size(); ++k)
    rule.w[table_.feature_of(chosen_[k])] = card.points[k] * card.unit;
  rule.b = card.intercept;
  best_.offer({std::move(rule), objective});
}

void PointSearch::branch(const PartialCard& card, std::size_t decided) {
  const auto most = static_cast<int>(table_.problem().options().points.value_or(0));
  const std::size_t k = next_item(card, decided);
  const double likeliest =
      card.unit > 0 ? card.weights[k] / card.unit : std::copysign(most, card.weights[k]);
  std::vector<int> values;
  for (int points = -most; points <= most; ++points) {
    if (points != 0 && table_.slopes(chosen_[k]).at(points) < kInfinity) values.push_back(points);
  }
  std::ranges::sort(values, {},
                    [&](int points) { return std::pair(std::abs(points - likeliest), points); });
  for (const int points : values) {
    if (fits_left_ == 0 || deadline_.reached()) return;
    PartialCard next = card;
    next.points[k] = points;
    if (!keeps_level_signs(next)) continue;
    if (decided == 0) next.unit = std::max(card.weights[k] / points, 0.0);
    --fits_left_;
    const auto [objective, bound] = fit_.fit(next, {0, card_cutoff(best_)});
    if (bound >= card_cutoff(best_)) continue;
    if (decided + 1 < chosen_.size()) {
      branch(next, decided + 1);
    } else {
      offer(next, objective);
      lowest_ = std::min(lowest_, bound);
    }
  }
}

}  // namespace svmip
