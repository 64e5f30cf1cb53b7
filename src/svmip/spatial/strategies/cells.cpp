#include <algorithm>

#include "svmip/spatial/strategies/nodes.hpp"
#include "svmip/spatial/vertex/vertex_bound.hpp"

namespace svmip {
namespace {

/// A descent costs as much as a hundred cells. Besides those from points that beat the best rule,
/// there is one after this many cells, and then each time that their number has grown by half.
constexpr std::size_t kCellsBeforeADescent = 64;

/// Under the 0-1 loss, this gives annealing about a third of the time.
constexpr double kMovesForACell = 0.25;

/// A proof by vertices typically takes this many cells, times a factor for each feature.
constexpr double kTypicalCells = 300;
constexpr double kCellsPerFeature = 4;

class CellExpander final : public NodeExpander {
 public:
  CellExpander(SearchSetting& setting, const NodeRules& rules, const VertexProblem& vertices,
               const std::optional<HalfSpaces>& spaces, const SolveOptions& options,
               unsigned thread)
      : NodeExpander(setting, rules, options),
        cells_(setting.cells),
        space_(*setting.space),
        bound_(vertices, setting.options.instructions) {
    if (spaces) start_annealing(*spaces, thread);
  }

  void expand(Part part, std::vector<Part>& open) override {
    if (!std::holds_alternative<Cell>(part.shape))
      return NodeExpander::expand(std::move(part), open);
    Cell& cell = std::get<Cell>(part.shape);
    const std::size_t before = open.size();
    if (cell.split) {
      Interval& side = cell.box[*cell.split];
      const double middle = (side.lower + side.upper) / 2;
      Cell other = cell;
      other.box[*cell.split].lower = side.upper = middle;
      bound_cell(std::move(other), open);
    }
    bound_cell(std::move(cell), open);
    if (open.size() == before + 2 && open[before].bound() < open.back().bound())
      std::swap(open[before], open.back());
  }

 private:
  /// Equal examples count as one, since no split parts them.
  static std::size_t distinct(std::vector<Interval> margins) {
    std::ranges::sort(margins, {}, [](Interval each) { return std::pair(each.lower, each.upper); });
    return static_cast<std::size_t>(std::unique(margins.begin(), margins.end()) - margins.begin());
  }

  std::size_t undecided_examples(const Node& node) {
    const std::vector<Interval>& margins = margins_on(node);
    const double threshold = space_.problem().loss().outlier_margin();
    std::vector<Interval> undecided;
    for (std::size_t i = 0; i < margins.size(); ++i) {
      if (setting().net.costs[i] > 0 && margins[i].lower < threshold &&
          margins[i].upper > threshold)
        undecided.push_back(margins[i]);
    }
    return distinct(std::move(undecided));
  }

  /// How a cell stands against a limit on the outliers, of which the vertex bound knows nothing.
  struct Outliers {
    std::size_t certain = 0;
    std::size_t undecided = 0;
    std::size_t split = 0;  ///< The side along which the undecided ones move most.
  };

  [[nodiscard]] Outliers outliers_in(const Cell& cell) const {
    const double threshold = space_.problem().loss().outlier_margin();
    Outliers found;
    std::vector<Interval> undecided;
    std::vector<double> moves(cell.box.size());
    for (std::size_t i = 0; i < space_.problem().size(); ++i) {
      const std::span<const double> row = space_.margins().row(i);
      const Interval margin = cells_.range(cell, row);
      if (margin.upper < threshold) ++found.certain;
      if (margin.upper < threshold || margin.lower >= threshold) continue;
      undecided.push_back(margin);
      moves[0] += std::abs(threshold);
      for (std::size_t j = 1; j < moves.size(); ++j)
        moves[j] += std::abs(row[cells_.seen()[j - 1]]);
    }
    for (std::size_t j = 0; j < moves.size(); ++j)
      moves[j] *= cell.box[j].upper - cell.box[j].lower;
    found.undecided = distinct(std::move(undecided));
    found.split = static_cast<std::size_t>(std::ranges::max_element(moves) - moves.begin());
    return found;
  }

  /// A cell in which little is left to decide goes on as a Node on the box around it.
  void bound_cell(Cell cell, std::vector<Part>& open) {
    count(1);
    anneal(kMovesForACell);
    if (!cells_.keep_signs(cell)) return;
    const std::optional<std::size_t> most = space_.problem().options().max_outliers;
    const Outliers outliers = most ? outliers_in(cell) : Outliers();
    if (most && outliers.certain > *most) return;
    VertexResult result = bound_.solve(cell, best().objective(), cutoff());
    if (closes(cell.bound)) return;
    consider_point(result.objective);
    // With a point below the cutoff, no bound closes the cell, and only the limit can.
    if (most && result.objective < cutoff()) {
      result.undecided = outliers.undecided;
      cell.split = outliers.split;
    }
    // Where outliers are counted, the examples that hold the optimum stay undecided in the smallest
    // cell around it.
    const std::size_t sides = cells_.seen().size();
    const bool counts = space_.problem().loss().jumps() || most;
    const std::size_t few = counts ? 2 * sides : sides / 2;
    if (result.out_of_digits || result.undecided <= few) {
      Node node = setting().node_on(cells_.hull(cell));
      if (space_.has_epigraph()) node.box.back().upper = best().objective();
      if (result.out_of_digits || cell.fixed == 0 || undecided_examples(node) <= 2 * few) {
        for (std::size_t j = 0; j < node.box.size(); ++j)
          node.point[j] = (node.box[j].lower + node.box[j].upper) / 2;
        node.bound = cell.bound;
        open.push_back({std::move(node)});
        return;
      }
      cell.split = 0;  // A shorter cone has a tighter box around it.
    }
    open.push_back({std::move(cell)});
  }

  void consider_point(double objective) {
    if (objective < promising_objective_) {
      promising_objective_ = objective;
      promising_point_ = bound_.point();
    }
    const bool due = ++bounded_ >= next_descent_;
    // Under constraints, a point may be better than the best rule only by breaking them.
    const bool better = objective < cutoff() && (!space_.problem().constrained() ||
                                                 ++candidates_ % kCellsBeforeADescent == 1);
    if (promising_objective_ == kInfinity || (!due && !better)) return;
    if (due) next_descent_ += next_descent_ / 2;
    promising_objective_ = kInfinity;
    std::vector<double> point(space_.dimension());
    for (std::size_t k = 0; k < promising_point_.size(); ++k)
      point[cells_.seen()[k]] = promising_point_[k];
    descend_from(space_.margins().times(point));
  }

  const CellSpace& cells_;
  const RuleSpace& space_;
  VertexBound bound_;
  std::size_t bounded_ = 0;
  std::size_t candidates_ = 0;  // Cells whose point seemed better than the best rule.
  std::size_t next_descent_ = kCellsBeforeADescent;
  std::vector<double> promising_point_;  // The lowest since the last descent.
  double promising_objective_ = kInfinity;
};

class VertexStrategy final : public Strategy {
 public:
  explicit VertexStrategy(SearchSetting& setting)
      : Strategy({Neighbours(setting.problem().size())}, kConvergenceOfCells, {64, 512}),
        setting_(setting),
        vertices_(setting.cells, setting.net,
                  {setting.problem().loss().cap, setting.problem().loss().slope()}) {
    if (setting.options.anneals) half_spaces_.emplace(*setting.space);
  }

  [[nodiscard]] std::vector<Part> roots() const override {
    std::vector<Part> parts;
    for (Cell& cell : setting_.cells.cover()) parts.push_back({std::move(cell)});
    return parts;
  }
  [[nodiscard]] std::unique_ptr<Expander<Part>> expander(const SolveOptions& options,
                                                         unsigned thread) const override {
    return std::make_unique<CellExpander>(setting_, nodes, vertices_, half_spaces_, options,
                                          thread);
  }
  /// From the size of a typical tree, until this one has outgrown that. With many examples the
  /// bound can stay flat for seconds, and then its trend says nothing.
  [[nodiscard]] std::optional<double> seconds_left(std::size_t cells,
                                                   double seconds) const override {
    const double typical = kTypicalCells * std::pow(kCellsPerFeature, setting_.cells.features());
    const auto done = static_cast<double>(cells);
    if (done < kTypicalCells || done > typical) return std::nullopt;
    return seconds * (typical / done - 1);
  }

 private:
  SearchSetting& setting_;
  VertexProblem vertices_;
  std::optional<HalfSpaces> half_spaces_;  // For annealing.
};

}  // namespace

std::unique_ptr<Strategy> by_vertices(SearchSetting& setting) {
  return std::make_unique<VertexStrategy>(setting);
}

}  // namespace svmip
