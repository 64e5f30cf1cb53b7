#include "svmip/spatial/relaxation.hpp"

#include <algorithm>

namespace svmip {
namespace {

/// Above this, finding neighbours costs too much, and branching on examples rarely pays.
constexpr std::size_t kMostExamplesWithNeighbours = 2000;
/// Neighbours are within this share of the typical distance from the centre.
constexpr double kNear = 0.15;

/// Examples above this margin rarely weigh on a bound, so they are not probed.
constexpr double kSafeMargin = 3;
constexpr std::size_t kMostProbes = 300;
constexpr double kFirstPrice = 0.1;

/// An envelope that is this near the loss needs no branching.
constexpr double kLeastError = 1e-8;

}  // namespace

std::size_t Node::bytes() const {
  return box.capacity() * sizeof(Interval) + point.capacity() * sizeof(double) +
         limits.capacity() * sizeof(MarginLimit) + cuts->rows() * cuts->columns() * sizeof(double) +
         (probes ? probes->floors.size() * (2 + point.size()) * sizeof(double) : 0);
}

Neighbours find_neighbours(const RuleSpace& space) {
  const Matrix& rows = space.margins();
  Neighbours neighbours(rows.rows());
  if (rows.rows() > kMostExamplesWithNeighbours) return neighbours;
  std::vector<double> lengths;
  for (std::size_t i = 0; i < rows.rows(); ++i)
    lengths.push_back(norm_2(rows.row(i).first(space.rank())));
  std::ranges::sort(lengths);
  const double near = kNear * lengths[lengths.size() / 2];
  std::vector<double> difference(space.dimension());
  for (std::size_t i = 0; i < rows.rows(); ++i) {
    for (std::size_t j = 0; j < i && neighbours[i].size() < 100; ++j) {
      if (rows(i, space.rank()) != rows(j, space.rank())) continue;
      for (std::size_t k = 0; k < difference.size(); ++k) difference[k] = rows(i, k) - rows(j, k);
      if (norm_2(difference) > near) continue;
      const double distance =
          space.largest_along(difference, 1) / space.problem().regulariser().radius(1);
      neighbours[i].push_back({j, distance});
      neighbours[j].push_back({i, distance});
    }
  }
  return neighbours;
}

Relaxation::Relaxation(const RuleSpace& space, const Neighbours& neighbours, const NetCosts& net,
                       double incumbent)
    : space_(space),
      neighbours_(neighbours),
      loss_(space.problem().loss()),
      costs_(net.costs),
      constant_loss_(net.constant),
      has_tails_(space.problem().fixed_big_m()),
      coordinates_(space.margins().transposed()),
      most_outliers_(space.problem().options().max_outliers.value_or(costs_.size())),
      penalty_(10),
      kinks_(space.dimension(), space.hessian()),
      solver_(space.dimension()),
      intervals_(costs_.size()),
      margins_(costs_.size()),
      widths_(costs_.size()),
      linear_(costs_.size()) {
  // More than the losses can pull. Were it too little, bounds would be weaker but still true.
  const double per_score = space.problem().traits().sums_scores ? 1 : 0;
  for (std::size_t i = 0; i < costs_.size(); ++i)
    penalty_ += 20 * (space.problem().costs()[i] + per_score) * norm_inf(space.margins().row(i));
  // A limit on the outliers can make a rule cost far more than all the losses.
  penalty_ *= std::max(1.0, incumbent / norm_1(space.problem().costs()) / 2);
  if (space.needs_cuts()) gsvm1_.emplace(space);
}

double Relaxation::certain_loss() const {
  double sum = constant_loss_;
  for (std::size_t i = 0; i < costs_.size(); ++i)
    sum += costs_[i] * loss_.at_margin(intervals_[i].upper);
  return sum;
}

Interval Relaxation::difference(const Node& node, std::size_t from, const Neighbour& to) const {
  Interval range{0, 0};
  for (std::size_t j = 0; j < space_.rank(); ++j) {
    const double step = space_.margins()(to.example, j) - space_.margins()(from, j);
    range.lower += std::min(step * node.box[j].lower, step * node.box[j].upper);
    range.upper += std::max(step * node.box[j].lower, step * node.box[j].upper);
  }
  range.narrow({-radius_ * to.distance, radius_ * to.distance});
  return range;
}

double Relaxation::spread(const Node& node, std::size_t example) const {
  double largest = 0;
  for (const Neighbour& other : neighbours_[example])
    largest = std::max(largest, difference(node, example, other).upper);
  return largest;
}

void Relaxation::pass_to_neighbours(const Node& node, const MarginLimit& limit) {
  const Interval from = intervals_[limit.example];
  for (const Neighbour& other : neighbours_[limit.example]) {
    Interval& target = intervals_[other.example];
    if (target.upper <= loss_.outlier_margin() || target.lower >= loss_.outlier_margin()) continue;
    const Interval step = difference(node, limit.example, other);
    target.narrow({from.lower + step.lower, from.upper + step.upper});
  }
}

const std::vector<Interval>& Relaxation::confine(const Node& node, double incumbent) {
  const std::size_t n = costs_.size();
  std::ranges::fill(margins_, 0.0);
  std::ranges::fill(widths_, 0.0);
  for (std::size_t j = 0; j <= space_.rank(); ++j) {
    const double middle = (node.box[j].lower + node.box[j].upper) / 2;
    const double half = (node.box[j].upper - middle) * (1 + kShortSumRounding) +
                        kShortSumRounding * std::abs(middle);
    const std::span<const double> coordinate = coordinates_.row(j);
#pragma omp simd
    for (std::size_t i = 0; i < n; ++i) {
      margins_[i] += middle * coordinate[i];
      widths_[i] += half * std::abs(coordinate[i]);
    }
  }
  for (std::size_t i = 0; i < n; ++i)
    intervals_[i] = {margins_[i] - widths_[i], margins_[i] + widths_[i]};
  for (std::size_t i = 0; i < n && node.probes; ++i)
    intervals_[i].narrow({node.probes->floors[i], kInfinity});
  for (std::size_t i = 0; i < n && has_tails_; ++i)
    intervals_[i].narrow({1 - space_.problem().tail(i).wall, kInfinity});
  for (const MarginLimit& limit : node.limits) intervals_[limit.example].narrow(limit.margin);
  radius_ = space_.problem().regulariser().radius(
      std::max(0.0, incumbent - (node.limits.empty() ? 0 : certain_loss())));
  for (const MarginLimit& limit : node.limits) pass_to_neighbours(node, limit);
  return intervals_;
}

void Relaxation::build(const Node& node) {
  kinks_.clear();
  inexact_.clear();
  const double threshold = loss_.outlier_margin();
  double constant = constant_loss_;
  for (std::size_t i = 0; i < costs_.size(); ++i) {
    const Interval& range = intervals_[i];
    linear_[i] = 0;
    if (costs_[i] == 0) continue;
    // Only the box is sure to hold the point, so only the box may rule a loss out.
    if (margins_[i] - widths_[i] >= 1) continue;
    if (range.upper <= threshold) {
      constant += loss_.cap * costs_[i];
      continue;
    }
    double weight = std::min(costs_[i] * loss_.slope(), penalty_);
    double corner = 1;
    if (range.lower < threshold) {
      const Loss::Envelope envelope = loss_.envelope(range);
      constant += costs_[i] * envelope.floor;
      weight = std::min(costs_[i] * envelope.slope, penalty_);
      corner = envelope.corner;
      inexact_.push_back(i);
    }
    // Where only the box keeps the margin below the corner, the kink is never reached.
    if (margins_[i] + widths_[i] > corner) {
      kinks_.add_kink(space_.margins().row(i), 1, corner, weight);
    } else {
      linear_[i] = -weight;
      constant += weight * corner;
    }
  }
  kinks_.add_linear(coordinates_.times(linear_), 1, constant);
  for (const MarginLimit& limit : node.limits) {
    const std::span<const double> row = space_.margins().row(limit.example);
    if (limit.margin.lower > -kInfinity) kinks_.add_kink(row, 1, limit.margin.lower, penalty_);
    if (limit.margin.upper < kInfinity) kinks_.add_kink(row, -1, -limit.margin.upper, penalty_);
  }
  for (std::size_t i = 0; i < costs_.size() && has_tails_; ++i) {
    if (1 - margins_[i] + widths_[i] > space_.problem().tail(i).start)
      space_.add_tail(kinks_, i, penalty_);
  }
  space_.add_signs(kinks_, penalty_);
  space_.add_regulariser(kinks_, node.box, *node.cuts);
  kinks_.add_box(node.box, penalty_);
}

void Relaxation::measure(const Node& node) {
  std::ranges::fill(margins_, 0.0);
  for (std::size_t j = 0; j <= space_.rank(); ++j)
    add_scaled(margins_, node.point[j], coordinates_.row(j));
  objective_ = space_.regulariser(node.point) + constant_loss_;
  for (std::size_t i = 0; i < costs_.size(); ++i)
    objective_ += costs_[i] * loss_.at_margin(margins_[i]);
  for (std::size_t i = 0; i < costs_.size() && has_tails_; ++i)
    objective_ += space_.problem().costs()[i] *
                  std::max(0.0, 1 - margins_[i] - space_.problem().tail(i).start);
  const auto is_outlier = [&](double margin) {
    return margin < loss_.outlier_margin() - kSameObjective;
  };
  const bool too_many =
      std::cmp_greater(std::ranges::count_if(margins_, is_outlier), most_outliers_);
  if (too_many) objective_ = kInfinity;
  errors_.clear();
  for (const std::size_t i : inexact_) {
    const Loss::Envelope envelope = loss_.envelope(intervals_[i]);
    const double error = loss_.at_margin(margins_[i]) - envelope.floor -
                         envelope.slope * std::max(0.0, envelope.corner - margins_[i]);
    if (error > kLeastError || (too_many && is_outlier(margins_[i])))
      errors_.emplace_back(i, costs_[i] * std::max(error, kLeastError));
  }
}

/// Adds GSVM1's cut at the point, if that is due. True if the node should be solved again.
bool Relaxation::add_cut(Node& node, double cutoff) {
  const double t = node.point.back();
  const double missing = cutoff - node.bound;
  if (!errors_.empty() && missing > 0.1 * t && node.depth % 3 != 0) return false;
  const double error = gsvm1_->measure(node.point) - t;
  if (error <= kNegligible * t + kLongSumRounding) return false;
  auto cuts = std::make_shared<Matrix>(0, space_.dimension());
  const std::size_t first = kinks_.size_without_box() - node.cuts->rows();
  for (std::size_t k = 0; k < node.cuts->rows(); ++k) {
    const bool recent = k + 2 * space_.dimension() >= node.cuts->rows();
    if (recent || solver_.multipliers()[first + k] > 0) cuts->append_row(node.cuts->row(k));
  }
  cuts->append_row(gsvm1_->cut());
  node.cuts = std::move(cuts);
  return errors_.empty() || error > missing;
}

/// The minorant rises along each side from its lowest corner, and passes the incumbent somewhere.
void Relaxation::trim(Node& node, double bound, double incumbent) const {
  for (std::size_t j = 0; j < node.box.size(); ++j) {
    const double slope = solver_.minorant().slope[j];
    Interval& side = node.box[j];
    if (slope > 0) side.upper = std::min(side.upper, side.lower + (incumbent - bound) / slope);
    if (slope < 0) side.lower = std::max(side.lower, side.upper + (incumbent - bound) / slope);
  }
}

/// For any price p > 0, a rule that beats the incumbent has
///   p * margin >= min(relaxation + p * margin) - incumbent.
void Relaxation::probe(Node& node, double incumbent, const Deadline& deadline) {
  const std::size_t n = costs_.size();
  const auto probes =
      node.probes
          ? std::make_shared<Probes>(*node.probes)
          : std::make_shared<Probes>(Probes{std::vector(n, -kInfinity), std::vector<double>(n),
                                            Matrix(n, node.point.size())});
  node.probes = probes;
  const double slack = probes->slack = incumbent - node.bound;
  std::vector<std::pair<double, std::size_t>> order;
  for (const std::size_t i : inexact_) {
    if (margins_[i] < kSafeMargin) order.emplace_back(margins_[i], i);
  }
  std::ranges::sort(order);
  order.resize(std::min(order.size(), kMostProbes));
  for (const auto& [margin, i] : order) {
    if (deadline.reached()) break;
    const std::span<double> point = probes->points.row(i);
    if (probes->prices[i] == 0) {
      probes->prices[i] = kFirstPrice;
      std::ranges::copy(node.point, point.begin());
    }
    const double price = probes->prices[i] * slack;
    if (confine(node, incumbent)[i].lower >= loss_.outlier_margin()) continue;
    build(node);
    kinks_.add_linear(space_.margins().row(i), price, 0);
    solver_.solve(kinks_, point, deadline);
    const double least = solver_.minorant().minimum(node.box);
    probes->floors[i] =
        std::max(probes->floors[i], (least - incumbent * (1 + kNegligible)) / price);
    // The best price lifts the relaxation to about the incumbent. This moves part of the way there.
    const double rise = least - price * dot(space_.margins().row(i), point) - node.bound;
    probes->prices[i] *=
        std::cbrt(std::clamp(1.5 * slack / std::max(rise, kNegligible * slack), 0.1, 5.0));
  }
}

/// A margin that is only not above the outliers' counts as one, since its other child has the rest.
bool Relaxation::is_empty(const Node& node) const {
  const auto crossed = [](const Interval& m) { return m.lower > m.upper + kNegligible; };
  const auto given_up = [&](const Interval& m) { return m.upper <= loss_.outlier_margin(); };
  return ((node.probes || !node.limits.empty() || has_tails_) &&
          std::ranges::any_of(intervals_, crossed)) ||
         (most_outliers_ < costs_.size() &&
          std::cmp_greater(std::ranges::count_if(intervals_, given_up), most_outliers_));
}

void Relaxation::solve(Node& node, double incumbent, double cutoff, const Deadline& deadline) {
  for (int round = 0; round < 100; ++round) {
    confine(node, incumbent);
    if (is_empty(node)) {
      node.bound = kInfinity;
      return;
    }
    build(node);
    solver_.solve(kinks_, node.point, deadline);
    const double bound = solver_.minorant().minimum(node.box);
    node.bound = std::max(node.bound, bound);
    if (node.bound >= cutoff) return;
    trim(node, bound, incumbent);
    measure(node);
    if (!gsvm1_ || !add_cut(node, cutoff)) return;
  }
}

}  // namespace svmip
