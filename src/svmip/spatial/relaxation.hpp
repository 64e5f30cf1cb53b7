#pragma once

#include <memory>

#include "svmip/hinge/gsvm1_cuts.hpp"
#include "svmip/hinge/net_costs.hpp"

namespace svmip {

/// One example's margin, confined by branching.
struct MarginLimit {
  std::size_t example = 0;
  Interval margin;

  static void transfer(auto& archive, auto& self) { archive(self.example, self.margin); }
};

/// What probing found out about each margin at some node, for that node's descendants.
struct Probes {
  std::vector<double> floors;  ///< No better rule has a lower margin.
  std::vector<double> prices;  ///< To try next time, per unit of slack; 0 if never probed.
  Matrix points;               ///< Where each probe ended.
  double slack = 0;            ///< How far the bound was from the incumbent.
};

/// A part of the search space: a box, cut down by limits on some margins.
struct Node {
  std::vector<Interval> box;
  std::vector<MarginLimit> limits;
  std::vector<double> point;  ///< Where its relaxation, or its parent's, is least.
  std::shared_ptr<const Matrix> cuts;
  std::shared_ptr<const Probes> probes{};
  double bound = 0;
  int depth = 0;

  [[nodiscard]] std::size_t bytes() const;
  /// The cuts and the probes only tighten a bound, and are found again.
  static void transfer(auto& archive, auto& self) {
    archive(self.box, self.limits, self.point, self.bound, self.depth);
    if constexpr (!std::is_const_v<std::remove_reference_t<decltype(self)>>)
      self.cuts = std::make_shared<Matrix>(0, self.box.size());
  }
};

/// An example of the same class so near another that a limit on one margin also confines the other.
struct Neighbour {
  std::size_t example = 0;
  double distance = 0;  ///< Most difference in margin, for a regulariser of radius 1.
};
using Neighbours = std::vector<std::vector<Neighbour>>;

Neighbours find_neighbours(const RuleSpace& space);

/// Bounds the ramp objective on a node. Each margin lies in an interval there, on which its ramp
/// gives way to the ramp's convex envelope. What is left is a weighted hinge problem in a box.
/// One thread's working state.
class Relaxation {
 public:
  Relaxation(const RuleSpace& space, const Neighbours& neighbours, const NetCosts& net,
             double incumbent);

  /// The interval of every margin on a node, among rules that are better than `incumbent`.
  const std::vector<Interval>& confine(const Node& node, double incumbent);
  /// Raises the node's bound, moves its point, and trims from its box what cannot beat
  /// `incumbent`. Effort stops once the bound reaches `cutoff`.
  void solve(Node& node, double incumbent, double cutoff, const Deadline& deadline);
  /// Raises the floors under the margins of a node that has just been solved. It must then be
  /// solved again.
  void probe(Node& node, double incumbent, const Deadline& deadline);

  // All that follows is about the node last solved.

  [[nodiscard]] const std::vector<Interval>& intervals() const { return intervals_; }
  [[nodiscard]] const std::vector<double>& margins() const { return margins_; }
  /// The examples whose envelope is below their ramp at the point, each with its cost of that.
  [[nodiscard]] const std::vector<std::pair<std::size_t, double>>& errors() const {
    return errors_;
  }
  /// The objective at the point. For GSVM1, an underestimate. Infinite with too many outliers.
  [[nodiscard]] double objective() const { return objective_; }
  [[nodiscard]] const Minorant& minorant() const { return solver_.minorant(); }
  /// The most by which an example's margin can differ from a neighbour's.
  [[nodiscard]] double spread(const Node& node, std::size_t example) const;

 private:
  void pass_to_neighbours(const Node& node, const MarginLimit& limit);
  [[nodiscard]] Interval difference(const Node& node, std::size_t from, const Neighbour& to) const;
  [[nodiscard]] double certain_loss() const;
  [[nodiscard]] bool is_empty(const Node& node) const;
  void build(const Node& node);
  void measure(const Node& node);
  bool add_cut(Node& node, double cutoff);
  void trim(Node& node, double bound, double incumbent) const;

  const RuleSpace& space_;
  const Neighbours& neighbours_;
  Loss loss_;
  const std::vector<double>& costs_;
  double constant_loss_;
  bool has_tails_;
  Matrix coordinates_;  // The margins' rows, transposed.
  std::size_t most_outliers_;
  double penalty_;
  double radius_ = 0;
  KinkProblem kinks_;
  KinkSolver solver_;
  std::optional<Gsvm1Cuts> gsvm1_;
  std::vector<Interval> intervals_;
  std::vector<double> margins_;
  std::vector<double> widths_;
  std::vector<double> linear_;  // Each example's factor in the linear part.
  std::vector<std::size_t> inexact_;
  std::vector<std::pair<std::size_t, double>> errors_;
  double objective_ = 0;
};

}  // namespace svmip
