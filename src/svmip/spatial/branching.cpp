#include "svmip/spatial/branching.hpp"

#include <algorithm>

namespace svmip {
namespace {

/// A node this deep has run out of floating-point digits.
constexpr int kDeepest = 2000;

std::array<Node, 2> children_of(Node& node) {
  ++node.depth;
  Node copy = node;
  return {std::move(copy), std::move(node)};
}

std::array<Node, 2> split_side(Node& node, std::size_t side) {
  const double middle = (node.box[side].lower + node.box[side].upper) / 2;
  const std::size_t upper = node.point[side] > middle ? 1 : 0;
  std::array<Node, 2> children = children_of(node);
  children[upper].box[side].lower = middle;
  children[1 - upper].box[side].upper = middle;
  return children;
}

std::array<Node, 2> split_margin(Node& node, std::size_t example, double at, double margin) {
  const auto found = std::ranges::find(node.limits, example, &MarginLimit::example);
  const auto place = static_cast<std::size_t>(found - node.limits.begin());
  if (found == node.limits.end()) node.limits.push_back({example, {}});
  const std::size_t upper = margin > at ? 1 : 0;
  std::array<Node, 2> children = children_of(node);
  children[upper].limits[place].margin.lower = at;
  children[1 - upper].limits[place].margin.upper = at;
  return children;
}

/// The side that causes most envelope error, each example's being shared among the sides in
/// proportion to what they add to its interval.
std::size_t worst_side(const Node& node, const RuleSpace& space, const Relaxation& relaxation) {
  std::vector<double> blame(space.rank() + 1);
  for (const auto& [i, error] : relaxation.errors()) {
    const std::span<const double> row = space.margins().row(i);
    const double share =
        error / (relaxation.intervals()[i].upper - relaxation.intervals()[i].lower);
    for (std::size_t j = 0; j < blame.size(); ++j) blame[j] += share * std::abs(row[j]);
  }
  for (std::size_t j = 0; j < blame.size(); ++j) blame[j] *= node.box[j].upper - node.box[j].lower;
  return static_cast<std::size_t>(std::ranges::max_element(blame) - blame.begin());
}

/// With no envelope error, what keeps the bound low is the minorant's tilt across a wide box.
std::optional<std::size_t> most_tilted_side(const Node& node, const Relaxation& relaxation,
                                            double cutoff) {
  std::vector<double> loss;
  for (std::size_t j = 0; j < node.box.size(); ++j) {
    const double slope = relaxation.minorant().slope[j];
    const double corner = slope > 0 ? node.box[j].lower : node.box[j].upper;
    const double inside = std::clamp(node.point[j], node.box[j].lower, node.box[j].upper);
    loss.push_back(slope * (inside - corner) +
                   kLastDigits * relaxation.minorant().magnitude * std::abs(inside - corner));
  }
  const auto worst = std::ranges::max_element(loss);
  if (*worst * static_cast<double>(loss.size()) < cutoff - node.bound) return std::nullopt;
  return worst - loss.begin();
}

bool is_limited(const Node& node, std::size_t example, const std::vector<Neighbour>& neighbours) {
  return std::ranges::any_of(node.limits, [&](const MarginLimit& limit) {
    return limit.example == example ||
           std::ranges::count(neighbours, limit.example, &Neighbour::example) > 0;
  });
}

/// On whether the most misclassified example is an outlier. A group of neighbours that is still
/// undecided is split as one, at a margin low enough to make outliers of them all.
std::array<Node, 2> split_example(Node& node, const RuleSpace& space, const Neighbours& neighbours,
                                  const Relaxation& relaxation) {
  const double threshold = space.problem().loss().outlier_margin();
  std::vector<double> errors(neighbours.size());
  for (const auto& [i, error] : relaxation.errors()) errors[i] = error;
  std::size_t best = 0;
  double best_score = -kInfinity;
  bool as_group = false;
  for (const auto& [i, error] : relaxation.errors()) {
    double group = 0;
    for (const Neighbour& other : neighbours[i]) group += errors[other.example];
    if (group > 0 && is_limited(node, i, neighbours[i])) group = 0;
    const double score =
        error + group +
        space.problem().costs()[i] * std::max(0.0, threshold - relaxation.margins()[i]);
    if (score <= best_score) continue;
    best = i;
    best_score = score;
    as_group = group > 0;
  }
  const double lowest = as_group ? threshold - relaxation.spread(node, best) : threshold;
  return split_margin(node, best, lowest > relaxation.intervals()[best].lower ? lowest : threshold,
                      relaxation.margins()[best]);
}

}  // namespace

std::optional<std::array<Node, 2>> branch(Node& node, const NodeRules& rules,
                                          const RuleSpace& space, const Relaxation& relaxation,
                                          double cutoff) {
  if (node.depth >= kDeepest) return std::nullopt;
  if (relaxation.errors().empty()) {
    const std::optional<std::size_t> side = most_tilted_side(node, relaxation, cutoff);
    return side ? std::optional(split_side(node, *side)) : std::nullopt;
  }
  // Among boxes too, an example is split if settling it alone could close the node. No box is small
  // enough to settle a jump, or a count of outliers.
  const auto decisive = [&](const auto& entry) { return node.bound + entry.second >= cutoff; };
  if (rules.splits_examples || space.problem().loss().jumps() ||
      space.problem().options().max_outliers ||
      std::ranges::any_of(relaxation.errors(), decisive)) {
    return split_example(node, space, rules.neighbours, relaxation);
  }
  return split_side(node, worst_side(node, space, relaxation));
}

}  // namespace svmip
