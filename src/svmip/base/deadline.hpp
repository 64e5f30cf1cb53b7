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
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// When to stop: a wall-clock limit, or a flag that a signal handler or another thread raises.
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
  /// `seconds` from now, with the same interrupt.
  [[nodiscard]] Deadline restarted(double seconds) const { return Deadline(seconds, interrupt_); }
  /// A positive fraction of the time that is left.
  [[nodiscard]] Deadline share(double fraction) const { return within(fraction * remaining()); }
  /// At least `seconds` from now, whatever has happened: for tidying a result after a stop.
  [[nodiscard]] Deadline with_grace(double seconds) const {
    return interrupted() || remaining() < seconds ? Deadline(seconds) : *this;
  }

 private:
  Stopwatch clock_;
  double limit_ = kInfinity;
  const std::atomic<bool>* interrupt_ = nullptr;
};

}  // namespace svmip
