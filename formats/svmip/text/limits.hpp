// How much any reader takes. Each limit is far above what real files need, and keeps a damaged or
// hostile one from taking all the memory or the stack. docs/files.md lists them.
#pragma once

#include <cstddef>
#include <string_view>

#include "svmip/base/options.hpp"

namespace svmip {

/// Of a row or a column in a model file. Gurobi and CPLEX stop at 255.
inline constexpr std::size_t kLongestName = 4096;
/// A gzipped file may unpack to the first size, or to this many times its own, but never past the
/// last.
inline constexpr std::size_t kTrustedUnpacked = 100'000'000;
inline constexpr std::size_t kMostExpansion = 200;
inline constexpr std::size_t kMostUnpacked = 1'000'000'000;
inline constexpr std::size_t kDeepestJson = 100;

/// Throws InputError, for the caller to place, if JSON text nests deeper than the limit.
void require_shallow(std::string_view json);

}  // namespace svmip
