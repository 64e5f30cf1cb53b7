#include "svmip/base/platform.hpp"

#include <sched.h>
#include <unistd.h>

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

}  // namespace svmip
