#include "svmip/text/staged_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <random>

#include "svmip/base/error.hpp"
#include "svmip/base/platform.hpp"

namespace svmip {

StagedFile::StagedFile(std::string path, const Sources& sources) : path_(std::move(path)) {
  struct stat old {};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (exists && access(path_.c_str(), W_OK) != 0) fail_to_write(path_);
  target_ = exists ? std::filesystem::canonical(path_) : std::filesystem::absolute(path_);
  temporary_ = std::filesystem::path(target_).replace_filename(
      fmt::format(".svmip-{:08x}.tmp", std::random_device()()));
  descriptor_ = open_unnamed(temporary_);
  struct stat fresh {};
  if (descriptor_ < 0 || fstat(descriptor_, &fresh) != 0) fail_to_write(path_);
  mode_t mode = exists ? old.st_mode : fresh.st_mode;
  if (exists && fresh.st_gid != old.st_gid) {
    if (fchown(descriptor_, fresh.st_uid, old.st_gid) == 0) fresh.st_gid = old.st_gid;
    if (fresh.st_gid != old.st_gid && (mode & S_IROTH) == 0) mode &= ~S_IRWXG;
  }
  if (!sources.open_to_all) mode &= ~(sources.group == fresh.st_gid ? S_IRWXO : S_IRWXO | S_IRWXG);
  fchmod(descriptor_, mode);
}

StagedFile::~StagedFile() {
  close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void StagedFile::prepare() {
  if (!give_name(descriptor_, temporary_)) fail_to_write(path_);
}

void StagedFile::take_place() {
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail_to_write(path_);
  temporary_.clear();
}

void fail_to_write(const std::string& path) {
  const std::string cause = std::generic_category().message(errno);
  if (path == "-") throw FileError("cannot write the result: {}", cause);
  throw FileError("cannot write {}: {}; check that the folder exists, is writable and has room",
                  path, cause);
}

}  // namespace svmip
