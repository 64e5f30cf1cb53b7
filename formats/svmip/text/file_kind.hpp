#pragma once

#include "svmip/base/outputs.hpp"

namespace svmip {

/// Throws FileError if an output of this kind would replace one of the sources, or a file that its
/// content shows to be of another kind.
void require_replaceable(const std::string& path, FileKind kind, const Sources& sources);

}  // namespace svmip
