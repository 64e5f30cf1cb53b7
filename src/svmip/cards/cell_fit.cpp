#include "svmip/cards/cell_fit.hpp"

#include <algorithm>

namespace svmip {

void CellFit::load(std::span<const ItemId> chosen, std::span<const ItemCell> cells) {
  const std::size_t size = (cells.size() + kLanes - 1) / kLanes * kLanes;
  const std::uint32_t flips = table_.flips(chosen);
  chosen_.assign(chosen.begin(), chosen.end());
  for (std::vector<double>* each : {&positives_, &negatives_, &scores_, &work_, &bends_})
    each->assign(size, 0);
  features_.assign((chosen.size() + 2) * size, 1);
  for (std::size_t c = 0; c < cells.size(); ++c) {
    positives_[c] = cells[c].positive;
    negatives_[c] = std::max(cells[c].all - cells[c].positive, 0.0);
    for (std::size_t k = 0; k < chosen.size(); ++k)
      features_[k * size + c] = ((cells[c].pattern ^ flips) >> k) & 1U;
  }
}

std::span<const double> CellFit::column(std::size_t k) const {
  return std::span(features_).subspan(sources_[k] * scores_.size(), scores_.size());
}

void CellFit::list_variables(const PartialCard& card) {
  const std::size_t size = scores_.size();
  const auto add = [&](std::size_t source, Slopes slopes, double price, double value) {
    sources_.push_back(source);
    slopes_.push_back(slopes);
    prices_.push_back(price);
    values_.push_back(slopes.at(value) < kInfinity ? value : 0);
  };
  sources_.clear();
  slopes_.clear();
  prices_.clear();
  values_.clear();
  const std::span totals = std::span(features_).subspan(chosen_.size() * size, size);
  std::ranges::fill(totals, 0.0);
  double price = 0;
  for (std::size_t k = 0; k < chosen_.size(); ++k) {
    const int points = card.points[k];
    if (points == 0) add(k, table_.slopes(chosen_[k]), 1, card.weights[k]);
    if (points != 0) add_scaled(totals, points, std::span(features_).subspan(k * size, size));
    price += under_l2_ ? points * points : std::abs(points);
  }
  if (price > 0) add(chosen_.size(), {under_l2_ ? 0 : price, kInfinity}, price, card.unit);
  add(chosen_.size() + 1, {}, 0, card.intercept);
  gradient_.resize(values_.size());
  curvature_.resize(values_.size() * values_.size());
}

/// It also finds the scores, the gradient, and each cell's curvature.
CellFit::Result CellFit::measure() {
  const std::size_t size = scores_.size();
  Result result;
  std::ranges::fill(scores_, 0.0);
  for (std::size_t k = 0; k < values_.size(); ++k) {
    add_scaled(scores_, values_[k], column(k));
    result.objective +=
        slopes_[k].at(values_[k]) + (under_l2_ ? prices_[k] * values_[k] * values_[k] / 2 : 0);
  }
  struct ClassSums {
    Four multipliers{};
    Four loss{};
    std::array<Four, kMostCardItems + 1> pulls;
  };
  std::array<ClassSums, 2> sums;
  for (ClassSums& each : sums) std::fill_n(each.pulls.begin(), values_.size(), Four{});
  for (std::size_t c = 0; c < size; c += kLanes) {
    Four bend{};
    for (std::size_t y = 0; y < 2; ++y) {
      const Four shortfall = 1 + (y == 0 ? 1.0 : -1.0) * four_at(&scores_[c]);
      const Four cost =
          shortfall > 0 ? Four{} + four_at(&(y == 0 ? negatives_ : positives_)[c]) : Four{};
      const Four alpha = 2 * cost * shortfall;
      bend += 2 * cost;
      sums[y].multipliers += alpha;
      sums[y].loss += cost * shortfall * shortfall;
      for (std::size_t k = 0; k < values_.size(); ++k)
        sums[y].pulls[k] += alpha * four_at(&column(k)[c]);
    }
    for (std::size_t lane = 0; lane < kLanes; ++lane) bends_[c + lane] = bend[lane];
  }
  const auto total = [](const Four& four) { return (four[0] + four[1]) + (four[2] + four[3]); };
  const std::array heavy{total(sums[0].multipliers), total(sums[1].multipliers)};
  const double balanced = std::min(heavy[0], heavy[1]);
  const std::array shares{balanced > 0 ? balanced / heavy[0] : 0,
                          balanced > 0 ? balanced / heavy[1] : 0};
  SquaredDual dual(under_l2_);
  for (std::size_t y = 0; y < 2; ++y) {
    result.objective += total(sums[y].loss);
    dual.add_multipliers(balanced, shares[y] * shares[y] * total(sums[y].loss));
  }
  for (std::size_t k = 0; k < values_.size(); ++k) {
    const std::array pulls{total(sums[0].pulls[k]), total(sums[1].pulls[k])};
    gradient_[k] = pulls[0] - pulls[1] + (under_l2_ ? prices_[k] * values_[k] : 0);
    if (prices_[k] == 0) continue;
    // No entry of a column is larger than its price.
    const double error = kShortSumRounding * balanced * prices_[k];
    dual.add_pull(slopes_[k].felt(shares[1] * pulls[1] - shares[0] * pulls[0], error), prices_[k]);
  }
  result.bound = dual.bound();
  return result;
}

void CellFit::step(Result& at) {
  const std::size_t count = values_.size();
  for (std::size_t a = 0; a < count; ++a) {
    std::ranges::transform(column(a), bends_, work_.begin(), std::multiplies{});
    for (std::size_t b = 0; b <= a; ++b)
      curvature_[a * count + b] = curvature_[b * count + a] = dot(work_, column(b));
    curvature_[a * (count + 1)] += (under_l2_ ? prices_[a] : 0) + kLastDigits * at.objective;
  }
  std::array<double, kMostCardItems + 1> start{};
  std::ranges::copy(values_, start.begin());
  earlier_ = scores_;
  quadratic_.minimise(curvature_, slopes_, gradient_, values_);
  const double before = std::exchange(at, measure()).objective;
  if (at.objective <= before * (1 + kLongSumRounding)) return;
  const double length = line_minimum([&](double share) {
    Bend bend;
    for (std::size_t k = 0; k < count; ++k)
      bend.add_variable(start[k], values_[k], share, slopes_[k], under_l2_ ? prices_[k] : 0);
    for (std::size_t c = 0; c < scores_.size(); ++c) {
      bend.add_square(1 - earlier_[c], 1 - scores_[c], share, positives_[c]);
      bend.add_square(1 + earlier_[c], 1 + scores_[c], share, negatives_[c]);
    }
    return bend;
  });
  for (std::size_t k = 0; k < count; ++k) values_[k] = std::lerp(start[k], values_[k], length);
  at = measure();
}

CellFit::Result CellFit::fit(PartialCard& card, const Interval& enough) {
  constexpr int kMostSteps = 50;
  list_variables(card);
  const Result result = on_wide_vectors([&] {
    Result at = measure();
    double bound = at.bound;
    for (int steps = 0; steps < kMostSteps && bound < enough.upper &&
                        at.objective >= enough.lower && bound < (1 - kNegligible) * at.objective;
         ++steps) {
      step(at);
      bound = std::max(bound, at.bound);
    }
    return Result{at.objective, bound};
  });
  card.intercept = values_.back();
  for (std::size_t k = 0; k + 1 < values_.size(); ++k)
    (sources_[k] < chosen_.size() ? card.weights[sources_[k]] : card.unit) = values_[k];
  return result;
}

}  // namespace svmip
