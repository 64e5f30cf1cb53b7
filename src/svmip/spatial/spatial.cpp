#include "svmip/spatial/spatial.hpp"

#include <algorithm>

#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/spatial/vertex/loops.hpp"

namespace svmip {
namespace {

/// Open nodes beyond this many are too many to go through for a region.
constexpr std::size_t kMostRegionWork = 200'000'000;

/// Cells and boxes multiply with the features, and example branches with the outliers that the
/// incumbent could pay for. These curves follow where they were measured to break even.
MakeStrategy choose_strategy(const CellSpace& cells, double objective) {
  const Problem& problem = cells.space().problem();
  const double outliers =
      std::min(problem.outliers_worth(objective),
               static_cast<double>(problem.options().max_outliers.value_or(SIZE_MAX)));
  const auto features = static_cast<double>(cells.features());
  const bool few = features < vertex::kMostSides;
  if (problem.loss().jumps())
    return few && outliers >= std::min(9 * features, 45.0) ? by_vertices : by_conflicts;
  if (outliers >= 1.2 * std::pow(std::max(features - 2, 0.0), 2))
    return few ? by_vertices : by_boxes;
  const double per_feature = problem.quadratic() ? 3.2 : problem.traits().sums_alpha ? 1.4 : 2.5;
  return few && outliers >= std::max(per_feature * (features - 3), 8.0) ? by_vertices : by_examples;
}

/// The hull of the best rule and the open parts, with room for other solvers' tolerances.
Region hull_of(const Frontier<Part>& frontier, const SearchSetting& setting,
               const Neighbours& neighbours, double gap) {
  const RuleSpace& space = *setting.space;
  const Incumbent best = setting.best.get();
  const Matrix rows = space.coefficient_rows();
  std::vector<double> known = best.rule.w;
  known.resize(rows.rows() - 1);
  known.push_back(best.rule.b);
  std::vector<Interval> margins;
  std::vector<Interval> coefficients;
  for (const double margin : space.problem().margins(best.rule))
    margins.push_back({margin, margin});
  coefficients.reserve(known.size());
  for (const double value : known) coefficients.push_back({value, value});
  Relaxation relaxation(space, neighbours, setting.net, best.objective);
  for (std::size_t k = 0; k < frontier.size(); ++k) {
    const Part& part = frontier[k];
    if (part.bound() >= setting.best.cutoff(gap)) continue;
    if (const Cell* const cell = std::get_if<Cell>(&part.shape)) {
      for (std::size_t i = 0; i < margins.size(); ++i)
        margins[i].widen(setting.cells.range(*cell, space.margins().row(i)));
      for (std::size_t j = 0; j < rows.rows(); ++j)
        coefficients[j].widen(setting.cells.range(*cell, rows.row(j)));
      continue;
    }
    const Selection* const selection = std::get_if<Selection>(&part.shape);
    const Node node =
        selection != nullptr ? setting.node_of(*selection) : std::get<Node>(part.shape);
    const std::vector<Interval>& intervals = relaxation.confine(node, best.objective);
    for (std::size_t i = 0; i < margins.size(); ++i) margins[i].widen(intervals[i]);
    for (std::size_t j = 0; j < rows.rows(); ++j)
      coefficients[j].widen(range_on(rows.row(j), node.box));
  }
  for (std::vector<Interval>* hulls : {&margins, &coefficients}) {
    for (Interval& hull : *hulls) hull = with_room(hull);
  }
  const Interval intercept = coefficients.back();
  coefficients.pop_back();
  return {space.problem().loss(), std::move(margins), std::move(coefficients), intercept};
}

}  // namespace

bool suits_spatial_search(const Problem& problem) {
  return problem.loss().is_capped() && suits_rule_space(problem) && !problem.needs_model() &&
         !problem.has_budget() && problem.adds_tails();
}

bool splits_cells(const Problem& problem, double objective) {
  const RuleSpace space(problem);
  return choose_strategy(CellSpace(space, objective), objective) == by_vertices;
}

SpatialSearch::SpatialSearch(const Problem& problem, Incumbent start, const SpatialOptions& options)
    : setting_(problem, std::move(start), options),
      make_strategy_(options.saved ? kStrategies.at(options.saved->strategy)
                     : options.strategy != nullptr
                         ? options.strategy
                         : choose_strategy(setting_.cells, setting_.best.objective())),
      strategy_(make_strategy_(setting_)) {
  for (Part& root : strategy_->roots()) frontier().push(std::move(root));
}

std::string SpatialSearch::coordinates() const {
  const auto place = std::ranges::find(kStrategies, make_strategy_) - kStrategies.begin();
  return bytes_of(SavedSpace{.strategy = static_cast<std::uint8_t>(place),
                             .axes = setting_.space->axes(),
                             .box = setting_.cells.box(),
                             .seen = setting_.cells.seen()});
}

TreeOptions<Part> SpatialSearch::tree_for(const SolveOptions& options) {
  return {[this, &options](unsigned thread) { return strategy_->expander(options, thread); },
          options.threads, strategy_->pace, setting_.options.memory,
          std::bind_front(&Strategy::seconds_left, strategy_.get())};
}

std::pair<SearchResult, Region> SpatialSearch::enclose(const SolveOptions& options) {
  const std::size_t per_node = setting_.problem().size() * setting_.space->dimension();
  setting_.options.memory = std::min(setting_.options.memory, kMostRegionWork / per_node * 300);
  std::vector<Node>& stuck = setting_.stuck.emplace();
  SearchResult result = run(options);
  for (Node& node : stuck) frontier().push({std::move(node)});
  return {std::move(result),
          hull_of(frontier(), setting_, strategy_->nodes.neighbours, options.gap)};
}

}  // namespace svmip
