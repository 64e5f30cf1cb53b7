#include "svmip/search/spatial.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "svmip/search/branching.hpp"
#include "svmip/search/heuristic.hpp"

namespace svmip {
namespace {

/// A thread dives for this many nodes before it hands back what it has left and takes the lowest
/// open node. Short dives at first raise the bound; long ones later keep the queue small.
constexpr std::size_t kShortestDive = 8;
constexpr std::size_t kLongestDive = 512;

/// Open nodes beyond this many are too many to go through for a region.
constexpr std::size_t kMostRegionWork = 200'000'000;

bool higher(const Node& a, const Node& b) { return a.bound > b.bound; }

class Search {
 public:
  Search(const Problem& problem, Incumbent start, const SolveOptions& options,
         SpatialOptions spatial)
      : problem_(problem),
        options_(options),
        spatial_(spatial),
        space_(std::make_shared<SearchSpace>(problem)),
        neighbours_(find_neighbours(*space_)),
        net_(net_costs(*space_)),
        strategy_(choose_strategy(*space_, start.objective)),
        mean_cost_(problem.mean_cost()),
        best_(std::move(start)),
        incumbent_(best_.objective),
        diving_(std::max(options.threads, 1U), kInfinity) {
    if (spatial.wants_region) {
      const std::size_t per_node = problem.size() * space_->dimension();
      spatial_.memory = std::min(spatial.memory, kMostRegionWork / per_node * 300);
    }
    push({space_->box(best_.objective),
          {},
          std::vector<double>(space_->dimension()),
          std::make_shared<Matrix>(0, space_->dimension())});
  }

  SpatialResult run() {
    {
      std::vector<std::jthread> threads;
      for (std::size_t k = 1; k < diving_.size(); ++k) threads.emplace_back([this, k] { work(k); });
      work(0);
    }
    if (failure_) std::rethrow_exception(failure_);
    return {best_, bound(), nodes_, spatial_.wants_region ? std::optional(region()) : std::nullopt};
  }

 private:
  /// One thread's own state.
  struct Worker {
    Relaxation relaxation;
    std::unique_ptr<HingeFitter> fitter;
    std::vector<Node> stack{};
    std::vector<Node> stuck{};
    double pruned = kInfinity;
    std::size_t nodes = 0;
  };

  [[nodiscard]] double cutoff() const { return proving_bound(incumbent_, options_.gap * 0.999); }

  void push(Node node) {
    bytes_ += node.bytes();
    queue_.push_back(std::move(node));
    std::ranges::push_heap(queue_, higher);
  }

  [[nodiscard]] double bound() const {
    const double least = std::min({std::ranges::min(diving_), pruned_, best_.objective});
    return queue_.empty() ? least : std::min(least, queue_.front().bound);
  }

  void work(std::size_t id) {
    try {
      Worker worker{Relaxation(*space_, neighbours_, net_), make_kink_fitter(space_)};
      while (const std::size_t length = exchange(worker, id)) {
        for (std::size_t k = 0; k < length && !worker.stack.empty() && !options_.deadline.reached();
             ++k)
          expand(worker);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
      ready_.notify_all();
    }
  }

  /// Hands in the results of a dive and starts the next. Returns its length, or 0 at the end.
  std::size_t exchange(Worker& worker, std::size_t id) {
    std::unique_lock lock(mutex_);
    nodes_ += std::exchange(worker.nodes, 0);
    pruned_ = std::min(pruned_, worker.pruned);
    for (Node& node : worker.stuck) stuck_.push_back(std::move(node));
    worker.stuck.clear();
    const auto stopping = [&] { return failure_ || options_.deadline.reached(); };
    // With memory full, a thread keeps its nodes and finishes them depth-first.
    if (bytes_ < spatial_.memory || queue_.empty() || stopping()) {
      for (Node& node : worker.stack) push(std::move(node));
      worker.stack.clear();
      ready_.notify_all();
    }
    diving_[id] = kInfinity;
    if (worker.stack.empty()) {
      const auto all_idle = [&] { return std::ranges::min(diving_) == kInfinity; };
      ready_.wait(lock, [&] { return !queue_.empty() || all_idle() || failure_; });
      if (queue_.empty() || stopping()) {
        ready_.notify_all();
        return 0;
      }
      std::ranges::pop_heap(queue_, higher);
      bytes_ -= queue_.back().bytes();
      worker.stack.push_back(std::move(queue_.back()));
      queue_.pop_back();
    }
    for (const Node& node : worker.stack) diving_[id] = std::min(diving_[id], node.bound);
    options_.report(best_.objective, bound());
    return std::clamp(nodes_ / 2000, kShortestDive, kLongestDive);
  }

  /// While an outlier is still affordable, and the bound has moved since the last time.
  [[nodiscard]] bool worth_probing(const Node& node) const {
    const double slack = incumbent_ - node.bound;
    return strategy_ == Strategy::Examples && node.bound < cutoff() && slack > 2 * mean_cost_ &&
           (!node.probes || slack < node.probes->slack - mean_cost_);
  }

  void expand(Worker& worker) {
    Node node = std::move(worker.stack.back());
    worker.stack.pop_back();
    if (node.bound < cutoff()) {
      ++worker.nodes;
      worker.relaxation.solve(node, incumbent_, cutoff(), options_.deadline);
    }
    if (worth_probing(node)) {
      worker.relaxation.probe(node, incumbent_, options_.deadline);
      worker.relaxation.solve(node, incumbent_, cutoff(), options_.deadline);
    }
    if (node.bound < cutoff() && worker.relaxation.objective() < incumbent_ * (1 - 1e-8))
      improve(worker);
    if (node.bound >= cutoff()) {
      worker.pruned = std::min(worker.pruned, node.bound);
    } else if (auto children =
                   branch(node, strategy_, *space_, neighbours_, worker.relaxation, cutoff())) {
      for (Node& child : *children) worker.stack.push_back(std::move(child));
    } else {
      worker.pruned = std::min(worker.pruned, node.bound);
      if (spatial_.wants_region) worker.stuck.push_back(std::move(node));
    }
  }

  void improve(Worker& worker) {
    Incumbent found =
        descend(problem_, *worker.fitter, worker.relaxation.margins(), options_.deadline);
    const std::scoped_lock lock(mutex_);
    if (found.found() && best_.offer(problem_, std::move(found.rule))) incumbent_ = best_.objective;
  }

  /// The hull of the best rule and the open nodes, with room for other solvers' tolerances.
  [[nodiscard]] Region region() const {
    const Matrix rows = space_->coefficient_rows();
    std::vector<double> known = best_.rule.w;
    known.resize(rows.rows() - 1);
    known.push_back(best_.rule.b);
    std::vector<Interval> margins;
    std::vector<Interval> coefficients;
    for (const double margin : problem_.margins(best_.rule)) margins.push_back({margin, margin});
    coefficients.reserve(known.size());
    for (const double value : known) coefficients.push_back({value, value});
    Relaxation relaxation(*space_, neighbours_, net_);
    for (const std::vector<Node>* nodes : {&queue_, &stuck_}) {
      for (const Node& node : *nodes) {
        if (node.bound >= cutoff()) continue;
        const std::vector<Interval>& intervals = relaxation.confine(node, best_.objective);
        for (std::size_t i = 0; i < margins.size(); ++i) margins[i].widen(intervals[i]);
        for (std::size_t j = 0; j < rows.rows(); ++j)
          coefficients[j].widen(range_on(rows.row(j), node.box));
      }
    }
    for (std::vector<Interval>* hulls : {&margins, &coefficients}) {
      for (Interval& hull : *hulls) hull = with_room(hull);
    }
    const Interval intercept = coefficients.back();
    coefficients.pop_back();
    return {std::move(margins), std::move(coefficients), intercept};
  }

  const Problem& problem_;
  const SolveOptions& options_;
  SpatialOptions spatial_;
  std::shared_ptr<const SearchSpace> space_;
  Neighbours neighbours_;
  NetCosts net_;
  Strategy strategy_;
  double mean_cost_;

  std::mutex mutex_;  // Guards all below.
  std::condition_variable ready_;
  Incumbent best_;
  std::atomic<double> incumbent_;  // best_.objective, for reading without the lock.
  std::vector<Node> queue_;        // A heap, with the lowest bound in front.
  std::vector<Node> stuck_;        // Neither pruned nor divisible.
  std::vector<double> diving_;     // The lowest bound that each thread holds.
  double pruned_ = kInfinity;      // The lowest bound of any node that was let go.
  std::size_t bytes_ = 0;
  std::size_t nodes_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

SpatialResult spatial_search(const Problem& problem, Incumbent start, const SolveOptions& options,
                             SpatialOptions spatial) {
  return Search(problem, std::move(start), options, spatial).run();
}

}  // namespace svmip
