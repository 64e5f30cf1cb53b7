#include "svmip/base/platform.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

namespace svmip {

unsigned allowed_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores))
                                                         : 1;
}

void start_in_folder(posix_spawn_file_actions_t& actions, const char* folder) {
  posix_spawn_file_actions_addchdir_np(&actions, folder);
}

char** process_environment() { return environ; }

bool open_private_pipe(std::array<int, 2>& ends) { return pipe2(ends.data(), O_CLOEXEC) == 0; }

// Network file systems lack O_TMPFILE. There the file loses its name at once, and is copied back.
int open_unnamed(const std::string& path) {
  const std::string folder = std::filesystem::path(path).parent_path();
  int descriptor = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  if (descriptor >= 0) return descriptor;
  descriptor = open(path.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
  if (descriptor >= 0) unlink(path.c_str());
  return descriptor;
}

bool give_name(int descriptor, const std::string& path) {
  const std::string unnamed = "/proc/self/fd/" + std::to_string(descriptor);
  if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0)
    return true;
  struct stat status {};
  const int copy = open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);
  bool copied = copy >= 0 && fstat(descriptor, &status) == 0;
  for (off_t done = 0; copied && done < status.st_size;)
    copied = sendfile(copy, descriptor, &done, static_cast<std::size_t>(status.st_size - done)) > 0;
  if (copied) fchmod(copy, status.st_mode);
  copied = copied && fsync(copy) == 0;
  if (copy >= 0) close(copy);
  return copied;
}

}  // namespace svmip
