// Each row has a variable for its value, after the columns, so that all inequalities are bounds.
// The iterates and their residuals are Wide, which makes the last steps an iterative refinement: a
// free column's reduced cost must vanish to its last digit before it proves anything.
#include "svmip/solvers/evidence/barrier.hpp"

#include <algorithm>

#include "svmip/base/numeric.hpp"
#include "svmip/base/sparse_factors.hpp"
#include "svmip/model/check.hpp"

namespace svmip {
namespace {

constexpr int kMostBarrierSteps = 150;
/// On the equilibrated diagonal. It makes the system quasi-definite, and refinement undoes it.
constexpr double kRegularisation = 1e-9;
/// The diagonal of a variable that cannot move.
constexpr double kRigid = 1e100;
constexpr double kOperationsInASecond = 1e9;

/// [Q A'; A 0]
std::vector<SparseFactors::Entry> saddle_matrix(const Model& model) {
  std::vector<SparseFactors::Entry> entries;
  for (const auto& [first, second, value] : model.quadratic())
    entries.push_back({index(first), index(second), value});
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    for (const Term& term : model.terms(row_at(i)))
      entries.push_back({model.columns().size() + i, index(term.column), term.value});
  }
  return entries;
}

/// Scales under which each line of a symmetric matrix has a largest entry near 1 (Ruiz, 2001).
std::vector<double> equilibrium(std::size_t size, std::span<const SparseFactors::Entry> entries) {
  std::vector<double> scales(size, 1);
  for (int round = 0; round < 6; ++round) {
    std::vector<double> largest(size);
    for (const auto& [a, b, value] : entries) {
      for (const std::size_t k : {a, b})
        largest[k] = std::max(largest[k], std::abs(value) * scales[a] * scales[b]);
    }
    for (std::size_t k = 0; k < size; ++k) scales[k] /= largest[k] > 0 ? std::sqrt(largest[k]) : 1;
  }
  return scales;
}

class Barrier {
 public:
  Barrier(const Model& model, std::span<const SparseFactors::Entry> entries)
      : model_(model),
        columns_(model.columns().size()),
        size_(columns_ + model.rows().size()),
        factors_(size_, entries),
        units_(equilibrium(size_, entries)),
        multipliers_(size_ - columns_) {
    for (const Column& column : model.columns()) ranges_.push_back({column.lower, column.upper});
    for (const Row& row : model.rows()) ranges_.push_back({row.lower, row.upper});
    for (std::size_t k = 0; k < size_; ++k) {
      if (k >= columns_) units_[k] = 1 / units_[k];
      values_.emplace_back(std::clamp(0.0, ranges_[k].lower, ranges_[k].upper));
      for (const auto& [sign, end] : {std::pair(1.0, ranges_[k].lower), {-1.0, ranges_[k].upper}}) {
        if (std::isfinite(end) && !is_fixed(k)) walls_.push_back({k, sign, end});
      }
    }
  }

  void run(const Deadline& deadline, const std::function<bool(const Certificate&)>& suffices) {
    if (factors_.work() > kOperationsInASecond * deadline.remaining() || !start()) return;
    for (int step = 0; step < kMostBarrierSteps && !deadline.reached(); ++step) {
      measure();
      const Certificate now = certificate();
      const double size = std::abs(model_.objective(now.rounded_point()));
      const double gap = complementarity({}, 0);
      if (!std::isfinite(size + gap)) return;
      if (gap <= kSameObjective * size + kNegligible && meets_rows() &&
          (suffices(now) || ++tries_ == 12))
        return;
      if (!advance(gap)) return;
    }
  }

 private:
  /// sign * (variable - end) >= 0, with its multiplier.
  struct Wall {
    std::size_t variable;
    double sign;
    double end;
    double distance = 0;
    double push = 0;
  };
  struct Direction {
    std::vector<double> values;
    std::vector<double> multipliers;
    std::vector<double> pushes;
  };

  [[nodiscard]] bool is_fixed(std::size_t k) const { return ranges_[k].lower == ranges_[k].upper; }
  [[nodiscard]] Certificate certificate() const {
    return {{values_.data(), values_.data() + columns_}, multipliers_};
  }
  [[nodiscard]] bool meets_rows() const {
    for (std::size_t i = 0; i < misses_.size(); ++i) {
      if (std::abs(misses_[i]) > kFactorNoise * (1 + values_[columns_ + i].size())) return false;
    }
    return true;
  }

  void measure() {
    slopes_.clear();
    misses_.clear();
    for (const ReducedCost& slope : reduced_costs(model_, certificate()))
      slopes_.push_back(slope.value.value());
    for (std::size_t i = 0; i < multipliers_.size(); ++i) {
      slopes_.push_back(multipliers_[i].value());
      Wide miss = -values_[columns_ + i];
      for (const Term& term : model_.terms(row_at(i)))
        miss += values_[index(term.column)] * term.value;
      misses_.push_back(miss.value());
    }
    for (Wall& wall : walls_)
      wall.distance = wall.sign * (values_[wall.variable] - wall.end).value();
  }

  /// `stiffness_` is what the walls add to the curvature. A row's variable is eliminated.
  bool factor() {
    diagonal_.resize(size_);
    std::vector<double> regular(size_);
    for (std::size_t k = 0; k < size_; ++k) {
      stiffness_[k] = is_fixed(k) ? kRigid : std::max(stiffness_[k], 1 / kRigid);
      diagonal_[k] = k < columns_ ? stiffness_[k] : -1 / stiffness_[k];
      regular[k] = diagonal_[k] + (k < columns_ ? kRegularisation / (units_[k] * units_[k])
                                                : -kRegularisation * units_[k] * units_[k]);
    }
    return factors_.factor(regular);
  }

  /// The Newton step towards these products of each wall's distance and push.
  [[nodiscard]] Direction direction(std::span<const double> targets) const {
    std::vector<double> forces(size_);
    add_scaled(forces, -1, slopes_);
    for (std::size_t w = 0; w < targets.size(); ++w)
      forces[walls_[w].variable] += walls_[w].sign * targets[w] / walls_[w].distance;
    std::vector<double> side = forces;
    for (std::size_t k = columns_; k < size_; ++k)
      side[k] = forces[k] / stiffness_[k] - misses_[k - columns_];
    std::vector<double> solved = factors_.solve(side);
    for (int round = 0; round < 3; ++round) {
      std::vector<double> rest = factors_.times(solved);
      for (std::size_t k = 0; k < size_; ++k)
        rest[k] = side[k] - rest[k] - diagonal_[k] * solved[k];
      add_scaled(solved, 1, factors_.solve(rest));
    }
    Direction found{solved, {}, {}};
    for (std::size_t k = 0; k < size_; ++k) {
      if (k >= columns_) {
        found.multipliers.push_back(-solved[k]);
        found.values[k] =
            stiffness_[k] * units_[k] * units_[k] > 1
                ? (forces[k] + solved[k]) / stiffness_[k]
                : activity(model_, row_at(k - columns_), solved) + misses_[k - columns_];
      }
      if (is_fixed(k)) found.values[k] = 0;
    }
    for (std::size_t w = 0; w < targets.size(); ++w) {
      const Wall& wall = walls_[w];
      found.pushes.push_back((targets[w] - wall.push * wall.sign * found.values[wall.variable]) /
                                 wall.distance -
                             wall.push);
    }
    return found;
  }

  void move(const Direction& along, double length) {
    for (std::size_t k = 0; k < size_; ++k) values_[k] += length * along.values[k];
    for (std::size_t i = 0; i < multipliers_.size(); ++i)
      multipliers_[i] += length * along.multipliers[i];
    for (std::size_t w = 0; w < along.pushes.size(); ++w)
      walls_[w].push += length * along.pushes[w];
  }

  /// One damped step that ignores the walls gives the sizes of the point and of its multipliers.
  bool start() {
    for (const double unit : units_) stiffness_.push_back(1 / (unit * unit));
    measure();
    if (!factor()) return false;
    move(direction({}), 1);
    measure();
    double clearance = 1;
    double force = 1;
    for (const Wall& wall : walls_) {
      clearance = std::max(clearance, -1.5 * wall.distance / units_[wall.variable]);
      force = std::max(force, std::abs(slopes_[wall.variable]) * units_[wall.variable]);
    }
    for (Wall& wall : walls_) {
      const std::size_t k = wall.variable;
      const double least =
          std::min(clearance * units_[k], (ranges_[k].upper - ranges_[k].lower) / 4);
      if (wall.distance < least) values_[k] = Wide(wall.end) + wall.sign * least;
      wall.push =
          force / units_[k] * std::min(1.0, clearance * units_[k] / std::max(least, wall.distance));
    }
    return true;
  }

  [[nodiscard]] double complementarity(const Direction& along, double length) const {
    double sum = 0;
    for (std::size_t w = 0; w < walls_.size(); ++w) {
      const Wall& wall = walls_[w];
      sum += length == 0 ? wall.distance * wall.push
                         : (wall.distance + length * wall.sign * along.values[wall.variable]) *
                               (wall.push + length * along.pushes[w]);
    }
    return sum;
  }

  [[nodiscard]] double room(const Direction& along) const {
    double fastest = 0;
    for (std::size_t w = 0; w < walls_.size(); ++w) {
      const Wall& wall = walls_[w];
      fastest = std::max({fastest, -wall.sign * along.values[wall.variable] / wall.distance,
                          -along.pushes[w] / wall.push});
    }
    return 1 / fastest;
  }

  bool advance(double gap) {
    std::ranges::fill(stiffness_, 0);
    for (const Wall& wall : walls_) stiffness_[wall.variable] += wall.push / wall.distance;
    if (!factor()) return false;
    std::vector<double> targets(walls_.size());
    const Direction affine = direction(targets);
    const double reach = std::min(1.0, room(affine));
    const double centre = std::pow(complementarity(affine, reach) / gap, 3) * gap /
                          static_cast<double>(walls_.size());
    for (std::size_t w = 0; w < walls_.size(); ++w)
      targets[w] =
          centre - reach * walls_[w].sign * affine.values[walls_[w].variable] * affine.pushes[w];
    const Direction corrected = direction(targets);
    const double length = std::min(1.0, 0.995 * room(corrected));
    move(corrected, length);
    return length > kSameObjective;
  }

  const Model& model_;
  std::size_t columns_;
  std::size_t size_;
  SparseFactors factors_;
  std::vector<double> units_;  // A usual size for each variable.
  std::vector<Interval> ranges_;
  std::vector<Wide> values_;
  std::vector<Wide> multipliers_;
  std::vector<Wall> walls_;
  std::vector<double> slopes_;  // Of the Lagrangian, without the walls.
  std::vector<double> misses_;  // Each row's terms less its variable.
  std::vector<double> stiffness_;
  std::vector<double> diagonal_;
  int tries_ = 0;
};

}  // namespace

void follow_central_path(const Model& model, const Deadline& deadline,
                         const std::function<bool(const Certificate&)>& suffices) {
  Barrier(model, saddle_matrix(model)).run(deadline, suffices);
}

}  // namespace svmip
