#include "svmip/spatial/expander.hpp"

#include <algorithm>

#include "svmip/heuristics/descent.hpp"
#include "svmip/heuristics/walk.hpp"

namespace svmip {
namespace {

/// A descent costs as much as a hundred cells. Besides those from points that beat the best rule,
/// there is one after this many cells, and then each time that their number has grown by half.
constexpr std::size_t kCellsBeforeADescent = 64;

/// Under the 0-1 loss, annealing gets about a third of the time until it has long found nothing.
constexpr double kMovesForACell = 0.25;
constexpr double kMovesForAConflict = 0.6;
constexpr std::size_t kMovesWithoutGain = 30'000;

Node node_on(const RuleSpace& space, std::vector<Interval> box) {
  return {std::move(box),
          {},
          std::vector<double>(space.dimension()),
          std::make_shared<Matrix>(0, space.dimension())};
}

}  // namespace

std::size_t Part::bytes() const {
  constexpr std::size_t kAllocatorOverhead = 80;
  // Twice the part itself, since the queue that holds it grows by doubling.
  return 2 * sizeof(Part) + sizeof(*shape) + kAllocatorOverhead +
         std::visit([](const auto& each) { return each.bytes(); }, *shape);
}

SearchSetting::SearchSetting(std::shared_ptr<const RuleSpace> searched, Incumbent start,
                             const SolveOptions& options, const SpatialOptions& spatial)
    : options(options),
      space(std::move(searched)),
      cells(*space, start.objective),
      strategy(spatial.strategy ? *spatial.strategy : choose_strategy(*space, start.objective)),
      instructions(spatial.instructions),
      anneals(spatial.anneals && suits_annealing(space->problem())),
      neighbours(strategy == Strategy::Vertices ? Neighbours(space->problem().size())
                                                : find_neighbours(*space)),
      net(net_costs(*space)),
      best(space->problem(), std::move(start)) {
  const Loss& loss = space->problem().loss();
  if (strategy == Strategy::Vertices)
    vertices.emplace(cells, net, CappedLoss{loss.cap, loss.slope()});
  if (strategy == Strategy::Conflicts || anneals) half_spaces.emplace(*space);
}

std::vector<Part> SearchSetting::roots() const {
  std::vector<Part> parts;
  if (vertices) {
    for (Cell& cell : cells.cover()) parts.emplace_back(std::move(cell));
  } else if (strategy == Strategy::Conflicts) {
    parts.emplace_back(Selection{std::vector(net.costs.size(), Fixing::Free)});
  } else {
    parts.emplace_back(node_on(*space, cells.box()));
  }
  return parts;
}

Node SearchSetting::node_of(const Selection& selection) const {
  Node node = node_on(*space, cells.box());
  node.bound = selection.bound;
  for (std::size_t i = 0; i < selection.fixings.size(); ++i) {
    if (selection.fixings[i] == Fixing::Kept) node.limits.push_back({i, {.lower = 1}});
    if (selection.fixings[i] == Fixing::GivenUp) node.limits.push_back({i, {.upper = 1}});
  }
  return node;
}

double SearchSetting::cutoff() const {
  return proving_bound(best.objective(), options.gap * 0.999);
}

Expander::Expander(SearchSetting& setting, unsigned thread)
    : setting_(setting),
      mean_cost_(setting.space->problem().mean_cost()),
      relaxation_(*setting.space, setting.neighbours, setting.net, setting.best.objective()),
      fitter_(make_kink_fitter(setting.space)),
      last_move_(kMovesWithoutGain),
      next_descent_(kCellsBeforeADescent) {
  if (setting.vertices) vertex_bound_.emplace(*setting.vertices, setting.instructions);
  if (!setting.half_spaces) return;
  if (setting.strategy == Strategy::Conflicts) conflict_bound_.emplace(*setting.half_spaces);
  if (setting.anneals)
    annealing_.emplace(*setting.half_spaces, *fitter_, setting.best,
                       generator_for(setting.options.seed, thread));
}

bool Expander::closes(double bound) {
  if (bound < setting_.cutoff()) return false;
  tally_.closed = std::min(tally_.closed, bound);
  return true;
}

void Expander::expand(Part part, std::vector<Part>& open) {
  if (closes(part.bound)) return;
  std::visit([&](auto& shape) { expand(std::move(shape), open); }, *part.shape);
}

/// While an outlier is still affordable, and the bound has moved since the last time.
bool Expander::worth_probing(const Node& node) const {
  const double slack = setting_.best.objective() - node.bound;
  return (setting_.strategy == Strategy::Examples || conflict_bound_) &&
         node.bound < setting_.cutoff() &&
         slack > setting_.space->problem().loss().cap * mean_cost_ &&
         (!node.probes || slack < node.probes->slack - mean_cost_);
}

void Expander::expand(Node node, std::vector<Part>& open) {
  const SharedBest& best = setting_.best;
  const Deadline& deadline = setting_.options.deadline;
  ++tally_.nodes;
  relaxation_.solve(node, best.objective(), setting_.cutoff(), deadline);
  if (worth_probing(node)) {
    relaxation_.probe(node, best.objective(), deadline);
    relaxation_.solve(node, best.objective(), setting_.cutoff(), deadline);
  }
  if (closes(node.bound)) return;
  if (relaxation_.objective() < best.objective() * (1 - kSameObjective / 10))
    descend_from(relaxation_.margins());
  if (closes(node.bound)) return;
  if (auto children = branch(node, setting_.strategy, *setting_.space, setting_.neighbours,
                             relaxation_, setting_.cutoff())) {
    for (Node& child : *children) open.emplace_back(std::move(child));
    return;
  }
  tally_.closed = std::min(tally_.closed, node.bound);
  tally_.stuck.emplace_back(std::move(node));
}

void Expander::expand(Cell cell, std::vector<Part>& open) {
  const std::size_t before = open.size();
  if (cell.split) {
    Interval& side = cell.box[*cell.split];
    const double middle = (side.lower + side.upper) / 2;
    Cell other = cell;
    other.box[*cell.split].lower = side.upper = middle;
    bound_cell(std::move(other), open);
  }
  bound_cell(std::move(cell), open);
  if (open.size() == before + 2 && open[before].bound < open.back().bound)
    std::swap(open[before], open.back());
}

/// A selection with no conflict left goes on as a Node.
void Expander::expand(Selection selection, std::vector<Part>& open) {
  ++tally_.nodes;
  const double before = setting_.best.objective();
  // The bound goes no higher than it is asked to, and a closer one is seldom harder to prove.
  const double goal = proving_bound(before, setting_.options.gap / 100);
  tally_.closed =
      std::min(tally_.closed, goal);  // Keeping an example lets go of the rules above it.
  const std::optional<std::size_t> example =
      conflict_bound_->solve(selection, goal, setting_.options.deadline);
  anneal(kMovesForAConflict * static_cast<double>(selection.conflicts.size()));
  if (closes(selection.bound)) return;
  if (conflict_bound_->objective() < setting_.cutoff()) descend_from(conflict_bound_->margins());
  if (example) {
    for (const Fixing fixing : {Fixing::Kept, Fixing::GivenUp}) {
      selection.fixings[*example] = fixing;
      open.emplace_back(selection);
    }
  } else if (setting_.best.objective() < before) {
    open.emplace_back(std::move(selection));
  } else {
    open.emplace_back(setting_.node_of(selection));
  }
}

std::size_t Expander::undecided_examples(const Node& node) {
  const std::vector<Interval>& margins = relaxation_.confine(node, setting_.best.objective());
  const double threshold = setting_.space->problem().loss().outlier_margin();
  std::size_t count = 0;
  for (std::size_t i = 0; i < margins.size(); ++i)
    count +=
        setting_.net.costs[i] > 0 && margins[i].lower < threshold && margins[i].upper > threshold
            ? 1
            : 0;
  return count;
}

bool Expander::has_too_many_outliers(const Cell& cell) const {
  const Problem& problem = setting_.space->problem();
  const std::optional<std::size_t> most = problem.options().max_outliers;
  std::size_t certain = 0;
  for (std::size_t i = 0; most && i < problem.size(); ++i) {
    const Interval margin = setting_.cells.range(cell, setting_.space->margins().row(i));
    if (margin.upper < problem.loss().outlier_margin() && ++certain > *most) return true;
  }
  return false;
}

/// A cell in which little is left to decide goes on as a Node on the box around it.
void Expander::bound_cell(Cell cell, std::vector<Part>& open) {
  const RuleSpace& space = *setting_.space;
  ++tally_.nodes;
  anneal(kMovesForACell);
  if (!setting_.cells.keep_signs(cell) || has_too_many_outliers(cell)) return;
  const VertexResult result =
      vertex_bound_->solve(cell, setting_.best.objective(), setting_.cutoff());
  if (closes(cell.bound)) return;
  consider_point(result.objective);
  // Where outliers are counted, the examples that hold the optimum stay undecided in the smallest
  // cell around it.
  const std::size_t sides = setting_.cells.seen().size();
  const bool counts = space.problem().loss().jumps() || space.problem().options().max_outliers;
  const std::size_t few = counts ? 2 * sides : sides / 2;
  if (result.out_of_digits || result.undecided <= few) {
    Node node = node_on(space, setting_.cells.hull(cell));
    if (space.has_epigraph()) node.box.back().upper = setting_.best.objective();
    if (result.out_of_digits || cell.fixed == 0 || undecided_examples(node) <= 2 * few) {
      for (std::size_t j = 0; j < node.box.size(); ++j)
        node.point[j] = (node.box[j].lower + node.box[j].upper) / 2;
      node.bound = cell.bound;
      open.emplace_back(std::move(node));
      return;
    }
    cell.split = 0;  // A shorter cone has a tighter box around it.
  }
  open.emplace_back(std::move(cell));
}

void Expander::anneal(double moves) {
  if (!annealing_) return;
  const Deadline& deadline = setting_.options.deadline;
  for (moves_due_ += moves; moves_due_ >= 1 && moves_ < last_move_ && !deadline.reached();
       --moves_due_) {
    ++moves_;
    if (annealing_->step(deadline)) last_move_ = 2 * moves_ + kMovesWithoutGain;
  }
}

void Expander::consider_point(double objective) {
  if (objective < promising_objective_) {
    promising_objective_ = objective;
    promising_point_ = vertex_bound_->point();
  }
  const bool due = ++cells_ >= next_descent_;
  // Under constraints, a point may be better than the best rule only by breaking them.
  const bool better = objective < setting_.cutoff() && (!setting_.space->problem().constrained() ||
                                                        ++candidates_ % kCellsBeforeADescent == 1);
  if (promising_objective_ == kInfinity || (!due && !better)) return;
  if (due) next_descent_ += next_descent_ / 2;
  promising_objective_ = kInfinity;
  std::vector<double> point(setting_.space->dimension());
  for (std::size_t k = 0; k < promising_point_.size(); ++k)
    point[setting_.cells.seen()[k]] = promising_point_[k];
  descend_from(setting_.space->margins().times(point));
}

void Expander::descend_from(std::span<const double> margins) {
  setting_.best.offer(
      descend(setting_.space->problem(), *fitter_, margins, setting_.options.deadline));
}

}  // namespace svmip
