#pragma once

#include <string>

#include "svmip/base/outputs.hpp"

namespace svmip {

/// The next content of a regular file. It has no name until it is about to take its place, so a
/// process that is killed leaves nothing behind.
class StagedFile {
 public:
  StagedFile(std::string path, const Sources& sources);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] int descriptor() const { return descriptor_; }

  /// Gives it a temporary name beside its target. This is the last step that can lack room.
  void prepare();
  void take_place();

 private:
  std::string path_;
  std::string target_;  // The path with links followed.
  std::string temporary_;
  int descriptor_ = -1;
};

/// With the cause in errno.
[[noreturn]] void fail_to_write(const std::string& path);

}  // namespace svmip
