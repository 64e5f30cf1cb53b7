#pragma once

#include "arguments.hpp"
#include "svmip/train/training.hpp"

namespace svmip::cli {

/// Saves the rule if asked, and prints the result of train or decode.
ExitCode show_training(const Arguments& arguments, const Training& training, double seconds);

}  // namespace svmip::cli
