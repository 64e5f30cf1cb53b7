#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <optional>

#include "svmip/base/choices.hpp"
#include "svmip/base/numeric.hpp"

namespace svmip {

class Stopwatch {
 public:
  Stopwatch() = default;
  explicit Stopwatch(std::chrono::steady_clock::time_point start) : start_(start) {}

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// How long a proof is still worth trying. Unlike a time limit, it moves while the solve runs.
struct Patience {
  Stopwatch clock;
  std::atomic<double> seconds = kInfinity;

  [[nodiscard]] bool exhausted() const { return clock.seconds() >= seconds; }
};

/// When to stop: at a wall-clock limit, at the end of one's patience, or when a signal handler or
/// another thread raises a flag.
class Deadline {
 public:
  Deadline() = default;
  /// `interrupt`, if given, must outlive this deadline and all that are derived from it.
  explicit Deadline(double seconds, const std::atomic<bool>* interrupt = nullptr)
      : limit_(seconds), interrupt_(interrupt) {}

  [[nodiscard]] bool interrupted() const { return interrupt_ != nullptr && interrupt_->load(); }
  /// Why it is time to stop, or nothing if it is not.
  [[nodiscard]] std::optional<Stopped> cause() const {
    if (interrupted()) return Stopped::Interrupted;
    if (remaining() <= 0) return Stopped::TimeLimit;
    if (patience_ != nullptr && patience_->exhausted()) return Stopped::OutOfReach;
    return std::nullopt;
  }
  /// For a method that goes on until it has a proof: why it has just ended.
  [[nodiscard]] Stopped ending() const { return cause().value_or(Stopped::Proved); }
  [[nodiscard]] bool reached() const { return cause().has_value(); }
  [[nodiscard]] double remaining() const { return std::max(0.0, limit_ - clock_.seconds()); }

  /// This deadline, or `seconds` from now if that comes first.
  [[nodiscard]] Deadline within(double seconds) const {
    return restarted(std::min(seconds, remaining()));
  }
  /// `seconds` from now, with the same interrupt and patience.
  [[nodiscard]] Deadline restarted(double seconds) const {
    Deadline other = *this;
    other.clock_ = {};
    other.limit_ = seconds;
    return other;
  }
  /// This deadline, or the end of `patience`, which must outlive the result.
  [[nodiscard]] Deadline with(const Patience& patience) const {
    Deadline other = *this;
    other.patience_ = &patience;
    return other;
  }
  /// A positive fraction of the time that is left.
  [[nodiscard]] Deadline share(double fraction) const { return within(fraction * remaining()); }
  /// At least `seconds` from now, whatever has happened: for tidying a result after a stop.
  [[nodiscard]] Deadline with_grace(double seconds) const {
    return reached() || remaining() < seconds ? Deadline(seconds)
                                              : Deadline(remaining(), interrupt_);
  }

 private:
  Stopwatch clock_;
  double limit_ = kInfinity;
  const std::atomic<bool>* interrupt_ = nullptr;
  const Patience* patience_ = nullptr;
};

}  // namespace svmip
