#pragma once

#include "console.hpp"

namespace svmip::cli {

Json change_json(const Changed& changed, const Summary& summary);

/// "update --stream", on a trainer that has the state file open.
ExitCode answer_events(const Arguments& arguments, Trainer& trainer);

}  // namespace svmip::cli
