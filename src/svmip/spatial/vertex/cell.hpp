#pragma once

#include <cstdint>
#include <optional>

#include "svmip/hinge/rule_space.hpp"

namespace svmip {

/// A part of a CellSpace, as a box in homogeneous coordinates: z stands for the point
/// (z_1, z_2, ...) / z_0, and one coordinate is fixed. With z_0 fixed at 1 the cell is a plain box.
/// Otherwise it is a slice of a cone around a ray from the origin. Scaling a rule hardly changes
/// which examples are outliers, so such a cell can be long in that direction.
struct Cell {
  std::vector<Interval> box;
  std::size_t fixed = 0;
  /// What the last bound used, for the next to start from: each multiplier to a byte,
  /// and a linear function of z that is nowhere above z_0 times the regulariser.
  std::vector<std::uint8_t> multipliers{};
  std::vector<std::pair<std::uint32_t, float>> tail_multipliers{};  ///< Those that are not 0.
  std::vector<double> support{};
  std::vector<double> tangent_point{};  ///< Under the L2 norm, where the support touches.
  double bound = 0;
  std::optional<std::size_t> split{};  ///< The coordinate to halve, once the cell has been bounded.

  /// The values that normal'x takes, x being the points that the cell stands for.
  [[nodiscard]] Interval range(std::span<const double> normal) const;
  [[nodiscard]] std::size_t bytes() const;
  static void transfer(auto& archive, auto& self) {
    archive(self.box, self.fixed, self.multipliers, self.tail_multipliers, self.support,
            self.tangent_point, self.bound, self.split);
  }
};

}  // namespace svmip
