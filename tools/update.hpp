#pragma once

#include "console.hpp"
#include "svmip/update/live_training.hpp"

namespace svmip::cli {

Json change_json(const Changed& changed, const Standing& standing);
/// The table's rows, prepared as the training data was.
Examples examples_in(const Table& table, const LiveTraining& live, Notices& notices);

/// "update --stream". The caller holds the lock on the state.
ExitCode answer_events(const Arguments& arguments, LiveTraining& live);

}  // namespace svmip::cli
