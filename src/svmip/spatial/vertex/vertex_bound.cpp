#include "svmip/spatial/vertex/vertex_bound.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace svmip {
namespace {

/// Single precision cannot use a steeper loss, and a gentler one is below it.
constexpr double kSteepestSlope = 1e6;

/// Underflow in all the products of a cell adds up to less than this.
constexpr double kUnderflow = 1e-22;

// The ascent on the multipliers, as measured to close cells soonest. Over its steps the temperature
// falls by the share kCooling, and the step by the share kSlowing.
constexpr int kAscentSteps = 4;
constexpr float kFirstTemperature = 0.5F;
constexpr float kCooling = 0.7F;
constexpr float kFirstStep = 0.2F;
constexpr float kSlowing = 0.9F;

/// Halving a cell helps only while its loss varies by this many allowances for rounding.
constexpr double kFewestAllowances = 8;

/// Times the mean cost and the root of the examples, the most that a sign's multiplier can be. Less
/// weakens the bound, and more makes its steps too coarse.
constexpr double kSignWeight = 0.8;

/// The same for a wall, times the mean cost alone.
constexpr double kWallWeight = 0.3;

/// A multiplier in a byte: the first bits of its float, counted down from the slope, which is 255.
/// That spans 16 octaves, or 32 for a steep loss, and below those it is 0.
class ByteCode {
 public:
  explicit ByteCode(float slope)
      : shift_(slope > 1 ? 20 : 19), zero_(std::bit_cast<std::int32_t>(slope) - (255 << shift_)) {}

  [[nodiscard]] std::uint8_t write(float multiplier) const {
    return static_cast<std::uint8_t>(std::max(
        0,
        (std::bit_cast<std::int32_t>(multiplier + 0.0F) - zero_ + (1 << (shift_ - 1))) >> shift_));
  }
  [[nodiscard]] float read(std::uint8_t byte) const {
    return std::bit_cast<float>(byte == 0 ? 0 : zero_ + (byte << shift_));
  }

 private:
  int shift_;
  std::int32_t zero_;
};

std::size_t padded_size(std::size_t size) {
  return (size + vertex::kWidestVector - 1) / vertex::kWidestVector * vertex::kWidestVector;
}

std::size_t sides_of(const CellSpace& cells) {
  return std::max(cells.seen().size(), vertex::kFewestSides);
}

double middle(const Interval& side) { return (side.lower + side.upper) / 2; }
double half_width(const Interval& side) { return (side.upper - side.lower) / 2; }

}  // namespace

VertexProblem::VertexProblem(const CellSpace& cells, const NetCosts& net, CappedLoss loss)
    : cells(cells), linear(cells.seen().size() + 1) {
  const RuleSpace& space = cells.space();
  const double slope = std::min(loss.slope, kSteepestSlope);
  std::vector<double> weights;
  terms.coordinates.resize(linear.size());
  const auto add = [&](double constant, std::span<const double> row, double weight) {
    terms.coordinates[0].push_back(static_cast<float>(constant));
    for (std::size_t j = 1; j < linear.size(); ++j)
      terms.coordinates[j].push_back(static_cast<float>(-row[cells.seen()[j - 1]]));
    weights.push_back(weight);
  };
  const auto pad = [&] {
    weights.resize(padded_size(weights.size()));
    for (vertex::FloatArray& coordinate : terms.coordinates) coordinate.resize(weights.size());
  };
  for (std::size_t i = 0; i < net.costs.size(); ++i) {
    if (net.costs[i] > 0 || space.problem().fixed_big_m())
      add(1, space.margins().row(i), net.costs[i]);
  }
  pad();
  terms.capped = weights.size();
  linear[0] = net.constant;
  // |a| = a + 2 max(0, -a)
  for (std::size_t k = 0; has_absolute_terms(cells) && k < space.absolute_rows().rows(); ++k) {
    const std::span<const double> row = space.absolute_rows().row(k);
    add(0, row, 2 * space.absolute_weights()[k] / slope);
    add_scaled(std::span(linear).subspan(1), space.absolute_weights()[k], row);
  }
  // A sign is a term that costs nothing where it holds.
  for (std::size_t k = 0; k < cells.signs().rows(); ++k) {
    const std::span<const double> row = cells.signs().row(k);
    for (std::size_t j = 0; j < linear.size(); ++j)
      terms.coordinates[j].push_back(static_cast<float>(-row[j]));
    weights.push_back(kSignWeight * space.problem().mean_cost() *
                      std::sqrt(static_cast<double>(net.costs.size())) / slope);
  }
  pad();
  unit = std::max(norm_inf(weights), space.problem().mean_cost());
  for (std::uint32_t i = 0; i < net.costs.size(); ++i) {
    const auto [start, wall] = space.problem().tail(i);
    const double cost = space.problem().costs()[i] / unit;
    const auto rounded_up = [](double value) {
      return std::nextafter(static_cast<float>(value), std::numeric_limits<float>::infinity());
    };
    if (start < wall) tails.push_back({i, rounded_up(start), static_cast<float>(cost), false});
    if (wall < kInfinity)
      tails.push_back({i, rounded_up(wall),
                       static_cast<float>(kWallWeight * space.problem().mean_cost() / unit / slope),
                       true});
  }
  for (const double weight : weights) terms.weights.push_back(static_cast<float>(weight / unit));
  for (const TailTerm& each : tails) first_tail = std::min(first_tail, each.start);
  terms.used = weights.size();
  terms.weights.resize(terms.used + padded_size(tails.size()));
  for (vertex::FloatArray& coordinate : terms.coordinates) coordinate.resize(terms.weights.size());
  terms.cap = static_cast<float>(loss.cap);
  terms.slope = static_cast<float>(slope);
}

VertexBound::VertexBound(const VertexProblem& problem, InstructionSet instructions)
    : problem_(problem),
      terms_(problem.terms),
      loops_(vertex::loops_for(instructions)),
      support_(problem.cells),
      floats_{sides_of(problem.cells)},
      work_(problem.terms, floats_.sides),
      point_(problem.cells.seen().size()) {
  floats_.rows.fill(terms_.coordinates[0].data());
}

void VertexBound::enter(Cell& cell) {
  const vertex::Terms& terms = terms_;
  terms_.used = problem_.terms.used;
  coordinates_.clear();
  for (std::size_t j = 0; j < cell.box.size(); ++j) {
    if (j == cell.fixed) continue;
    const std::size_t side = coordinates_.size();
    coordinates_.push_back(j);
    floats_.rows[side] = terms.coordinates[j].data();
    floats_.centre[side] = static_cast<float>(middle(cell.box[j]));
    floats_.half[side] = static_cast<float>(half_width(cell.box[j]));
  }
  floats_.fixed_row = terms.coordinates[cell.fixed].data();
  floats_.fixed = static_cast<float>(cell.box[cell.fixed].lower);
  floats_.cap_centre = static_cast<float>(terms.cap * middle(cell.box[0]));
  floats_.cap_half = static_cast<float>(terms.cap * half_width(cell.box[0]));
  cell.multipliers.resize(terms.size());
  cell.support.resize(cell.box.size());
  std::ranges::transform(
      cell.multipliers, work_.multipliers.begin(),
      [code = ByteCode(terms.slope)](std::uint8_t byte) { return code.read(byte); });
}

/// After the examples have been located. False if the whole cell is beyond a wall.
bool VertexBound::add_tails(const Cell& cell) {
  const auto near = static_cast<float>(cell.box[0].lower);
  const auto far = static_cast<float>(cell.box[0].upper);
  auto known = cell.tail_multipliers.begin();
  tails_.clear();
  int reached = 0;
  for (std::size_t i = 0; i < terms_.capped && !problem_.tails.empty(); ++i)
    reached += work_.residuals[i] + work_.spreads[i] > problem_.first_tail * near ? 1 : 0;
  for (std::uint32_t k = 0; k < problem_.tails.size() && reached > 0; ++k) {
    const auto& [i, start, weight, is_wall] = problem_.tails[k];
    if (work_.residuals[i] + work_.spreads[i] <= start * near) continue;
    const float range = work_.ranges[i] + (far - near) / 2;
    if (is_wall && work_.residuals[i] - range - 1e-4F * work_.magnitudes[i] > start * far * 1.0001F)
      return false;
    const std::size_t at = terms_.used++;
    for (vertex::FloatArray& coordinate : terms_.coordinates) coordinate[at] = coordinate[i];
    terms_.coordinates[0][at] -= start;
    terms_.weights[at] = weight;
    while (known != cell.tail_multipliers.end() && known->first < k) ++known;
    work_.multipliers[at] =
        known != cell.tail_multipliers.end() && known->first == k ? known->second : 0;
    tails_.push_back(k);
  }
  for (; terms_.used % vertex::kWidestVector != 0; ++terms_.used) terms_.weights[terms_.used] = 0;
  if (!tails_.empty()) noise_ = loops_.locate(terms_, floats_, work_);
  return true;
}

void VertexBound::leave(Cell& cell) const {
  std::ranges::transform(
      std::span(work_.multipliers).first(cell.multipliers.size()), cell.multipliers.begin(),
      [code = ByteCode(terms_.slope)](float multiplier) { return code.write(multiplier); });
  cell.tail_multipliers.clear();
  for (std::size_t k = 0; k < tails_.size(); ++k) {
    const float multiplier = work_.multipliers[problem_.terms.used + k];
    if (multiplier > 0) cell.tail_multipliers.emplace_back(tails_[k], multiplier);
  }
}

/// Gives each vertex the value z_0 (F - level) / unit, F being the concave function, and returns
/// the bound that follows.
double VertexBound::evaluate(const Cell& cell, double level) {
  const double per_unit = 1 / problem_.unit;
  vertex::Affine sum;
  double magnitude = loops_.linearise(terms_, floats_, work_, sum);
  for (std::size_t j = 0, side = 0; j < cell.box.size(); ++j) {
    const Interval& range = cell.box[j];
    const double given = j == 0 ? level : 0;
    const double slope = (problem_.linear[j] + cell.support[j] - given) * per_unit;
    sum.centre += slope * middle(range);
    if (j != cell.fixed) sum.rise[side++] += slope * half_width(range);
    magnitude += (std::abs(problem_.linear[j]) + std::abs(cell.support[j]) + std::abs(given)) *
                 per_unit * std::max(-range.lower, range.upper);
  }
  if (!(magnitude < 1e30)) magnitude = kInfinity;
  loops_.enumerate(floats_, work_, sum);
  // No number passes through more roundings than this on its way into a value.
  const std::size_t roundings =
      vertex::kLongestSum + 4 * floats_.sides + work_.kinked / vertex::kChunk + 24;
  allowance_ = static_cast<double>(roundings) * std::numeric_limits<float>::epsilon() * magnitude +
               kUnderflow;
  if (allowance_ == kInfinity) return -kInfinity;
  std::array<float, 2> least{work_.group_least[0], work_.group_least[1]};
  for (std::size_t group = 2; group < vertex::kGroups; ++group)
    least[group % 2] = std::min(least[group % 2], work_.group_least[group]);
  return level + problem_.unit * std::min((least[0] - allowance_) / cell.box[0].lower,
                                          (least[1] - allowance_) / cell.box[0].upper);
}

/// A soft minimum: the weights fall from the lowest vertex to nothing at `temperature` above it.
void VertexBound::blend_lowest(float temperature) {
  const float lowest = std::ranges::min(work_.group_least);
  const float per_degree = 1 / (temperature + std::numeric_limits<float>::min());
  float total = 0;
  blend_ = {};
  for (std::size_t group = 0; group < vertex::kGroups; ++group) {
    const float nearness = 1 - (work_.group_least[group] - lowest) * per_degree;
    const float weight = nearness > 0.25F ? nearness * nearness * nearness * nearness : 0;
    blend_.weights[blend_.size] = weight;
    blend_.vertices[blend_.size] = work_.group_vertex[group];
    blend_.size += weight > 0 ? 1 : 0;
    total += weight;
  }
  for (float& weight : blend_.weights) weight /= total;
  for (std::size_t side = 0; side < coordinates_.size(); ++side) {
    float upper = 0;
#pragma omp simd reduction(+ : upper)
    for (std::size_t k = 0; k < vertex::kGroups; ++k)
      upper += blend_.weights[k] *
               static_cast<float>(static_cast<int>((blend_.vertices[k] >> side) & 1U));
    blend_.mean[side] = std::clamp(2 * upper - 1, -1.0F, 1.0F);
  }
}

/// Improves the multipliers and the support for the blend. Returns the objective at its mean.
double VertexBound::step_up(Cell& cell, float step) {
  const double terms = loops_.ascend(terms_, floats_, work_, blend_, step);
  const double scale = 1 / (middle(cell.box[0]) + half_width(cell.box[0]) * blend_.mean[0]);
  double objective = problem_.unit * terms * scale + problem_.linear[0];
  for (std::size_t j = 1; j < cell.box.size(); ++j) {
    const double along = j == cell.fixed ? 0 : blend_.mean[j > cell.fixed ? j - 1 : j];
    point_[j - 1] = scale * (middle(cell.box[j]) + half_width(cell.box[j]) * along);
    objective += problem_.linear[j] * point_[j - 1];
  }
  return objective + support_.move_towards(point_, step * problem_.unit * noise_, cell);
}

/// Between two opposite faces, a concave function lies above the line through their minima.
void VertexBound::trim_and_split(Cell& cell, double level, double incumbent) {
  const double drop = (level - incumbent) / problem_.unit;
  const std::array shift{static_cast<float>(drop * cell.box[0].lower),
                         static_cast<float>(drop * cell.box[0].upper)};
  const double allowance =
      allowance_ + 4 * std::numeric_limits<float>::epsilon() * std::abs(shift[1]);
  std::array<std::array<float, 2>, vertex::kMostSides> minima;
  loops_.face_minima(floats_, work_, shift, minima);
  std::array<float, vertex::kMostSides> shares;
  loops_.blame(terms_, floats_, work_, shares);
  double worst = -1;
  for (std::size_t side = 0; side < coordinates_.size(); ++side) {
    Interval& range = cell.box[coordinates_[side]];
    const double lower = minima[side][0] - allowance;
    const double upper = minima[side][1] - allowance;
    double kept = 1;
    if (lower * upper < 0) {
      kept = std::min(lower, upper) / -std::abs(upper - lower);
      const double width = kept * (range.upper - range.lower);
      if (upper > 0) range.upper = std::nextafter(range.lower + width, range.upper);
      if (lower > 0) range.lower = std::nextafter(range.upper - width, range.lower);
    }
    if (const double share = shares[side] * kept * kept; share > worst) {
      worst = share;
      cell.split = coordinates_[side];
    }
  }
}

VertexResult VertexBound::solve(Cell& cell, double incumbent, double cutoff) {
  const double known = cell.bound;
  enter(cell);
  noise_ = loops_.locate(terms_, floats_, work_);
  VertexResult result{.undecided = work_.undecided};
  if (!add_tails(cell)) {
    cell.bound = kInfinity;
    return result;
  }
  for (int step = 0; step < kAscentSteps; ++step) {
    const double bound = evaluate(cell, known);
    cell.bound = std::max(cell.bound, bound);
    if (cell.bound >= cutoff) return result;
    if (bound == -kInfinity) return {.out_of_digits = true};
    const float done = static_cast<float>(step) / kAscentSteps;
    blend_lowest(kFirstTemperature * noise_ * (1 - kCooling * done));
    result.objective = step_up(cell, kFirstStep * (1 - kSlowing * done));
  }
  result.out_of_digits = noise_ < kFewestAllowances * allowance_;
  trim_and_split(cell, known, incumbent);
  leave(cell);
  return result;
}

}  // namespace svmip
