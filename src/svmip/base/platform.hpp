// Every call that POSIX lacks is in platform.cpp. A port to another system starts there.
#pragma once

#include <spawn.h>
#include <array>
#include <string>

namespace svmip {

/// Those that this process may run on, which a scheduler may have limited.
unsigned allowed_cores();

void start_in_folder(posix_spawn_file_actions_t& actions, const char* folder);
char** process_environment();
/// One that no child inherits, even if another thread starts it at this moment.
bool open_private_pipe(std::array<int, 2>& ends);

/// A descriptor for a new file with no name, in the folder of `path`, which is free. It is negative
/// after a failure, with the cause in errno.
int open_unnamed(const std::string& path);
/// Makes that file appear at `path`, with its content on the disk.
bool give_name(int descriptor, const std::string& path);

}  // namespace svmip
