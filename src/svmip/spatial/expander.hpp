#pragma once

#include <variant>

#include "svmip/heuristics/annealing.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/problem/shared_best.hpp"
#include "svmip/spatial/branching.hpp"
#include "svmip/spatial/conflicts.hpp"
#include "svmip/spatial/vertex/vertex_bound.hpp"

namespace svmip {

/// An open part of the search space: a Node or a Selection that is yet to be solved, or a Cell that
/// has been bounded and is yet to be split.
struct Part {
  using Shape = std::variant<Node, Cell, Selection>;

  template <typename Given>
  explicit Part(Given given)
      : bound(given.bound), shape(std::make_unique<Shape>(std::move(given))) {}

  double bound;
  std::unique_ptr<Shape> shape;

  [[nodiscard]] bool is_cell() const { return std::holds_alternative<Cell>(*shape); }
  [[nodiscard]] std::size_t bytes() const;
};

/// What the threads of one search share.
struct SearchSetting {
  SearchSetting(std::shared_ptr<const RuleSpace> searched, Incumbent start,
                const SolveOptions& options, const SpatialOptions& spatial);

  /// Parts that together hold every rule that is better than the best.
  [[nodiscard]] std::vector<Part> roots() const;
  /// The same rules as a Node on the root box.
  [[nodiscard]] Node node_of(const Selection& selection) const;
  /// A part whose bound reaches this is closed.
  [[nodiscard]] double cutoff() const;

  const SolveOptions& options;
  std::shared_ptr<const RuleSpace> space;
  CellSpace cells;
  Strategy strategy;
  InstructionSet instructions;
  bool anneals;
  Neighbours neighbours;
  NetCosts net;
  std::optional<VertexProblem> vertices;  ///< Under Strategy::Vertices.
  std::optional<HalfSpaces> half_spaces;  ///< Under Strategy::Conflicts, or for annealing.
  SharedBest best;
};

/// What a thread has done since it last handed in its results.
struct Tally {
  std::size_t nodes = 0;
  double closed = kInfinity;  ///< The lowest bound of any part that was let go.
  std::vector<Part> stuck{};  ///< Parts that are neither closed nor divisible.
};

/// Bounds and splits parts, and offers the good rules that it meets. One thread's working state.
class Expander {
 public:
  Expander(SearchSetting& setting, unsigned thread);

  /// Appends to `open` what is left of the part. The most promising comes last.
  void expand(Part part, std::vector<Part>& open);
  Tally take_tally() { return std::exchange(tally_, {}); }

 private:
  bool closes(double bound);
  void expand(Node node, std::vector<Part>& open);
  void expand(Cell cell, std::vector<Part>& open);
  void expand(Selection selection, std::vector<Part>& open);
  void bound_cell(Cell cell, std::vector<Part>& open);
  [[nodiscard]] bool worth_probing(const Node& node) const;
  [[nodiscard]] std::size_t undecided_examples(const Node& node);
  [[nodiscard]] bool has_too_many_outliers(const Cell& cell) const;
  void anneal(double moves);
  void consider_point(double objective);
  void descend_from(std::span<const double> margins);

  SearchSetting& setting_;
  double mean_cost_;
  Relaxation relaxation_;
  std::unique_ptr<HingeFitter> fitter_;
  std::optional<VertexBound> vertex_bound_;
  std::optional<ConflictBound> conflict_bound_;
  std::optional<Annealing> annealing_;
  double moves_due_ = 0;
  std::size_t moves_ = 0;
  std::size_t last_move_;  // After which annealing ends, unless it finds a better rule.
  Tally tally_;
  std::size_t cells_ = 0;
  std::size_t candidates_ = 0;  // Cells whose point seemed better than the best rule.
  std::size_t next_descent_;
  std::vector<double> promising_point_;  // The lowest since the last descent.
  double promising_objective_ = kInfinity;
};

}  // namespace svmip
