#include "svmip/text/output_file.hpp"

#include <fcntl.h>
#include <fmt/compile.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <random>
#include <utility>

#include "svmip/base/error.hpp"

namespace svmip {

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat status {};
  const bool exists = stat(path_.c_str(), &status) == 0;
  if (path_ == "-" || path_ == "/dev/stdout") {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (path_.empty() || (exists && !S_ISREG(status.st_mode))) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (!exists || access(path_.c_str(), W_OK) == 0) {
    target_ = exists ? std::filesystem::canonical(path_).string() : path_;
    temporary_ = std::filesystem::path(target_).replace_filename(
        fmt::format(".svmip-{:08x}.tmp", std::random_device()()));
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (exists && descriptor_ >= 0) fchmod(descriptor_, status.st_mode);
  }
  if (descriptor_ < 0) fail();
  file_ = gzdopen(dup(descriptor_), path_.ends_with(".gz") ? "wb" : "wbT");
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) gzclose(file_);
  close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

OutputFile& OutputFile::operator<<(double value) {
  std::array<char, 32> text{};
  const char* end = fmt::format_to(text.data(), FMT_COMPILE("{}"), value + 0.0);
  return *this << std::string_view(text.data(), static_cast<std::size_t>(end - text.data()));
}

void OutputFile::flush() {
  if (gzfwrite(buffer_.data(), 1, buffer_.size(), file_) != buffer_.size()) fail();
  buffer_.clear();
}

void OutputFile::finish() {
  if (file_ == nullptr) return;
  flush();
  if (gzclose(std::exchange(file_, nullptr)) != Z_OK) fail();
  if (!temporary_.empty() && fsync(descriptor_) != 0) fail();
}

void OutputFile::commit() {
  finish();
  if (!temporary_.empty() && rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFile::fail() const {
  if (path_ == "-")
    throw FileError("cannot write the result: {}", std::generic_category().message(errno));
  throw FileError("cannot write {}: {}; check that the folder exists, is writable and has room",
                  path_, std::generic_category().message(errno));
}

void write_file(const std::string& path, std::string_view text) {
  OutputFile file(path);
  file << text;
  file.commit();
}

void require_writable(const std::string& path) {
  // Opening and closing a pipe would tell its reader that the output has ended.
  std::error_code unknown;
  if (!std::filesystem::is_fifo(path, unknown)) const OutputFile trial(path);
}

}  // namespace svmip
