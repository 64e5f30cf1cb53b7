// tree/ is the threaded branch and bound that every search of svmip's own runs on. It knows only
// bounds: an Expander says what a part is, and how it splits.
#pragma once

#include <condition_variable>
#include <utility>

#include "svmip/base/archive.hpp"
#include "svmip/base/parallel.hpp"
#include "svmip/problem/shared_best.hpp"
#include "svmip/rulefile/checkpoint_file.hpp"
#include "svmip/solvers/solver.hpp"
#include "svmip/tree/frontier.hpp"

namespace svmip {

/// Bounds and splits parts, and offers the good rules that it meets. One thread's working state.
template <TreePart Part>
class Expander {
 public:
  Expander(SharedBest& best, const SolveOptions& options) : best_(best), options_(options) {}
  Expander(const Expander&) = delete;
  Expander& operator=(const Expander&) = delete;
  virtual ~Expander() = default;

  /// Appends to `open` what is left of a part that is below the cutoff, with the most promising
  /// last. Any of its better rules that are not in those must go through closes() or let_go().
  virtual void expand(Part part, std::vector<Part>& open) = 0;

  [[nodiscard]] double cutoff() const { return best_.cutoff(options_.gap); }
  /// Lets a part go if its bound has reached the cutoff.
  bool closes(double bound) {
    if (bound < cutoff()) return false;
    let_go(bound);
    return true;
  }
  /// Hands in what has been done since the last time.
  void report_to(Frontier<Part>& frontier) {
    frontier.nodes += std::exchange(nodes_, 0);
    frontier.closed = std::min(frontier.closed, closed_);
  }

 protected:
  [[nodiscard]] SharedBest& best() const { return best_; }
  [[nodiscard]] const SolveOptions& options() const { return options_; }
  [[nodiscard]] const Deadline& deadline() const { return options_.deadline; }
  /// No bound of the whole search can be higher than this one from now on.
  void let_go(double bound) { closed_ = std::min(closed_, bound); }
  void count(std::size_t nodes) { nodes_ += nodes; }

 private:
  SharedBest& best_;
  const SolveOptions& options_;
  std::size_t nodes_ = 0;
  double closed_ = kInfinity;
};

/// A thread dives for some parts before it hands back what it has left, and takes the lowest open
/// one. Short dives at first raise the bound; long ones later keep the frontier small.
struct DiveLengths {
  std::size_t shortest_dive = 1;
  std::size_t longest_dive = 1;
};

/// Keeps a copy of a search while it runs. One thread at a time asks it and gives it a copy.
class Keeper {
 public:
  Keeper() = default;
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  virtual ~Keeper() = default;

  virtual bool is_due() = 0;
  virtual void keep(OpenParts open) = 0;
  /// Bytes for open parts. Any thread may ask at any time.
  [[nodiscard]] virtual std::size_t memory() const = 0;
};

/// The frontier and the parts that threads hold, in the order of their bounds. Parts are trimmed of
/// what cannot beat the best objective, so that counts as closed.
template <TreePart Part>
OpenParts saved_parts(const Frontier<Part>& frontier, std::span<const std::vector<Part>> held,
                      double objective) {
  std::vector<const Part*> all;
  for (std::size_t k = 0; k < frontier.size(); ++k) all.push_back(&frontier[k]);
  for (const std::vector<Part>& parts : held) {
    for (const Part& part : parts) all.push_back(&part);
  }
  std::ranges::sort(all, {}, &Part::bound);
  OpenParts saved{.closed = std::min(frontier.closed, objective), .nodes = frontier.nodes};
  if (!all.empty()) saved.lowest = all.front()->bound();
  for (const Part* part : all) saved.parts.push_back(bytes_of(*part));
  return saved;
}

template <TreePart Part>
struct TreeOptions {
  std::function<std::unique_ptr<Expander<Part>>(unsigned thread)> make_expander;
  unsigned threads = 1;
  DiveLengths pace{};
  std::size_t memory = SIZE_MAX;  ///< Bytes for open parts. Beyond that the search is depth-first.
  /// A forecast, from the nodes and the seconds of this run.
  std::function<std::optional<double>(std::size_t, double)> seconds_left{};
  Keeper* keeper = nullptr;
  std::size_t shares = 0;  ///< If set, it stops once there are parts enough for that many.
};

struct SearchResult {
  Incumbent best;
  double bound = 0;  ///< It is true whenever the search stops.
  std::size_t nodes = 0;
  Stopped stopped = Stopped::Proved;  ///< Proved if no open part was left, even with a gap.
};

template <TreePart Part>
class Tree {
 public:
  Tree(Frontier<Part>& frontier, const SharedBest& best, const SolveOptions& options,
       TreeOptions<Part> tree)
      : best_(best),
        options_(options),
        tree_(std::move(tree)),
        earlier_nodes_(frontier.nodes),
        frontier_(frontier),
        held_(std::max(tree_.threads, 1U), kInfinity),
        taken_(held_.size()) {}

  /// Searches until no part is open, or until the deadline.
  SearchResult run() {
    on_threads(static_cast<unsigned>(held_.size()), [this](unsigned id) { work(id); });
    const bool finished = frontier_.empty() || bound() >= best_.cutoff(options_.gap);
    return {best_.get(), bound(), frontier_.nodes,
            finished ? Stopped::Proved : options_.deadline.ending()};
  }

  /// Reports progress, for an expander that spends long on one part.
  void report() {
    const std::scoped_lock lock(mutex_);
    report_locked();
  }

 private:
  static constexpr std::size_t kQuickPartsAtATime = 16;
  /// A dive leaves quick parts that have climbed more than this share of the gap, so that the work
  /// goes into the lowest bound.
  static constexpr double kDiveHeight = 0.02;
  static constexpr std::size_t kNodesToLengthenADive = 2000;
  /// The trees below parts differ widely in size, so it takes many to make even shares.
  static constexpr std::size_t kPartsInAShare = 32;
  static constexpr std::size_t kQuickPartsInAShare = 256;
  static constexpr std::size_t kMostDealtParts = 200'000;

  /// A thread's work between two visits to the frontier.
  struct Dive {
    std::size_t length = 0;
    double ceiling = kInfinity;  ///< Quick parts with a higher bound wait for their turn.
    std::vector<Part> stack;
    std::vector<Part> waiting;
  };

  [[nodiscard]] double bound() const {
    return std::min({std::ranges::min(held_), frontier_.bound(), best_.objective()});
  }

  [[nodiscard]] bool has_parts_to_deal() const {
    if (tree_.shares == 0 || frontier_.empty()) return false;
    const std::size_t each = frontier_[0].is_quick() ? kQuickPartsInAShare : kPartsInAShare;
    return frontier_.size() >= std::min(tree_.shares * each, kMostDealtParts);
  }

  /// The copy has each thread's parts as they were when it took them. The others go on meanwhile.
  void keep_copy(std::unique_lock<std::mutex>& lock) {
    if (keeping_ || !tree_.keeper->is_due()) return;
    keeping_ = true;
    OpenParts saved = saved_parts<Part>(frontier_, taken_, best_.objective());
    lock.unlock();
    tree_.keeper->keep(std::move(saved));
    lock.lock();
    keeping_ = false;
  }

  void report_locked() {
    options_.report(best_.objective(), bound(),
                    tree_.seconds_left
                        ? tree_.seconds_left(frontier_.nodes - earlier_nodes_, clock_.seconds())
                        : std::nullopt);
  }

  void work(unsigned id) try {
    const std::unique_ptr<Expander<Part>> expander = tree_.make_expander(id);
    for (Dive dive; exchange(*expander, dive, id);) {
      while (dive.length > 0 && !dive.stack.empty() && !options_.deadline.reached()) {
        Part part = std::move(dive.stack.back());
        dive.stack.pop_back();
        if (expander->closes(part.bound())) {
          --dive.length;
        } else if (part.is_quick() && part.bound() > dive.ceiling) {
          dive.waiting.push_back(std::move(part));
        } else {
          expander->expand(std::move(part), dive.stack);
          --dive.length;
        }
      }
    }
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    failed_ = true;
    ready_.notify_all();
    throw;
  }

  /// Hands in the results of a dive and prepares the next. False when the search is over.
  bool exchange(Expander<Part>& expander, Dive& dive, unsigned id) {
    std::unique_lock lock(mutex_);
    expander.report_to(frontier_);
    divided_ |= has_parts_to_deal();
    const bool stopping = failed_ || divided_ || options_.deadline.reached();
    // With memory full, a thread keeps its parts and finishes them depth-first.
    const bool full = frontier_.bytes() >= tree_.memory ||
                      (tree_.keeper != nullptr && frontier_.bytes() >= tree_.keeper->memory());
    if (!full || frontier_.empty() || stopping) {
      std::ranges::move(dive.stack, std::back_inserter(dive.waiting));
      dive.stack.clear();
    }
    for (Part& part : dive.waiting) frontier_.push(std::move(part));
    dive.waiting.clear();
    ready_.notify_all();
    held_[id] = kInfinity;
    taken_[id].clear();
    if (dive.stack.empty()) {
      const auto all_idle = [&] { return std::ranges::min(held_) == kInfinity; };
      ready_.wait(lock, [&] { return !frontier_.empty() || all_idle() || failed_; });
      if (frontier_.empty() || failed_ || divided_ || options_.deadline.reached()) {
        ready_.notify_all();
        return false;
      }
      // A dive begins with the last part taken, and a split must leave no low part whole.
      const std::size_t most =
          tree_.shares > 0 ? 1 : std::min(kQuickPartsAtATime, frontier_.size() / held_.size());
      do {
        dive.stack.push_back(frontier_.pop());
      } while (dive.stack.size() < most && dive.stack.back().is_quick());
    }
    for (const Part& part : dive.stack) held_[id] = std::min(held_[id], part.bound());
    report_locked();
    dive.length = std::clamp(frontier_.nodes / kNodesToLengthenADive, tree_.pace.shortest_dive,
                             tree_.pace.longest_dive);
    const double taken = dive.stack.back().bound();
    dive.ceiling = full ? kInfinity : taken + kDiveHeight * (best_.objective() - taken);
    if (tree_.keeper != nullptr) {
      taken_[id] = dive.stack;
      keep_copy(lock);
    }
    return true;
  }

  const SharedBest& best_;
  const SolveOptions& options_;
  TreeOptions<Part> tree_;
  std::size_t earlier_nodes_;
  Stopwatch clock_;

  std::mutex mutex_;  // Guards all below.
  std::condition_variable ready_;
  Frontier<Part>& frontier_;
  std::vector<double> held_;              // The lowest bound that each thread holds.
  std::vector<std::vector<Part>> taken_;  // The parts themselves, if there is a keeper.
  bool keeping_ = false;
  bool divided_ = false;
  bool failed_ = false;
};

}  // namespace svmip
