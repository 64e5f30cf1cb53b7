#include "svmip/solvers/coin/tactics.hpp"

#include <CbcCutGenerator.hpp>
#include <CbcHeuristic.hpp>
#include <CbcHeuristicDiveCoefficient.hpp>
#include <CbcHeuristicFPump.hpp>
#include <CbcHeuristicGreedy.hpp>
#include <CbcHeuristicRINS.hpp>
#include <CbcModel.hpp>
#include <CglClique.hpp>
#include <CglFlowCover.hpp>
#include <CglGomory.hpp>
#include <CglKnapsackCover.hpp>
#include <CglMixedIntegerRounding2.hpp>
#include <CglProbing.hpp>
#include <CglTwomir.hpp>

#include <ClpFactorization.hpp>
#include <OsiClpSolverInterface.hpp>
#include <algorithm>

#include "svmip/model/hazard.hpp"

namespace svmip {

namespace {

/// Neither a round of cuts nor the preprocessing in a heuristic can be interrupted, and above this
/// size they can outlast the deadline.
constexpr std::size_t kMostUninterrupted = 100'000;

/// With a far larger M, probing fails an assertion.
constexpr double kLargestProbed = 1e10;

/// How often Cbc calls a cut generator.
constexpr int kWhileTheBoundMoves = -98;
constexpr int kAtTheRoot = -99;

/// Where each integer only switches a long row, as in the ramp loss, cuts cost more than they gain.
bool suits_cuts(const Model& model) {
  std::size_t dense_switched = 0;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const std::span<const Term> terms = model.terms(row_at(i));
    const auto integers = std::ranges::count_if(
        terms, [&](const Term& term) { return model.column(term.column).is_integer(); });
    if (integers == 1 && terms.size() > 3) ++dense_switched;
  }
  return dense_switched < model.integers();
}

void add_cuts(CbcEffort effort, CbcModel& search) {
  // `least` is how many cuts a generator must find to stay on, with 0 and below as Cbc has them.
  const auto add = [&](CglCutGenerator& cuts, const char* name, int inaccuracy, int least = 0,
                       int when = kWhileTheBoundMoves) {
    search.addCutGenerator(&cuts, when, name);
    CbcCutGenerator& added = *search.cutGenerator(search.numberCutGenerators() - 1);
    added.setInaccuracy(inaccuracy);
    added.setSwitchOffIfLessThan(least);
  };
  CglProbing probing;
  probing.setUsingObjective(1);
  probing.setMaxPass(1);
  probing.setMaxPassRoot(1);
  probing.setMaxProbe(123);
  probing.setMaxProbeRoot(123);
  probing.setMaxLook(10);
  probing.setMaxLookRoot(20);
  probing.setMaxElements(200);
  probing.setMaxElementsRoot(300);
  probing.setRowCuts(3);
  add(probing, "probing", 5);
  CglGomory gomory;
  gomory.setLimitAtRoot(1000);
  gomory.setLimit(50);
  gomory.setAwayAtRoot(0.005);
  add(gomory, "gomory", 3);
  CglKnapsackCover knapsack;
  add(knapsack, "knapsack", 1, -2);
  CglClique clique;
  clique.setStarCliqueReport(false);
  clique.setRowCliqueReport(false);
  clique.setMinViolation(0.1);
  add(clique, "clique", 0);
  CglMixedIntegerRounding2 rounding(1, true, 1);
  rounding.setDoPreproc(1);
  add(rounding, "rounding", 2);
  CglFlowCover flow;
  add(flow, "flow", 2);
  CglTwomir two_step;
  two_step.setMaxElements(250);
  two_step.setAwayAtRoot(0.005);
  two_step.setAway(0.01);
  add(two_step, "two-step rounding", 4, 1, kAtTheRoot);

  search.setMinimumDrop(1e-4 * std::abs(search.solver()->getObjValue()) + 1e-5);
  search.setMaximumCutPassesAtRoot(effort == CbcEffort::Full ? 50 : 3);
  search.setMaximumCutPasses(1);
  search.setWhenCuts(999998);  // In the upper part of the tree.
}

void add_direct_heuristics(CbcModel& search) {
  CbcRounding rounding(search);
  search.addHeuristic(&rounding, "rounding");
  CbcHeuristicGreedyCover cover(search);
  search.addHeuristic(&cover, "greedy cover");
  CbcHeuristicGreedyEquality equality(search);
  search.addHeuristic(&equality, "greedy equality");
  CbcHeuristicDiveCoefficient diving(search);
  diving.setWhen(2);
  diving.setMaxIterations(100);
  search.addHeuristic(&diving, "diving");
}

void add_pump(CbcModel& search, bool thorough) {
  CbcHeuristicFPump pump(search);
  pump.setFractionSmall(0.5);
  pump.setMaximumPasses(30);

  pump.setFeasibilityPumpOptions(40);
  pump.setMaximumRetries(thorough ? 6 : 1);
  pump.setAccumulate(1);
  pump.setMaximumTime(0.2 * search.getMaximumSeconds());
  pump.setWhen(thorough ? 13 : 1);  // 13 ends with a search among the columns that it has moved.
  search.addHeuristic(&pump, "feasibility pump");
}

void add_neighbourhood_search(CbcModel& search) {
  CbcHeuristicRINS neighbourhood(search);
  neighbourhood.setFractionSmall(0.5);
  neighbourhood.setDecayFactor(5);
  search.addHeuristic(&neighbourhood, "RINS");
}

void speed_up_nodes(CbcModel& search) {
  auto& osi = dynamic_cast<OsiClpSolverInterface&>(*search.solver());
  const int rows = osi.getNumRows();
  const int columns = osi.getNumCols();
  osi.setIntParam(OsiMaxNumIterationHotStart, 100);

  osi.setupForRepeatedUse(rows < 300 && columns < 500 ? 2 : 0, 0);
  osi.setSpecialOptions(1 | 32 | 1024);  // Keep work areas, borrow the model, and start quickly.
  search.setSpecialOptions(search.specialOptions() | 2);
  osi.getModelPtr()->factorization()->setGoDenseThreshold(40);
  search.setNumberBeforeTrust(columns <= 50    ? 1000
                              : columns <= 100 ? 100
                              : columns <= 300 ? 50
                                               : 10);
  // Clp's own small search aborts the program if a free column leaves the basis.
  bool has_free_column = false;
  for (int j = 0; j < columns; ++j) {
    has_free_column |=
        osi.getColLower()[j] <= -osi.getInfinity() && osi.getColUpper()[j] >= osi.getInfinity();
  }
  if (rows + columns < 500 && !has_free_column) search.setFastNodeDepth(-12);
}

}  // namespace

void choose_tactics(const Model& model, CbcEffort effort, bool has_point, CbcModel& search) {
  const bool small =
      model.nonzeros() <= kMostUninterrupted && largest_big_m(model) < kLargestProbed;
  if (small && suits_cuts(model)) add_cuts(effort, search);
  if (!has_point) add_pump(search, small && effort == CbcEffort::Full);
  add_direct_heuristics(search);
  if (small && effort == CbcEffort::Full) add_neighbourhood_search(search);
  speed_up_nodes(search);
}

}  // namespace svmip
