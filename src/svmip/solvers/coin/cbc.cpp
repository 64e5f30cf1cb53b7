// CbcModel is driven directly. CbcMain1 is not thread safe, replaces signal handlers, and reports
// "infeasible" when time runs out in its preprocessing.
#include "svmip/solvers/coin/cbc.hpp"

#include <CbcEventHandler.hpp>
#include <CbcHeuristic.hpp>
#include <CbcHeuristicDiveCoefficient.hpp>
#include <CbcModel.hpp>
#include <CglFlowCover.hpp>
#include <CglGomory.hpp>
#include <CglKnapsackCover.hpp>
#include <CglMixedIntegerRounding2.hpp>
#include <CglProbing.hpp>
#include <ClpSolve.hpp>
#include <OsiClpSolverInterface.hpp>
#include <algorithm>

#include "svmip/model/free_columns.hpp"
#include "svmip/solvers/coin/linear_program.hpp"
#include "svmip/solvers/coin/load.hpp"

namespace svmip {
namespace {

/// A round of cuts cannot be interrupted, and above this size it can outlast the deadline.
constexpr std::size_t kMostNonzerosForCuts = 50'000;

/// Once an LP has been cut short, Cbc takes its node for infeasible and its bound is worthless.
/// This keeps the last bound from before that.
struct Watch {
  const SolveOptions& options;
  double constant = 0;
  double bound = -kInfinity;
  bool lp_cut_short = false;
  std::optional<Stopwatch> overdue{};

  /// The search gets a moment to stop at a node by itself.
  bool must_cut_short() {
    if (!overdue && options.deadline.reached()) overdue.emplace();
    lp_cut_short = overdue && overdue->seconds() > 0.2;
    return lp_cut_short;
  }
};

class NodeHandler final : public CbcEventHandler {
 public:
  explicit NodeHandler(Watch& watch) : watch_(&watch) {}

  CbcAction event(CbcEvent which) override {
    if (which != node && which != treeStatus) return noAction;
    if (model_->parentModel() == nullptr && !watch_->lp_cut_short) {
      const double objective =
          model_->bestSolution() == nullptr ? kInfinity : model_->getObjValue();
      const double bound = model_->getBestPossibleObjValue();
      if (which == treeStatus && bound < objective)
        watch_->bound = std::max(watch_->bound, bound + watch_->constant);
      watch_->options.report(objective + watch_->constant, watch_->bound);
    }
    if (!watch_->options.deadline.reached()) return noAction;
    model_->setMaximumSeconds(0);
    return noAction;
  }
  [[nodiscard]] CbcEventHandler* clone() const override { return new NodeHandler(*this); }

 private:
  Watch* watch_;
};

class LogHandler final : public CoinMessageHandler {
 public:
  explicit LogHandler(const SolveOptions& options) : options_(&options) {}

  int print() override {
    if (currentSource() == "Cbc") options_->log(fmt::format("{}\n", messageBuffer()));
    return 0;
  }
  [[nodiscard]] CoinMessageHandler* clone() const override { return new LogHandler(*this); }

 private:
  const SolveOptions* options_;
};

void add_cuts_and_heuristics(CbcModel& search) {
  constexpr int kWhileUseful = -1;
  constexpr int kAtTheRoot = -99;  // Gomory's cuts are dense, and pile up in a deep tree.
  CglProbing probing;
  probing.setUsingObjective(1);
  probing.setMaxPass(1);
  search.addCutGenerator(&probing, kWhileUseful, "probing");
  CglGomory gomory;
  search.addCutGenerator(&gomory, kAtTheRoot, "gomory");
  CglKnapsackCover knapsack;
  search.addCutGenerator(&knapsack, kWhileUseful, "knapsack");
  CglMixedIntegerRounding2 rounding_cuts;
  search.addCutGenerator(&rounding_cuts, kWhileUseful, "rounding");
  CglFlowCover flow;
  search.addCutGenerator(&flow, kWhileUseful, "flow");
  CbcRounding rounding(search);
  search.addHeuristic(&rounding);
  CbcHeuristicDiveCoefficient diving(search);
  search.addHeuristic(&diving);
}

/// Where each integer only switches a long row, as in the ramp loss, cuts cost more than they gain.
bool suits_cuts(const Model& model) {
  if (model.nonzeros() > kMostNonzerosForCuts) return false;
  std::size_t dense_switched = 0;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const std::span<const Term> terms = model.terms(row_at(i));
    const auto integers = std::ranges::count_if(
        terms, [&](const Term& term) { return model.column(term.column).is_integer(); });
    if (integers == 1 && terms.size() > 3) ++dense_switched;
  }
  return dense_switched < model.integers();
}

SolveResult branch_and_cut(const Model& model, std::optional<double> known,
                           const SolveOptions& options, double root_bound) {
  Watch watch{options, model.header().constant, root_bound};
  OsiClpSolverInterface osi;
  {
    auto simplex = std::make_unique<ClpSimplex>();
    load_model(model, *simplex);
    const StopHandler handler([&watch] { return watch.must_cut_short(); });
    simplex->passInEventHandler(&handler);
    osi = OsiClpSolverInterface(simplex.get());
  }
  osi.messageHandler()->setLogLevel(0);
  ClpSolve method;
  method.setSpecialOption(2, 1);  // Leave SIGINT alone.
  method.setPresolveType(ClpSolve::presolveOff);
  osi.setSolveOptions(method);
  for (std::size_t j = 0; j < model.columns().size(); ++j) {
    if (model.columns()[j].is_integer()) osi.setInteger(static_cast<int>(j));
  }

  LogHandler log(options);
  CbcModel search(osi);
  if (options.log) search.passInMessageHandler(&log);
  search.setLogLevel(options.log ? 1 : 0);
  search.setUseElapsedTime(true);
  search.setMaximumSeconds(std::min(options.deadline.remaining(), 1e9));
  search.setRandomSeed(static_cast<int>(options.seed + 1));
  search.setIntegerTolerance(kNegligible);
  search.setAllowableGap(0);
  search.setAllowableFractionGap(0);
  // Nodes are pruned within this much of the incumbent, and the bound allows for it.
  const double slack = std::max(
      kLeastGain, known ? 0.5 * options.gap * std::min(std::abs(*known), std::abs(root_bound)) : 0);
  search.setCutoffIncrement(slack);
  if (known) search.setCutoff(*known - watch.constant - slack);
  if (watch.constant == 0) search.setAllowableFractionGap(0.9 * options.gap);
  const NodeHandler handler(watch);
  search.passInEventHandler(&handler);
  if (suits_cuts(model)) add_cuts_and_heuristics(search);
  search.initialSolve();
  search.branchAndBound();

  // Cbc keeps a clock of its own, which may run out a moment before the deadline.
  SolveResult result{.stopped = options.deadline.cause().value_or(
                         search.isSecondsLimitReached() ? Stopped::TimeLimit : Stopped::Proved)};
  if (const double* best = search.bestSolution()) {
    result.point.assign(best, best + model.columns().size());
    result.objective = model.objective(result.point);
  }
  const double best = std::min(known.value_or(kInfinity), result.objective.value_or(kInfinity));
  const bool finished = search.status() == 0 && !watch.lp_cut_short;
  if (finished && search.secondaryStatus() != 2) {
    watch.bound = best - slack;
  } else if (finished) {
    watch.bound = std::max(watch.bound, best - std::max(slack, 0.9 * options.gap * std::abs(best)));
  } else if (search.status() == 1 && !watch.lp_cut_short &&
             search.getBestPossibleObjValue() + watch.constant < best) {
    watch.bound = std::max(watch.bound, search.getBestPossibleObjValue() + watch.constant);
  }
  if (watch.bound == kInfinity) return {.status = Status::Infeasible};
  result.bound = std::min(watch.bound, best - slack);
  return result;
}

/// A MILP whose relaxation is unbounded is itself unbounded, unless it is infeasible.
SolveResult settle_unbounded(Model milp, const SolveOptions& options) {
  for (std::size_t j = 0; j < milp.columns().size(); ++j) milp.column(column_at(j)).cost = 0;
  const SolveResult any = branch_and_cut(milp, {}, options, -kInfinity);
  return {.status = any.point.empty() ? any.status : Status::Unbounded, .stopped = any.stopped};
}

}  // namespace

SolveResult solve_milp(const Model& model, std::span<const double> start,
                       const SolveOptions& options) {
  const SplitModel split(model);
  const Model& milp = split.model();
  const std::optional<double> known =
      start.empty() ? std::nullopt : std::optional(model.objective(start));
  LinearProgram root(milp);
  SolveResult result{.status = root.solve(options.deadline)};
  result.stopped = options.deadline.ending();
  if (result.status == Status::Unbounded) return settle_unbounded(milp, options);
  if (result.status == Status::Optimal)
    result = branch_and_cut(milp, known, options, root.objective());
  result.point = split.merge(result.point);
  if (known && !(result.objective && *result.objective < *known)) {
    result.point.assign(start.begin(), start.end());
    result.objective = known;
  }
  if (!result.objective) return result;
  result.status = gap_closed(*result.objective, result.bound.value_or(-kInfinity), options.gap)
                      ? Status::Optimal
                      : Status::Feasible;
  return result;
}

}  // namespace svmip
