// With r = 1 - margin, a capped loss is the greatest of min(beta r, cap) over beta in [0, slope].
// For any fixed multipliers beta, and any affine function below the regulariser, their sum is
// concave and nowhere above the objective. So its least value at a cell's vertices bounds the cell,
// however the multipliers were found. Unlike separate envelopes, it keeps all examples at one
// vertex.
#pragma once

#include "svmip/hinge/net_costs.hpp"
#include "svmip/spatial/vertex/loops.hpp"
#include "svmip/spatial/vertex/support.hpp"

namespace svmip {

/// The loss min(cap, slope * max(0, 1 - margin)). An infinite slope makes it a count of misses.
struct CappedLoss {
  double cap;
  double slope;
};

/// An objective in the form that the loops take. Threads share it.
struct VertexProblem {
  /// At most vertex::kMostSides coordinates are seen.
  VertexProblem(const CellSpace& cells, const NetCosts& net, CappedLoss loss);

  const CellSpace& cells;
  vertex::Terms terms;
  /// The objective times z_0 is linear'z + unit * (the sum of the terms), plus what Support bounds.
  std::vector<double> linear;
  double unit = 0;

  /// A term with no cap, whose r is that of the example less `start`.
  struct TailTerm {
    std::uint32_t example;
    float start;
    float weight;
    bool is_wall;
  };
  /// Only those that a cell comes near are among its terms.
  std::vector<TailTerm> tails;
  float first_tail = std::numeric_limits<float>::infinity();
};

struct VertexResult {
  /// Roughly the objective at VertexBound::point(), unless the bound has reached the cutoff.
  double objective = kInfinity;
  /// The examples that are outliers in only a part of the cell.
  std::size_t undecided = 0;
  /// Whether single precision is too coarse for the cell's parts to get better bounds.
  bool out_of_digits = false;
};

/// Bounds cells. One thread's working state.
class VertexBound {
 public:
  VertexBound(const VertexProblem& problem, InstructionSet instructions);

  /// Raises the cell's bound. Unless that reaches `cutoff`, it also trims from the cell what cannot
  /// beat `incumbent`, and chooses the side to split.
  VertexResult solve(Cell& cell, double incumbent, double cutoff);
  /// Where the last cell's objective seems to be low, on the coordinates that are seen.
  [[nodiscard]] const std::vector<double>& point() const { return point_; }

 private:
  void enter(Cell& cell);
  bool add_tails(const Cell& cell);
  void leave(Cell& cell) const;
  double evaluate(const Cell& cell, double level);
  void blend_lowest(float temperature);
  double step_up(Cell& cell, float step);
  void trim_and_split(Cell& cell, double level, double incumbent);

  const VertexProblem& problem_;
  vertex::Terms terms_;  // The problem's, and then these of its tails.
  std::vector<std::uint32_t> tails_;
  const vertex::Loops& loops_;
  Support support_;
  vertex::FloatCell floats_;
  std::vector<std::size_t> coordinates_;  // Of each side.
  vertex::Workspace work_;
  vertex::Blend blend_;
  float noise_ = 0;       // How much the terms typically vary among the vertices.
  double allowance_ = 0;  // The most that rounding has added to a vertex's value.
  std::vector<double> point_;
};

}  // namespace svmip
