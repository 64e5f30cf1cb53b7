#pragma once

#include <atomic>
#include <functional>
#include <string>

namespace svmip {

/// Keeps other svmip processes from changing a file. The lock is on PATH.lock, because the file
/// itself is replaced on each write. It ends with its process, however that ends.
class FileLock {
 public:
  /// Waits for as long as another process holds the lock, and first calls `on_wait`. Throws
  /// SolverError if `stop` is raised meanwhile.
  explicit FileLock(const std::string& path, const std::function<void()>& on_wait = {},
                    const std::atomic<bool>* stop = nullptr);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  std::string path_;
  int descriptor_ = -1;
};

}  // namespace svmip
