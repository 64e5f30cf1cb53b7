#include "svmip/spatial/vertex/vertex_bound.hpp"

#include "support/oracle.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/spatial/spatial.hpp"

namespace svmip::test {
namespace {

constexpr std::array kVertexFormulations{"svmip1", "milpsvm-rl", "linfsvm-rl", "gsvm1-rl",
                                         "gsvm2-rl"};

std::vector<InstructionSet> usable_instruction_sets() {
  std::vector<InstructionSet> sets;
  for (const auto& [name, set] : kInstructionSetNames) {
    if (set <= widest_instruction_set()) sets.push_back(set);
  }
  return sets;
}

double uniform(std::mt19937_64& random, double from = 0, double to = 1) {
  return from + (to - from) * std::uniform_real_distribution<double>()(random);
}

/// Up to 200 examples, whose features and weights may each span many orders of magnitude.
std::shared_ptr<Dataset> lopsided_data(std::mt19937_64& random) {
  std::normal_distribution<double> normal;
  const double orders = random() % 2 == 0 ? 0 : 4;
  std::vector<double> scales(1 + random() % 8);
  for (double& scale : scales) scale = std::pow(10.0, uniform(random, -orders, orders));
  auto data = std::make_shared<Dataset>();
  for (std::size_t i = 0, size = 10 + random() % 190; i < size; ++i) {
    const double label = i % 2 == 0 ? 1 : -1;
    std::vector<double> x = scales;
    for (double& value : x) value *= (normal(random) + label / 3) * (random() % 50 == 0 ? 1e3 : 1);
    data->add(x, label, std::pow(10.0, uniform(random, -orders, orders) / 2));
  }
  return data;
}

/// The objective on cells, in double precision and with none of the bound's code.
class Landscape {
 public:
  Landscape(const CellSpace& cells, CappedLoss loss)
      : cells_(cells), space_(cells.space()), loss_(loss) {
    if (space_.needs_cuts()) gsvm1_.emplace(space_);
  }

  /// The least value that a pattern search finds over the hidden coordinates.
  double at(std::span<const double> z) {
    std::vector<double> point(space_.dimension());
    for (std::size_t j = 1; j < z.size(); ++j) point[cells_.seen()[j - 1]] = z[j] / z[0];
    double least = at_point(point);
    for (int halvings = 1; halvings < 12 && cells_.hides_weights(); ++halvings) {
      for (const std::size_t j : cells_.hidden()) {
        for (const double end : {cells_.box()[j].lower, cells_.box()[j].upper}) {
          std::vector<double> moved = point;
          moved[j] += std::ldexp(end, -halvings);
          if (const double value = at_point(moved); value < least)
            std::tie(point, least) = std::tie(moved, value);
        }
      }
    }
    return least;
  }

  double at_point(std::span<const double> point) {
    const Problem& problem = space_.problem();
    double sum =
        gsvm1_ ? gsvm1_->measure(point) : problem.regulariser().value(space_.rule_at(point));
    const std::vector<double> margins = space_.margins().times(point);
    for (std::size_t i = 0; i < margins.size(); ++i) {
      if (margins[i] < 1)
        sum += problem.costs()[i] * std::min(loss_.cap, loss_.slope * (1 - margins[i]));
    }
    return sum;
  }

  /// Every point that a descent visits, which moves one coordinate at a time and favours the faces.
  std::vector<std::pair<std::vector<double>, double>> explore(const Cell& cell,
                                                              std::mt19937_64& random) {
    std::vector<double> z;
    z.reserve(cell.box.size());
    for (const Interval& side : cell.box) z.push_back(uniform(random, side.lower, side.upper));
    std::vector visited{std::pair(z, at(z))};
    for (std::size_t step = 0, lowest = 0; step < 12 * z.size(); ++step) {
      z = visited[lowest].first;
      const Interval& side = cell.box[step % z.size()];
      z[step % z.size()] = std::clamp(
          side.lower + (side.upper - side.lower) * uniform(random, -1, 2), side.lower, side.upper);
      visited.emplace_back(z, at(z));
      if (visited.back().second < visited[lowest].second) lowest = visited.size() - 1;
    }
    return visited;
  }

 private:
  const CellSpace& cells_;
  const RuleSpace& space_;
  CappedLoss loss_;
  std::optional<Gsvm1Cuts> gsvm1_;
};

/// Keeps a random part of each side.
void shrink(Cell& cell, double share, std::mt19937_64& random) {
  for (Interval& side : cell.box) {
    const double width = side.upper - side.lower;
    side.lower += width * uniform(random, 0, 1 - share);
    side.upper = std::min(side.upper, side.lower + width * share);
  }
}

bool holds(const Cell& cell, std::span<const double> z) {
  for (std::size_t j = 0; j < z.size(); ++j) {
    if (z[j] < cell.box[j].lower || z[j] > cell.box[j].upper) return false;
  }
  return true;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(vertex)

// Each trial follows nested cells down to widths at which rounding is all that separates the bound
// from the objective.
BOOST_AUTO_TEST_CASE(no_point_of_a_cell_is_below_its_bound) {
  std::mt19937_64 random(12);
  const std::vector<InstructionSet> sets = usable_instruction_sets();
  constexpr unsigned kTrials = 600;
  unsigned tight = 0;
  unsigned trimmed = 0;
  for (unsigned trial = 0; trial < kTrials; ++trial) {
    const Problem problem(trial % 4 == 0 ? awkward_data(random) : lopsided_data(random),
                          {kVertexFormulations[trial % kVertexFormulations.size()],
                           std::pow(10.0, uniform(random, -3, 5))});
    const CappedLoss loss{std::pow(4.0, uniform(random, -1, 2)),
                          random() % 4 == 0 ? kInfinity : std::pow(4.0, uniform(random, -1, 2))};
    const RuleSpace space(problem);
    const CellSpace seen(space, problem.objective(problem.constant_rule()));
    const VertexProblem terms(seen, {problem.costs()}, loss);
    VertexBound bound(terms, sets[random() % sets.size()]);
    Landscape landscape(seen, loss);
    const std::vector<Cell> cells = seen.cover();
    Cell cell = cells[random() % 2 == 0 ? 0 : random() % cells.size()];
    BOOST_TEST_CONTEXT("trial " << trial) {
      double lowest = 0;
      for (int level = 0; level < 10; ++level) {
        const auto visited = landscape.explore(cell, random);
        lowest = std::ranges::min(visited, {}, [](const auto& each) { return each.second; }).second;
        const double incumbent = lowest + uniform(random) * (visited.front().second - lowest);
        Cell solved = cell;
        bound.solve(solved, incumbent, kInfinity);
        BOOST_REQUIRE_LE(solved.bound, lowest * (1 + 1e-9));
        for (const auto& [z, objective] : visited) {
          if (holds(solved, z)) continue;
          ++trimmed;
          BOOST_REQUIRE_GE(objective * (1 + 1e-9), incumbent);
        }
        solved.box = cell.box;
        cell = std::move(solved);
        shrink(cell, level < 5 ? 0.4 : 0.05, random);
      }
      tight += cell.bound > 0.9 * lowest ? 1 : 0;
    }
  }
  // A bound of zero, and no trimming, would pass the checks above.
  BOOST_CHECK_GT(tight, kTrials / 2);
  BOOST_CHECK_GT(trimmed, kTrials);
}

BOOST_AUTO_TEST_CASE(every_instruction_set_proves_the_optimum_that_boxes_prove) {
  for (unsigned trial = 0; trial < 20; ++trial) {
    const Problem problem(std::make_shared<Dataset>(generate_twonorm(
                              {trial < 15 ? 150U : 40U, 2 + trial / 5 + trial / 15, 0.15, trial})),
                          {kVertexFormulations[trial % kVertexFormulations.size()], 3});
    Incumbent start;
    start.offer(problem, problem.constant_rule());
    const double optimum =
        spatial_search(problem, start, {}, {.strategy = by_boxes}).best.objective;
    for (const InstructionSet set : usable_instruction_sets()) {
      BOOST_TEST_CONTEXT("trial " << trial << " " << name_of(kInstructionSetNames, set)) {
        const SearchResult result = spatial_search(problem, start, {.threads = 1 + trial % 2},
                                                   {.strategy = by_vertices, .instructions = set});
        check_close(result.best.objective, optimum);
        BOOST_CHECK_LE(result.bound, optimum * (1 + 1e-9));
        BOOST_CHECK(gap_closed(result.best.objective, result.bound, kDefaultGap));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_levels_of_a_category_cost_no_more_cells_than_numbers_do) {
  const Dataset plain = generate_twonorm({80, 3, 0.15, 4});
  const auto coded = [&](bool one_hot) {
    auto data = std::make_shared<Dataset>();
    for (std::size_t i = 0; i < plain.size(); ++i) {
      std::vector<double> x(3);
      plain.x.row(i).add_to(x, 1);
      for (std::size_t j = 1; j < 3; ++j) {
        x[j] = x[j] > 0 ? 1 : 0;
        if (one_hot) x.push_back(1 - x[j]);
      }
      data->add(x, plain.y[i]);
    }
    return data;
  };
  for (const char* formulation : kVertexFormulations) {
    const auto search = [&](bool one_hot, MakeStrategy strategy) {
      const Problem problem(coded(one_hot), {formulation, 3});
      Incumbent start;
      start.offer(problem, problem.constant_rule());
      return spatial_search(problem, start, {}, {.strategy = strategy});
    };
    BOOST_TEST_CONTEXT(formulation) {
      const SearchResult result = search(true, by_vertices);
      check_close(result.best.objective, search(true, by_boxes).best.objective);
      BOOST_CHECK(gap_closed(result.best.objective, result.bound, kDefaultGap));
      BOOST_CHECK_LT(result.nodes, 3 * search(false, by_vertices).nodes);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
