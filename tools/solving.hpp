#pragma once

#include <memory>

#include "arguments.hpp"
#include "svmip/report/report.hpp"
#include "svmip/train/training.hpp"

namespace svmip::cli {

/// From now on, Ctrl-C raises this flag instead of ending the program.
const std::atomic<bool>* catch_interrupts();

SolveOptions solve_options(const Arguments& arguments, const Deadline& deadline);

/// The limits of one run. Ctrl-C stops the solve instead of the program, and while this lives a
/// terminal shows a live line.
class Solving {
 public:
  /// `default_seconds` holds without --time-limit. Either counts from the start of `clock`.
  Solving(const Arguments& arguments, double default_seconds, const Stopwatch& clock);
  Solving(const Solving&) = delete;
  Solving& operator=(const Solving&) = delete;
  ~Solving();

  [[nodiscard]] const SolveOptions& options() const { return options_; }
  /// How the solve went, up to this end. Empty if the solver told nothing on the way.
  [[nodiscard]] std::vector<Moment> history(const Standing& end) const;

 private:
  class LiveLine;

  Stopwatch clock_;
  SolveOptions options_;
  std::unique_ptr<LiveLine> line_;
  std::vector<Moment> history_;
};

}  // namespace svmip::cli
