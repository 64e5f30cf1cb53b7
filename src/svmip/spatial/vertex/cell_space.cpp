#include "svmip/spatial/vertex/cell_space.hpp"

#include <algorithm>

namespace svmip {
namespace {

/// A step along one coordinate to the edge of the central box changes a typical margin by this
/// much.
constexpr double kCentralMargin = 1.2;

/// Cones are cut into layers whose far end is this many times as far out as the near one. The
/// allowance for rounding is set by the near end, and in a longer cell it would swamp the far one.
constexpr double kLayerRatio = 4;

std::vector<std::size_t> moving_margins(const RuleSpace& space, double objective) {
  const std::vector<Interval> box = space.box(objective);
  const Matrix coordinates = space.margins().transposed();
  std::vector<std::size_t> places;
  for (std::size_t j = 0; j < box.size(); ++j) {
    // So small a change in a margin is far inside the vertex bound's allowance for rounding.
    if (norm_inf(coordinates.row(j)) * box[j].upper > kNegligible) places.push_back(j);
  }
  return places;
}

}  // namespace

CellSpace::CellSpace(const RuleSpace& space, double objective)
    : CellSpace(space, space.box(objective), moving_margins(space, objective)) {}

CellSpace::CellSpace(const RuleSpace& space, std::vector<Interval> box,
                     std::vector<std::size_t> seen)
    : space_(space), box_(std::move(box)), seen_(std::move(seen)) {
  for (std::size_t j = 0; j < box_.size(); ++j) {
    if (!std::ranges::binary_search(seen_, j)) hidden_.push_back(j);
  }
  signs_ = Matrix(0, seen_.size() + 1);
  for (std::size_t k = 0; k < space.sign_rows().rows(); ++k) {
    const std::span<const double> row = space.sign_rows().row(k);
    std::vector<double> homogeneous = on_seen(row);
    homogeneous.insert(homogeneous.begin(), hidden_range(row).upper - space.sign_sides()[k]);
    signs_.append_row(homogeneous);
  }
}

bool CellSpace::keep_signs(Cell& cell) const {
  for (std::size_t k = 0; k < signs_.rows(); ++k) {
    const std::span<const double> row = signs_.row(k);
    const Interval values = range_on(row, cell.box);
    const double room =
        values.upper + kNegligible * (std::abs(values.lower) + std::abs(values.upper));
    if (room < 0) return false;
    for (std::size_t j = 1; j < row.size(); ++j) {
      Interval& side = cell.box[j];
      if (row[j] > 0) side.lower = std::max(side.lower, side.upper - room / row[j]);
      if (row[j] < 0) side.upper = std::min(side.upper, side.lower - room / row[j]);
    }
  }
  return true;
}

std::vector<double> CellSpace::on_seen(std::span<const double> row) const {
  std::vector<double> entries;
  entries.reserve(seen_.size());
  for (const std::size_t j : seen_) entries.push_back(row[j]);
  return entries;
}

Interval CellSpace::hidden_range(std::span<const double> row) const {
  Interval sum{0, 0};
  for (const std::size_t j : hidden_) {
    const Interval part = range_on(row.subspan(j, 1), std::span(box_).subspan(j));
    sum = {sum.lower + part.lower, sum.upper + part.upper};
  }
  return sum;
}

Interval CellSpace::range(const Cell& cell, std::span<const double> row) const {
  const Interval seen = cell.range(on_seen(row));
  const Interval hidden = hidden_range(row);
  return {seen.lower + hidden.lower, seen.upper + hidden.upper};
}

std::vector<Interval> CellSpace::hull(const Cell& cell) const {
  std::vector<Interval> sides = box_;
  std::vector<double> axis(seen_.size());
  for (std::size_t k = 0; k < seen_.size(); ++k) {
    axis[k] = 1;
    sides[seen_[k]] = cell.range(axis);
    axis[k] = 0;
  }
  return sides;
}

std::vector<Cell> CellSpace::cover() const {
  const Matrix coordinates = space_.margins().transposed();
  Cell centre{{{1, 1}}};
  for (const std::size_t j : seen_) {
    const double typical = norm_1(coordinates.row(j)) / static_cast<double>(coordinates.columns());
    const double half = std::min(kCentralMargin / typical, std::max(-box_[j].lower, box_[j].upper));
    centre.box.push_back({-half, half});
  }
  std::vector<Cell> cells{centre};
  for (std::size_t j = 0; j < seen_.size(); ++j) {
    const double half = centre.box[j + 1].upper;
    for (const double end : {box_[seen_[j]].lower, box_[seen_[j]].upper}) {
      if (std::abs(end) <= half) continue;
      Cell cone = centre;
      cone.fixed = j + 1;
      cone.box[j + 1] = {std::copysign(half, end), std::copysign(half, end)};
      const double farthest = std::nextafter(half / std::abs(end), 0.0);
      double near = 1;
      while (near > farthest) {
        cone.box[0] = {std::max(near / kLayerRatio, farthest), near};
        cells.push_back(cone);
        near /= kLayerRatio;
      }
    }
  }
  return cells;
}

}  // namespace svmip
