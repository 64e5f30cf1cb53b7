#include "svmip/text/log_file.hpp"

#include <fstream>
#include <iostream>
#include <mutex>

#include "svmip/base/error.hpp"
#include "svmip/text/file_kind.hpp"

namespace svmip {

std::function<void(std::string_view)> log_to(const std::string& path) {
  struct Sink {
    std::mutex mutex;
    std::ofstream file;
  };
  require_replaceable(path, FileKind::SolverLog, {});
  return [path, sink = std::make_shared<Sink>()](std::string_view text) {
    const std::scoped_lock lock(sink->mutex);
    if (path != "-" && !sink->file.is_open()) sink->file.open(path);
    if (path != "-" && !sink->file.is_open())
      throw FileError("cannot write {}; choose another `solver_log`", path);
    (path == "-" ? std::cerr : sink->file) << text << std::flush;
  };
}

}  // namespace svmip
