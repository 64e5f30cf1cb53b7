#include "svmip/spatial/vertex/support.hpp"

#include <algorithm>
#include <bit>

#include "svmip/base/instruction_set.hpp"

namespace svmip {
namespace {

/// A cut for GSVM1 costs as much as dozens of steps, so most steps choose among the latest ones.
constexpr std::size_t kStepsForACut = 1024;
constexpr std::uint32_t kKeptCuts = 512;
/// Where weights are hidden, every step solves with all the cuts.
constexpr std::uint32_t kCutsOverHidden = 32;

/// The largest share of the way to its target that a support moves in one step.
constexpr double kLongestStep = 0.3;

/// The map from the coordinates that are seen to w, less what the hidden ones could cancel.
Matrix shortest_weights(const CellSpace& cells) {
  const Matrix axes = cells.space().to_weights().transposed();
  Matrix hidden(0, axes.columns());
  for (const std::size_t j : cells.hidden()) {
    if (j < axes.rows()) hidden.append_row(axes.row(j));
  }
  Matrix seen(0, axes.columns());
  for (std::size_t k = 0; k < cells.features(); ++k) seen.append_row(axes.row(cells.seen()[k]));
  return without_span(seen, hidden).transposed();
}

}  // namespace

Support::Support(const CellSpace& cells)
    : cells_(cells),
      space_(cells.space()),
      cuts_(space_.epigraph_rows()),
      target_(cells.features() + 1),
      whole_(space_.dimension(), space_.hessian()),
      slice_(cells.hidden().size(), space_.hessian()),
      solver_(cells.hidden().size()),
      hidden_point_(cells.hidden().size()),
      row_(space_.dimension()) {
  if (space_.problem().quadratic()) weight_rows_ = shortest_weights(cells);
  space_.add_regulariser(whole_, {}, {});
  if (!space_.needs_cuts()) return;
  gsvm1_.emplace(space_);
  cuts_ = Matrix(cells.hides_weights() ? kCutsOverHidden : kKeptCuts, space_.dimension());
  for (std::size_t k = 0; k < cuts_.rows(); ++k) cuts_.row(k).back() = 1;
  cut_columns_.assign(space_.rank(), std::vector<float>(kKeptCuts));
}

/// |w|^2 / 2 is at least v'w - |v|^2 / 2 for any v.
void Support::set_tangent(std::span<const double> point, std::span<double> affine) const {
  std::ranges::fill(affine, 0.0);
  for (std::size_t k = 0; k < weight_rows_.rows(); ++k) {
    const double weight = dot(weight_rows_.row(k), point);
    affine[0] -= weight * weight / 2;
    add_scaled(affine.subspan(1), weight, weight_rows_.row(k));
  }
}

void Support::renew_cut(std::span<const double> point) {
  for (std::size_t k = 0; k < point.size(); ++k) row_[cells_.seen()[k]] = point[k];
  for (std::size_t k = 0; k < hidden_point_.size(); ++k)
    row_[cells_.hidden()[k]] = hidden_point_[k];
  gsvm1_->measure(row_);
  const std::size_t place = cuts_made_++ % (cells_.hides_weights() ? kCutsOverHidden : kKeptCuts);
  std::ranges::copy(gsvm1_->cut(), cuts_.row(place).begin());
  for (std::size_t j = 0; j < cut_columns_.size(); ++j)
    cut_columns_[j][place] = static_cast<float>(-cuts_(place, j));
  if (!cells_.hides_weights()) return;
  whole_.clear();
  space_.add_regulariser(whole_, {}, cuts_);
}

/// In single precision, since any cut is valid.
std::size_t Support::highest_cut(std::span<const double> point) {
  return on_wide_vectors([&] {
    heights_.assign(kKeptCuts, 0);
    for (std::size_t j = 0; j < cut_columns_.size(); ++j) {
      const auto factor = static_cast<float>(point[j]);
#pragma omp simd
      for (std::size_t k = 0; k < kKeptCuts; ++k) heights_[k] += factor * cut_columns_[j][k];
    }
    // Positive floats are in the order of their bits, whose lowest give way to the cut's number.
    std::int32_t best = 0;
    for (std::uint32_t k = 0; k < kKeptCuts; ++k)
      best =
          std::max(best, static_cast<std::int32_t>(
                             (std::bit_cast<std::uint32_t>(heights_[k]) & ~(kKeptCuts - 1)) | k));
    return static_cast<std::size_t>(best) % kKeptCuts;
  });
}

void Support::set_best_cut(std::span<const double> point) {
  std::ranges::fill(target_, 0.0);
  double highest = 0;
  const std::size_t first = gsvm1_ ? highest_cut(point) : 0;
  for (std::size_t k = first; k < (gsvm1_ ? first + 1 : cuts_.rows()); ++k) {
    const std::span<const double> cut = cuts_.row(k).first(space_.rank());
    const double value = -dot(cut, point);
    if (value <= highest) continue;
    highest = value;
    std::ranges::transform(cut, target_.begin() + 1, std::negate{});
  }
}

/// Any multipliers of the kinks give a function below the regulariser. At the least point, its
/// slope along the hidden coordinates is only rounding, and the root box bounds what that adds.
void Support::set_least_over_hidden(std::span<const double> point) {
  const std::vector<std::size_t>& hidden = cells_.hidden();
  const std::vector<std::size_t>& seen = cells_.seen();
  const std::span<double> normal = std::span(row_).first(hidden.size());
  slice_.clear();
  for (std::size_t h = 0; h < hidden.size(); ++h) normal[h] = whole_.linear()[hidden[h]];
  slice_.add_linear(normal, 1, 0);
  for (std::size_t k = 0; k < whole_.size(); ++k) {
    double offset = whole_.offsets()[k];
    for (std::size_t j = 0; j < point.size(); ++j) offset -= whole_.normal(k, seen[j]) * point[j];
    for (std::size_t h = 0; h < hidden.size(); ++h) normal[h] = whole_.normal(k, hidden[h]);
    slice_.add_kink(normal, 1, offset, whole_.weights()[k]);
  }
  solver_.solve(slice_, hidden_point_);
  const std::vector<double>& multipliers = solver_.multipliers();
  for (std::size_t j = 0; j < row_.size(); ++j)
    row_[j] = whole_.linear()[j] - dot(multipliers, whole_.coordinate(j));
  target_[0] = dot(multipliers, whole_.offsets()) + cells_.hidden_range(row_).lower;
  for (std::size_t j = 1; j < target_.size(); ++j) target_[j] = row_[seen[j - 1]];
}

double Support::move_towards(std::span<const double> point, double swing, Cell& cell) {
  if (has_absolute_terms(cells_)) return 0;
  const bool curved = space_.problem().quadratic();
  if (gsvm1_ && calls_++ % std::min(kStepsForACut, 8 * (cuts_made_ + 1)) == 0) renew_cut(point);
  if (curved) {
    set_tangent(point, target_);
  } else if (cells_.hides_weights()) {
    set_least_over_hidden(point);
  } else {
    set_best_cut(point);
  }
  const auto at_point = [&](std::span<const double> affine) {
    return affine[0] + dot(affine.subspan(1, cells_.features()), point);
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
  if (!curved) {
    for (std::size_t j = 0; j < target_.size(); ++j)
      cell.support[j] += step * (target_[j] - cell.support[j]);
  } else {
    cell.tangent_point.resize(cells_.features());
    for (std::size_t j = 0; j < cells_.features(); ++j)
      cell.tangent_point[j] += step * (point[j] - cell.tangent_point[j]);
    set_tangent(cell.tangent_point, cell.support);
  }
  return after;
}

}  // namespace svmip
