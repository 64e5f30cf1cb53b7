// Every call that POSIX lacks is in platform.cpp. A port to another system starts there.
#pragma once

#include <spawn.h>

namespace svmip {

/// Those that this process may run on, which a scheduler may have limited.
unsigned allowed_cores();

void start_in_folder(posix_spawn_file_actions_t& actions, const char* folder);
char** process_environment();

}  // namespace svmip
