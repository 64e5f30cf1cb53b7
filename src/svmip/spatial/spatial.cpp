#include "svmip/spatial/spatial.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "svmip/spatial/expander.hpp"

namespace svmip {
namespace {

/// A thread dives for this many nodes before it hands back what it has left and takes the lowest
/// open node. Short dives at first raise the bound; long ones later keep the queue small.
constexpr std::size_t kShortestDive = 8;
constexpr std::size_t kLongestDive = 512;

/// Cells are too quick to be worth a lock each, so a thread takes up to this many.
constexpr std::size_t kCellsAtATime = 16;

/// A dive leaves cells that have climbed more than this share of the gap, so that the work goes
/// into the lowest bound.
constexpr double kDiveHeight = 0.02;

/// A proof by vertices typically takes this many cells, times a factor for each feature.
constexpr double kTypicalCells = 300;
constexpr double kCellsPerFeature = 4;

/// Open nodes beyond this many are too many to go through for a region.
constexpr std::size_t kMostRegionWork = 200'000'000;

bool higher(const Part& a, const Part& b) { return a.bound > b.bound; }

class Search {
 public:
  Search(std::shared_ptr<const RuleSpace> space, Incumbent start, const SolveOptions& options,
         const SpatialOptions& spatial)
      : options_(options),
        spatial_(spatial),
        setting_(std::move(space), std::move(start), options, spatial),
        held_(std::max(options.threads, 1U), kInfinity) {
    if (spatial.wants_region) {
      const std::size_t per_node = setting_.space->problem().size() * setting_.space->dimension();
      spatial_.memory = std::min(spatial.memory, kMostRegionWork / per_node * 300);
    }
    for (Part& root : setting_.roots()) push(std::move(root));
  }

  SpatialResult run() {
    {
      std::vector<std::jthread> threads;
      for (std::size_t k = 1; k < held_.size(); ++k) threads.emplace_back([this, k] { work(k); });
      work(0);
    }
    if (failure_) std::rethrow_exception(failure_);
    const Stopped stopped = queue_.empty() ? Stopped::Proved : options_.deadline.ending();
    return {setting_.best.get(), bound(), nodes_,
            spatial_.wants_region ? std::optional(region()) : std::nullopt, stopped};
  }

 private:
  /// A thread's work between two visits to the queue.
  struct Dive {
    std::size_t length = 0;
    double ceiling = kInfinity;  ///< Cells with a higher bound wait for their turn.
    std::vector<Part> stack;
    std::vector<Part> waiting;
  };

  void push(Part part) {
    bytes_ += part.bytes();
    queue_.push_back(std::move(part));
    std::ranges::push_heap(queue_, higher);
  }

  Part pop() {
    std::ranges::pop_heap(queue_, higher);
    Part lowest = std::move(queue_.back());
    queue_.pop_back();
    bytes_ -= lowest.bytes();
    return lowest;
  }

  [[nodiscard]] double bound() const {
    const double least = std::min({std::ranges::min(held_), closed_, setting_.best.objective()});
    return queue_.empty() ? least : std::min(least, queue_.front().bound);
  }

  /// From the size of a typical tree, until this one has outgrown that. With many examples the
  /// bound can stay flat for seconds, and then its trend says nothing.
  [[nodiscard]] std::optional<double> seconds_left() const {
    const double typical = kTypicalCells * std::pow(kCellsPerFeature, setting_.cells.features());
    const auto done = static_cast<double>(nodes_);
    if (!setting_.vertices || done < kTypicalCells || done > typical) return std::nullopt;
    return clock_.seconds() * (typical / done - 1);
  }

  void work(std::size_t id) {
    try {
      Expander expander(setting_, static_cast<unsigned>(id));
      for (Dive dive; exchange(expander.take_tally(), dive, id);) {
        while (dive.length > 0 && !dive.stack.empty() && !options_.deadline.reached()) {
          Part part = std::move(dive.stack.back());
          dive.stack.pop_back();
          if (part.is_cell() && part.bound > dive.ceiling && part.bound < setting_.cutoff()) {
            dive.waiting.push_back(std::move(part));
            continue;
          }
          expander.expand(std::move(part), dive.stack);
          --dive.length;
        }
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
      ready_.notify_all();
    }
  }

  /// Hands in the results of a dive and prepares the next. False when the search is over.
  bool exchange(Tally tally, Dive& dive, std::size_t id) {
    std::unique_lock lock(mutex_);
    nodes_ += tally.nodes;
    closed_ = std::min(closed_, tally.closed);
    if (spatial_.wants_region) std::ranges::move(tally.stuck, std::back_inserter(stuck_));
    const auto stopping = [&] { return failure_ || options_.deadline.reached(); };
    // With memory full, a thread keeps its parts and finishes them depth-first.
    const bool full = bytes_ >= spatial_.memory;
    if (!full || queue_.empty() || stopping()) {
      std::ranges::move(dive.stack, std::back_inserter(dive.waiting));
      dive.stack.clear();
    }
    for (Part& part : dive.waiting) push(std::move(part));
    dive.waiting.clear();
    ready_.notify_all();
    held_[id] = kInfinity;
    if (dive.stack.empty()) {
      const auto all_idle = [&] { return std::ranges::min(held_) == kInfinity; };
      ready_.wait(lock, [&] { return !queue_.empty() || all_idle() || failure_; });
      if (queue_.empty() || stopping()) {
        ready_.notify_all();
        return false;
      }
      const std::size_t most = std::min(kCellsAtATime, queue_.size() / held_.size());
      do {
        dive.stack.push_back(pop());
      } while (dive.stack.size() < most && dive.stack.back().is_cell());
    }
    for (const Part& part : dive.stack) held_[id] = std::min(held_[id], part.bound);
    options_.report(setting_.best.objective(), bound(), seconds_left());
    dive.length = std::clamp(nodes_ / 2000, kShortestDive, kLongestDive);
    if (setting_.vertices) dive.length = std::max(dive.length, 4 * kCellsAtATime);
    const double taken = dive.stack.back().bound;
    dive.ceiling = full ? kInfinity : taken + kDiveHeight * (setting_.best.objective() - taken);
    return true;
  }

  /// The hull of the best rule and the open parts, with room for other solvers' tolerances.
  [[nodiscard]] Region region() const {
    const RuleSpace& space = *setting_.space;
    const Incumbent best = setting_.best.get();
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
    Relaxation relaxation(space, setting_.neighbours, setting_.net, best.objective);
    for (const std::vector<Part>* parts : {&queue_, &stuck_}) {
      for (const Part& part : *parts) {
        if (part.bound >= setting_.cutoff()) continue;
        if (const Cell* const cell = std::get_if<Cell>(part.shape.get())) {
          for (std::size_t i = 0; i < margins.size(); ++i)
            margins[i].widen(setting_.cells.range(*cell, space.margins().row(i)));
          for (std::size_t j = 0; j < rows.rows(); ++j)
            coefficients[j].widen(setting_.cells.range(*cell, rows.row(j)));
          continue;
        }
        const Selection* const selection = std::get_if<Selection>(part.shape.get());
        const Node node =
            selection != nullptr ? setting_.node_of(*selection) : std::get<Node>(*part.shape);
        const std::vector<Interval>& intervals = relaxation.confine(node, best.objective);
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
    return {space.problem().loss(), std::move(margins), std::move(coefficients), intercept};
  }

  const SolveOptions& options_;
  SpatialOptions spatial_;
  SearchSetting setting_;
  Stopwatch clock_;

  std::mutex mutex_;  // Guards all below.
  std::condition_variable ready_;
  std::vector<Part> queue_;    // A heap, with the lowest bound in front.
  std::vector<Part> stuck_;    // Neither closed nor divisible.
  std::vector<double> held_;   // The lowest bound that each thread holds.
  double closed_ = kInfinity;  // The lowest bound of any part that was let go.
  std::size_t bytes_ = 0;
  std::size_t nodes_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

bool suits_spatial_search(const Problem& problem) {
  return problem.loss().is_capped() && suits_rule_space(problem) && !problem.needs_model() &&
         !problem.has_budget();
}

Strategy choose_strategy(const RuleSpace& space, double incumbent) {
  const Problem& problem = space.problem();
  // Cells and boxes multiply with the features, and example branches with the outliers that the
  // incumbent could pay for. These curves follow where they were measured to break even.
  const double outliers =
      std::min(problem.outliers_worth(incumbent),
               static_cast<double>(problem.options().max_outliers.value_or(SIZE_MAX)));
  const auto features = static_cast<double>(CellSpace(space, incumbent).features());
  if (problem.loss().jumps()) {
    return features < vertex::kMostSides && outliers >= std::min(9 * features, 45.0)
               ? Strategy::Vertices
               : Strategy::Conflicts;
  }
  if (outliers >= 1.2 * std::pow(std::max(features - 2, 0.0), 2))
    return features < vertex::kMostSides ? Strategy::Vertices : Strategy::Boxes;
  const double per_feature = problem.quadratic() ? 3.2 : problem.traits().sums_alpha ? 1.4 : 2.5;
  return features < vertex::kMostSides && outliers >= std::max(per_feature * (features - 3), 8.0)
             ? Strategy::Vertices
             : Strategy::Examples;
}

SpatialResult spatial_search(std::shared_ptr<const RuleSpace> space, Incumbent start,
                             const SolveOptions& options, const SpatialOptions& spatial) {
  return Search(std::move(space), std::move(start), options, spatial).run();
}

SpatialResult spatial_search(const Problem& problem, Incumbent start, const SolveOptions& options,
                             const SpatialOptions& spatial) {
  return spatial_search(std::make_shared<RuleSpace>(problem), std::move(start), options, spatial);
}

}  // namespace svmip
