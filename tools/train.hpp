#pragma once

#include "show_training.hpp"
#include "svmip/text/file_lock.hpp"

namespace svmip::cli {

/// Trains within the command line's limits, which count from the start of `clock`. Saves the state
/// if asked, and notes the solve's history.
Training train_as_asked(const Arguments& arguments, const TrainingData& data,
                        const ProblemOptions& problem, const Stopwatch& clock, Occasion& occasion);

/// Waits for any other process that is changing the state file, and says so.
FileLock lock_state(const std::string& path);

}  // namespace svmip::cli
