#include "svmip/search/vertex/support.hpp"

#include <algorithm>

namespace svmip {
namespace {

/// A cut for GSVM1 costs as much as dozens of steps, so most steps choose among the latest ones.
constexpr std::size_t kStepsForACut = 256;
constexpr std::size_t kKeptCuts = 32;

/// The largest share of the way to its target that a support moves in one step.
constexpr double kLongestStep = 0.3;

}  // namespace

Support::Support(const SearchSpace& space)
    : space_(space),
      weight_rows_(space.coefficient_rows()),
      cuts_(space.epigraph_rows()),
      target_(space.rank() + 1) {
  if (!space.needs_cuts()) return;
  gsvm1_.emplace(space);
  cuts_ = Matrix(kKeptCuts, space.dimension());
}

/// |w|^2 / 2 is at least v'w - |v|^2 / 2 for any v.
void Support::set_tangent(std::span<const double> point, std::span<double> affine) const {
  std::ranges::fill(affine, 0.0);
  for (std::size_t k = 0; k + 1 < weight_rows_.rows(); ++k) {
    const std::span<const double> row = weight_rows_.row(k).first(space_.rank());
    const double weight = dot(row, point);
    affine[0] -= weight * weight / 2;
    add_scaled(affine.subspan(1), weight, row);
  }
}

void Support::set_best_cut(std::span<const double> point) {
  if (gsvm1_ && calls_++ % kStepsForACut == 0) {
    gsvm1_->measure(point);
    std::ranges::copy(gsvm1_->cut(), cuts_.row(calls_ / kStepsForACut % kKeptCuts).begin());
  }
  std::ranges::fill(target_, 0.0);
  double highest = 0;
  for (std::size_t k = 0; k < cuts_.rows(); ++k) {
    const std::span<const double> cut = cuts_.row(k).first(space_.rank());
    const double value = -dot(cut, point);
    if (value <= highest) continue;
    highest = value;
    std::ranges::transform(cut, target_.begin() + 1, std::negate{});
  }
}

double Support::move_towards(std::span<const double> point, double swing, Cell& cell) {
  if (!space_.problem().quadratic() && !space_.has_epigraph()) return 0;
  space_.has_epigraph() ? set_best_cut(point) : set_tangent(point, target_);
  const auto at_point = [&](std::span<const double> affine) {
    return affine[0] + dot(affine.subspan(1, space_.rank()), point);
  };
  const double before = at_point(cell.support);
  const double after = at_point(target_);
  if (!(after > before)) return before;
  double square = 0;
  for (std::size_t j = 0; j < target_.size(); ++j) {
    const double change = (target_[j] - cell.support[j]) * (cell.box[j].upper - cell.box[j].lower);
    square += change * change / 4;
  }
  const double step = std::min(kLongestStep, swing / std::sqrt(square));
  if (space_.has_epigraph()) {
    for (std::size_t j = 0; j < target_.size(); ++j)
      cell.support[j] += step * (target_[j] - cell.support[j]);
  } else {
    cell.tangent_point.resize(space_.rank());
    for (std::size_t j = 0; j < space_.rank(); ++j)
      cell.tangent_point[j] += step * (point[j] - cell.tangent_point[j]);
    set_tangent(cell.tangent_point, cell.support);
  }
  return after;
}

}  // namespace svmip
