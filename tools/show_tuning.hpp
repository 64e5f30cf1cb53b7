#pragma once

#include "console.hpp"

namespace svmip::cli {

void print_grid(const Tuning& tuning);

/// The flags of train that give the candidate's problem, once the data has been read.
std::string flags_of(const Candidate& candidate);

}  // namespace svmip::cli
