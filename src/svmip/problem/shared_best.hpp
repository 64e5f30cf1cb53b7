#pragma once

#include <atomic>
#include <mutex>

#include "svmip/problem/problem.hpp"

namespace svmip {

/// The best rule that any of several threads has found.
class SharedBest {
 public:
  SharedBest(const Problem& problem, Incumbent start)
      : problem_(problem), best_(std::move(start)), objective_(best_.objective) {}

  /// Takes no lock.
  [[nodiscard]] double objective() const { return objective_; }
  /// A part of a search whose bound reaches this is closed.
  [[nodiscard]] double cutoff(double gap) const { return proving_bound(objective_, gap * 0.999); }
  [[nodiscard]] Incumbent get() const {
    const std::scoped_lock lock(mutex_);
    return best_;
  }
  /// True if the rule is the new best.
  bool offer(const Incumbent& found) {
    if (found.objective >= objective_) return false;
    const std::scoped_lock lock(mutex_);
    if (!best_.offer(problem_, found.rule)) return false;
    objective_ = best_.objective;
    return true;
  }

 private:
  const Problem& problem_;
  mutable std::mutex mutex_;
  Incumbent best_;
  std::atomic<double> objective_;
};

}  // namespace svmip
