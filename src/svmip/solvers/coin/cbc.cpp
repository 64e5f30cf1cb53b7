// CbcModel is driven directly. CbcMain1 is not thread safe, replaces signal handlers, and reports
// "infeasible" when time runs out in its preprocessing.
#include "svmip/solvers/coin/cbc.hpp"

#include <CbcEventHandler.hpp>
#include <CbcHeuristic.hpp>
#include <CbcModel.hpp>
#include <CbcSOS.hpp>
#include <ClpSolve.hpp>
#include <OsiClpSolverInterface.hpp>
#include <algorithm>
#include <atomic>
#include <mutex>

#include "svmip/model/free_columns.hpp"
#include "svmip/solvers/coin/linear_program.hpp"
#include "svmip/solvers/coin/load.hpp"
#include "svmip/solvers/coin/tactics.hpp"
#include "svmip/solvers/neighbourhoods.hpp"

namespace svmip {

namespace {

/// What the search's threads share. Once an LP has been cut short, Cbc takes its node for
/// infeasible and its bound is worthless, so this keeps the last bound from before that.
struct Watch {
  const SolveOptions& options;
  double constant = 0;
  double bound = -kInfinity;
  std::mutex reporting{};
  std::atomic<bool> lp_cut_short = false;
  Stopwatch clock{};
  std::atomic<double> overdue_since = kInfinity;

  /// The search gets a moment to stop at a node by itself.
  bool must_cut_short() {
    if (!options.deadline.reached()) return false;
    if (overdue_since == kInfinity) overdue_since = clock.seconds();
    if (clock.seconds() > overdue_since + 0.2) lp_cut_short = true;
    return lp_cut_short;
  }
};

class NodeHandler final : public CbcEventHandler {
 public:
  explicit NodeHandler(Watch& watch) : watch_(&watch) {}

  CbcAction event(CbcEvent which) override {
    if ((which == node || which == treeStatus) && model_->parentModel() == nullptr &&
        !watch_->lp_cut_short) {
      const std::lock_guard lock(watch_->reporting);
      const double objective =
          model_->bestSolution() == nullptr ? kInfinity : model_->getObjValue();
      const double bound = model_->getBestPossibleObjValue();
      if (which == treeStatus && bound < objective)
        watch_->bound = std::max(watch_->bound, bound + watch_->constant);
      watch_->options.report(objective + watch_->constant, watch_->bound);
    }
    if (watch_->options.deadline.reached()) model_->setMaximumSeconds(0);
    return noAction;
  }
  CbcAction event(CbcEvent which, void* /*data*/) override {
    return which == smallBranchAndBound && watch_->options.deadline.reached() ? killSolution
                                                                              : noAction;
  }
  [[nodiscard]] CbcEventHandler* clone() const override { return new NodeHandler(*this); }

 private:
  Watch* watch_;
};

/// svmip's own search for better points, which one of Cbc's threads at a time runs between nodes.
class Improver final : public CbcHeuristic {
 public:
  struct Shared {
    NeighbourhoodSearch search;
    const Model& model;
    const Deadline& deadline;
    std::vector<double> start;
    std::mutex running{};
  };

  Improver(CbcModel& search, Shared& shared) : CbcHeuristic(search), shared_(&shared) {}

  bool shouldHeurRun(int /*where*/) override { return model_->parentModel() == nullptr; }
  int solution(double& objective, double* better) override {
    const std::unique_lock lock(shared_->running, std::try_to_lock);
    const double value = model_->getObjValue();
    const double gap =
        (value - model_->getBestPossibleObjValue()) / (std::abs(value) + kNegligible);
    if (!lock || model_->parentModel() != nullptr || !shared_->search.is_due(gap)) return 0;
    const std::size_t columns = shared_->model.columns().size();
    const double* const best = model_->bestSolution();
    std::vector<double> point =
        best == nullptr ? shared_->start : std::vector(best, best + columns);
    if (!shared_->search.improve(gap, point, {model_->solver()->getColSolution(), columns},
                                 shared_->deadline))
      return 0;
    objective = shared_->model.objective(point) - shared_->model.header().constant;
    std::ranges::copy(point, better);
    shared_->start = std::move(point);
    return 1;
  }
  void resetModel(CbcModel* /*search*/) override {}
  [[nodiscard]] CbcHeuristic* clone() const override { return new Improver(*this); }

 private:
  Shared* shared_;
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

/// The model with the basis of its relaxation.
OsiClpSolverInterface solver_from(const Model& model, const LinearProgram& root, Watch& watch) {
  auto simplex = std::make_unique<ClpSimplex>();
  load_model(model, *simplex);
  root.copy_basis_to(*simplex);
  simplex->setPerturbation(50);
  const StopHandler handler([&watch] { return watch.must_cut_short(); });
  simplex->passInEventHandler(&handler);
  OsiClpSolverInterface osi(simplex.release(), true);
  osi.messageHandler()->setLogLevel(0);
  osi.setHintParam(OsiDoReducePrint, true, OsiHintTry);
  ClpSolve method;
  method.setSpecialOption(2, 1);  // Leave SIGINT alone.
  method.setPresolveType(ClpSolve::presolveOff);
  method.setSolveType(ClpSolve::useDual);  // The crash before the primal method cannot be stopped.
  osi.setSolveOptions(method);
  for (std::size_t j = 0; j < model.columns().size(); ++j) {
    if (model.columns()[j].is_integer()) osi.setInteger(static_cast<int>(j));
  }
  osi.resolve();
  return osi;
}

/// The members are weighted by their ranks, since Cbc throws on weights that are close.
class RankedSet final : public CbcSOS {
 public:
  using CbcSOS::CbcSOS;
  using CbcSOS::feasibleRegion;

  /// Keeps the heaviest neighbours. Cbc's own aborts the program on a member whose bound has risen.
  void feasibleRegion() override {
    const auto weight_from = [&](int first) {
      const double* const point = model_->testSolution();
      return point[members()[first]] + (sosType() == 2 ? point[members()[first + 1]] : 0);
    };
    int heaviest = 0;
    for (int k = 1; k + sosType() <= numberMembers(); ++k) {
      if (weight_from(k) > weight_from(heaviest)) heaviest = k;
    }
    for (int k = 0; k < numberMembers(); ++k) {
      if (k < heaviest || k >= heaviest + sosType())
        model_->solver()->setColBounds(members()[k], 0, 0);
    }
  }
  [[nodiscard]] CbcObject* clone() const override { return new RankedSet(*this); }
};

void add_sets(const Model& model, CbcModel& search) {
  std::vector<RankedSet> sets;
  std::vector<OsiObject*> objects;
  sets.reserve(model.sets().size());
  for (const OrderedSet& set : model.sets()) {
    if (set.members.size() <= static_cast<std::size_t>(set.type)) continue;
    std::vector<int> members;
    for (const Term& member : set.members) members.push_back(static_cast<int>(member.column));
    objects.push_back(&sets.emplace_back(&search, static_cast<int>(members.size()), members.data(),
                                         nullptr, static_cast<int>(sets.size()),
                                         static_cast<int>(set.type)));
  }
  if (!objects.empty()) search.addObjects(static_cast<int>(objects.size()), objects.data());
}

SolveResult solve_with(CbcEffort effort, const Model& model, std::span<const double> start,
                       const SolveOptions& options);

SolveResult branch_and_cut(CbcEffort effort, const Model& model, const LinearProgram& root,
                           const std::vector<double>& start, const SolveOptions& options) {
  const bool has_start = !start.empty();
  const double known = has_start ? model.objective(start) : kInfinity;
  const double root_bound = root.objective();
  Watch watch{options, model.header().constant, root_bound};
  LogHandler log(options);
  CoinMessageHandler silence;
  silence.setLogLevel(0);
  CbcModel search(solver_from(model, root, watch));
  if (options.log) {
    search.passInMessageHandler(&log);
    search.solver()->passInMessageHandler(&silence);  // Heuristics set the level of the solver's.
  }
  search.setLogLevel(options.log ? 1 : 0);
  search.setUseElapsedTime(true);
  search.setMaximumSeconds(std::min(options.deadline.remaining(), 1e9));
  search.setRandomSeed(static_cast<int>(options.seed + 1));
  search.setIntegerTolerance(kNegligible);
  search.setAllowableGap(0);
  search.setAllowableFractionGap(0);
  // Nodes are pruned within this much of the incumbent, and the bound allows for it.
  const double slack =
      std::max(kLeastGain,
               has_start ? 0.5 * options.gap * std::min(std::abs(known), std::abs(root_bound)) : 0);
  search.setCutoffIncrement(slack);
  if (has_start) search.setCutoff(known - watch.constant - slack);
  if (watch.constant == 0) search.setAllowableFractionGap(0.9 * options.gap);
  const NodeHandler handler(watch);
  search.passInEventHandler(&handler);
  add_sets(model, search);
  choose_tactics(model, effort, has_start, search);
  const auto solve_part = [&](const Model& part, std::span<const double> from,
                              const Deadline& deadline) {
    return solve_with(CbcEffort::Brief, part, from, {.deadline = deadline, .seed = options.seed});
  };
  Improver::Shared shared{{model, solve_part, options.seed}, model, options.deadline, start};
  Improver improver(search, shared);
  if (effort == CbcEffort::Full) search.addHeuristic(&improver, "neighbourhoods");
  // With sets, Cbc can crash where it weighs branches by their history, and more so on threads.
  if (!model.sets().empty()) search.setNumberBeforeTrust(0);
  if (options.threads > 1 && model.sets().empty())
    search.setNumberThreads(static_cast<int>(std::min(options.threads, 99U)));
  search.branchAndBound();

  // Cbc keeps a clock of its own, which may run out a moment before the deadline.
  SolveResult result{.stopped = options.deadline.cause().value_or(
                         search.isSecondsLimitReached() ? Stopped::TimeLimit : Stopped::Proved)};
  if (const double* best = search.bestSolution()) {
    result.point.assign(best, best + model.columns().size());
    result.objective = model.objective(result.point);
  }
  // Cbc drops a point if the deadline cuts its check short.
  if (!shared.start.empty() &&
      model.objective(shared.start) < result.objective.value_or(kInfinity)) {
    result.point = std::move(shared.start);
    result.objective = model.objective(result.point);
  }
  const double best = std::min(known, result.objective.value_or(kInfinity));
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
  milp.clear_objective();
  const SolveResult any = solve_milp(milp, {}, options);
  return {.status = any.point.empty() ? any.status : Status::Unbounded, .stopped = any.stopped};
}

SolveResult solve_with(CbcEffort effort, const Model& model, std::span<const double> start,
                       const SolveOptions& options) {
  const SplitModel split(model);
  const Model& milp = split.model();
  const std::optional<double> known =
      start.empty() ? std::nullopt : std::optional(model.objective(start));
  LinearProgram root(milp);
  SolveResult result{.status = root.solve(options.deadline)};
  result.stopped = options.deadline.ending();
  if (result.status == Status::Unbounded && model.sets().empty())
    return settle_unbounded(milp, options);
  if (result.status == Status::Unbounded) return result;
  if (result.status == Status::Optimal)
    result = branch_and_cut(effort, milp, root, split.split(start), options);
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

}  // namespace

SolveResult solve_milp(const Model& model, std::span<const double> start,
                       const SolveOptions& options) {
  return solve_with(CbcEffort::Full, model, start, options);
}

}  // namespace svmip
