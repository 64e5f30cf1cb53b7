#include "svmip/text/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <thread>
#include <utility>

#include "svmip/base/error.hpp"

namespace svmip {

FileLock::FileLock(const std::string& path, const std::function<void()>& on_wait,
                   const std::atomic<bool>* stop)
    : path_(std::filesystem::weakly_canonical(path).string() + ".lock") {
  for (bool told = !on_wait;; close(descriptor_)) {
    descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    while (descriptor_ < 0 || flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
      if (descriptor_ < 0 || errno != EWOULDBLOCK) {
        const std::string cause = std::generic_category().message(errno);
        close(descriptor_);
        throw FileError("cannot lock {}: {}; check that the folder exists and is writable", path,
                        cause);
      }
      if (stop != nullptr && *stop) {
        close(descriptor_);
        throw SolverError("stopped while waiting for {}, which is as it was", path);
      }
      if (!std::exchange(told, true)) on_wait();
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    // The last holder removed its file, so the lock counts only if this is still the named one.
    struct stat held {};
    struct stat named {};
    if (fstat(descriptor_, &held) == 0 && stat(path_.c_str(), &named) == 0 &&
        held.st_ino == named.st_ino)
      return;
  }
}

FileLock::~FileLock() {
  unlink(path_.c_str());
  close(descriptor_);
}

}  // namespace svmip
