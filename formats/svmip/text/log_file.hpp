#pragma once

#include <functional>
#include <string>

namespace svmip {

/// A function that writes text to the file at once, from any thread. "-" is stderr. The file is
/// replaced at the first call, and only if it is an earlier log.
std::function<void(std::string_view)> log_to(const std::string& path);

}  // namespace svmip
