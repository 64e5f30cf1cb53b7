#pragma once

#include <optional>

#include "svmip/hinge/active_basis.hpp"

namespace svmip {

/// The point nearest the origin in a growing set of half-spaces, by the dual method of Goldfarb and
/// Idnani (1983). Its multipliers are never negative, so they are evidence at every step.
class ShortestPoint {
 public:
  /// Half-space k is row k times the point >= sides[k]. Both must outlive this.
  ShortestPoint(const Matrix& rows, std::span<const double> sides);

  /// Back to the origin, with no half-space.
  void clear();
  /// Moves into a half-space that the point misses, and lets go of those that then stop mattering.
  /// It may leave one that was let go earlier. False if the half-spaces have no common point: the
  /// multipliers then sum the rows to zero, and only clear() may follow.
  bool enter(std::size_t row);

  /// Lets go of a half-space. The point may then miss others that were not active.
  void release(std::size_t row);

  [[nodiscard]] const std::vector<double>& point() const { return point_; }
  /// Of these half-spaces, the one that the point misses most, if it misses any.
  [[nodiscard]] std::optional<std::size_t> most_missed(std::span<const std::size_t> rows) const;
  /// The half-spaces that hold the point, and a multiplier for each.
  [[nodiscard]] const std::vector<std::size_t>& active() const { return active_; }
  [[nodiscard]] const std::vector<double>& multipliers() const { return multipliers_; }

 private:
  void split(std::span<const double> normal);
  void deactivate(std::size_t position);

  const Matrix* rows_;
  std::span<const double> sides_;
  ActiveBasis basis_;
  std::vector<double> point_;
  std::vector<std::size_t> active_;
  std::vector<double> multipliers_;
  std::vector<double> direction_;
  std::vector<double> shares_;
};

}  // namespace svmip
