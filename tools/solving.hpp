#pragma once

#include "arguments.hpp"
#include "svmip/train/method.hpp"

namespace svmip::cli {

/// The limits of one run. While it lives, Ctrl-C stops the solve instead of the program, and a
/// terminal shows a live line.
class Solving {
 public:
  enum class Limit { ByDefault, OnlyIfAsked };

  /// `clock` has run since the command began.
  Solving(const Arguments& arguments, Limit limit, const Stopwatch& clock);
  Solving(const Solving&) = delete;
  Solving& operator=(const Solving&) = delete;
  ~Solving();

  [[nodiscard]] const SolveOptions& options() const { return options_; }

 private:
  class LiveLine;

  SolveOptions options_;
  std::unique_ptr<LiveLine> line_;
};

Method chosen_method(const Arguments& arguments);

/// Reads DATA and says what was read.
TrainingData load_training_data(const Arguments& arguments);

/// The model flags, with the defaults that depend on the data.
ProblemOptions chosen_problem(const Arguments& arguments, const TrainingData& data);

Solving::Limit limit_for(const ProblemOptions& problem);

}  // namespace svmip::cli
