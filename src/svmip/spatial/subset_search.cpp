#include "svmip/spatial/subset_search.hpp"

#include <algorithm>
#include <condition_variable>

#include "svmip/base/parallel.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/hinge/rule_space.hpp"
#include "svmip/problem/shared_best.hpp"
#include "svmip/problem/subsets.hpp"

namespace svmip {
namespace {

/// A fit on more numbers than this takes gigabytes, so such a branch keeps its parent's bound.
constexpr double kMostFittedNumbers = 1e7;

/// The subsets that have all of `chosen`, and any of the units of `order` from `next` on.
struct Branch {
  Units chosen;
  std::shared_ptr<const Units> order;
  std::size_t next = 0;
  double bound = 0;
  std::size_t excluded = 0;
  /// The work of the subsets that were split off since the last fit. Another fit must cost less.
  double credit = kInfinity;

  [[nodiscard]] std::size_t candidates() const { return order->size() - next; }
  [[nodiscard]] Units allowed() const {
    Units units = chosen;
    units.insert(units.end(), order->begin() + static_cast<std::ptrdiff_t>(next), order->end());
    return units;
  }
};

/// Among equal bounds, the subsets nearest to the most promising one come first.
bool comes_later(const Branch& a, const Branch& b) {
  return std::tuple(a.bound, a.excluded, b.chosen.size()) >
         std::tuple(b.bound, b.excluded, a.chosen.size());
}

double binomial(std::size_t n, std::size_t k) {
  double count = 1;
  for (std::size_t j = 0; j < std::min(k, n - std::min(n, k)); ++j)
    count *= static_cast<double>(n - j) / static_cast<double>(j + 1);
  return count;
}

double work_of_fit(std::size_t units) { return std::pow(static_cast<double>(units + 1), 2); }

class SubsetSearch {
 public:
  SubsetSearch(const Problem& problem, Incumbent start, double bound, const SolveOptions& options,
               std::size_t memory)
      : problem_(problem),
        options_(options),
        memory_(memory),
        subsets_(problem),
        queue_{{{}, std::make_shared<Units>(subsets_.by_promise(start.rule)), 0, bound}},
        best_(problem, std::move(start)),
        total_(binomial(subsets_.units(), subsets_.most_units())),
        // One subset alone keeps all the threads busy itself.
        held_(total_ == 1 ? 1 : options.threads, kInfinity) {}

  SpatialResult run() {
    on_threads(static_cast<unsigned>(held_.size()), [this](unsigned id) { work(id); });
    const bool finished = bound() >= cutoff() || (queue_.empty() && !cut_short_);
    return {best_.get(), bound(), nodes_, std::nullopt,
            finished ? Stopped::Proved : options_.deadline.ending()};
  }

 private:
  [[nodiscard]] double cutoff() const {
    return proving_bound(best_.objective(), options_.gap * 0.999);
  }

  [[nodiscard]] double bound() const {
    const double least = std::min({std::ranges::min(held_), closed_, best_.objective()});
    return queue_.empty() ? least : std::min(least, queue_.front().bound);
  }

  /// Where no branch is bounded, every subset has to be searched. Those in hand count as done, so
  /// that a slow first one is given its share of the time.
  [[nodiscard]] std::optional<double> seconds_left() const {
    if (!problem_.loss().is_capped()) return std::nullopt;
    const double begun = searched_ + static_cast<double>(held_.size());
    return clock_.seconds() * std::max(total_ / begun - 1, 0.0);
  }

  void work(unsigned id) {
    std::unique_lock lock(mutex_);
    const auto release = [&] {
      held_[id] = kInfinity;
      ready_.notify_all();
    };
    for (;;) {
      ready_.wait(lock, [&] { return !queue_.empty() || std::ranges::min(held_) == kInfinity; });
      if (queue_.empty() || failed_ || options_.deadline.reached()) return;
      std::ranges::pop_heap(queue_, comes_later);
      Branch branch = std::move(queue_.back());
      queue_.pop_back();
      held_[id] = branch.bound;
      try {
        lock.unlock();
        std::vector<Branch> open = expand(branch);
        lock.lock();
        if (open.empty()) closed_ = std::min(closed_, branch.bound);
        for (Branch& each : open) {
          queue_.push_back(std::move(each));
          std::ranges::push_heap(queue_, comes_later);
        }
        release();
        options_.report(best_.objective(), bound(), seconds_left());
      } catch (...) {
        if (!lock.owns_lock()) lock.lock();
        failed_ = true;
        release();
        throw;
      }
    }
  }

  /// What is left open of a branch. If nothing is, the branch has its last bound.
  std::vector<Branch> expand(Branch& branch) {
    if (branch.bound >= cutoff()) return {};
    const auto with_next = [&] {
      Units units = branch.chosen;
      units.push_back((*branch.order)[branch.next]);
      return units;
    };
    const std::size_t room = subsets_.most_units() - branch.chosen.size();
    if (room == 0) branch.next = branch.order->size();
    while (branch.candidates() > 0 && !subsets_.fits(with_next())) ++branch.next;
    if (branch.candidates() <= room && subsets_.fits(branch.allowed())) {
      problem_.loss().is_capped() ? search(branch) : fit(branch);
      if (options_.deadline.reached()) cut_short_ = true;
      return {};
    }
    if (worth_fitting(branch)) {
      fit(branch);
      return branch.bound >= cutoff() ? std::vector<Branch>() : std::vector{branch};
    }
    Branch with = branch;
    with.chosen = with_next();
    with.next = ++branch.next;
    with.credit = 0;
    ++branch.excluded;
    branch.credit += binomial(with.candidates(), room - 1) * work_of_fit(subsets_.most_units());
    return {std::move(with), branch};
  }

  [[nodiscard]] bool worth_fitting(const Branch& branch) const {
    const std::size_t units = branch.chosen.size() + branch.candidates();
    if (problem_.loss().is_capped() || branch.credit < work_of_fit(units)) return false;
    return static_cast<double>(problem_.data().x.nonzeros()) * static_cast<double>(units) /
               static_cast<double>(subsets_.units()) <=
           kMostFittedNumbers;
  }

  /// Bounds the branch, and puts first the candidates that the fit leans on, whose exclusion will
  /// raise the bound most.
  void fit(Branch& branch) {
    ++nodes_;
    branch.credit = 0;
    const Restriction part = subsets_.restrict_to(branch.allowed());
    const std::unique_ptr<HingeFitter> fitter = make_fitter(part.problem);
    fitter->start_from({part.narrow(best_.get().rule)});
    const std::optional<Fit> found = fitter->fit(problem_.costs(), options_.deadline);
    if (!found) return;
    branch.bound = std::max(branch.bound, found->bound);
    if (branch.bound >= cutoff()) return;
    const Coefficients rule = part.widen(found->rule, problem_);
    best_.offer({rule, problem_.objective(rule)});
    auto order = std::make_shared<Units>(
        branch.order->begin() + static_cast<std::ptrdiff_t>(branch.next), branch.order->end());
    subsets_.sort_by_effect(rule, *order);
    branch.order = std::move(order);
    branch.next = 0;
  }

  void search(Branch& branch) {
    const Restriction part = subsets_.restrict_to(branch.allowed());
    const double before = best_.objective();
    SolveOptions alone{.deadline = options_.deadline, .gap = options_.gap, .seed = options_.seed};
    alone.progress = [this](const Progress& /*of_this_subset*/) {
      const std::scoped_lock lock(mutex_);
      options_.report(best_.objective(), bound(), seconds_left());
    };
    if (total_ == 1) alone = options_;
    const SpatialResult result =
        spatial_search(part.problem, {part.problem.constant_rule(), before}, alone,
                       {.memory = memory_ / held_.size(), .anneals = false});
    if (result.best.objective < before)
      best_.offer({part.widen(result.best.rule, problem_), result.best.objective});
    branch.bound = std::max(branch.bound, result.bound);
    nodes_ += result.nodes;
    searched_ += 1;
  }

  const Problem& problem_;
  const SolveOptions& options_;
  std::size_t memory_;
  Subsets subsets_;
  std::vector<Branch> queue_;  // A heap.
  SharedBest best_;
  double total_;  // Of the subsets that fill the budget.
  Stopwatch clock_;
  std::atomic<std::size_t> nodes_ = 0;
  std::atomic<double> searched_ = 0;
  std::atomic<bool> cut_short_ = false;

  std::mutex mutex_;  // Guards the queue, and all below.
  std::condition_variable ready_;
  std::vector<double> held_;   // The bound of the branch that each thread holds.
  double closed_ = kInfinity;  // The lowest bound of any branch that was let go.
  bool failed_ = false;
};

}  // namespace

bool suits_subset_search(const Problem& problem) {
  return problem.has_budget() && !problem.needs_model() &&
         Subsets(problem).most_features() <= problem.traits().most_search_features;
}

SpatialResult subset_search(const Problem& problem, Incumbent start, double bound,
                            const SolveOptions& options, std::size_t memory) {
  return SubsetSearch(problem, std::move(start), bound, options, memory).run();
}

}  // namespace svmip
