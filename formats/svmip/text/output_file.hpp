#pragma once

#include <memory>
#include <string>
#include <string_view>

struct gzFile_s;

namespace svmip {

/// A file that appears whole or not at all: it is written beside its target and renamed by
/// commit(). A name ending in .gz is compressed. "-", devices and pipes are written directly.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  OutputFile& operator<<(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= kBufferSize) flush();
    return *this;
  }
  /// The shortest text that reads back as exactly this number.
  OutputFile& operator<<(double value);

  /// Gets the bytes on to the disk. With several files, finish all before committing any.
  void finish();
  void commit();

 private:
  static constexpr std::size_t kBufferSize = 1U << 18U;

  void flush();
  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;     // The path with links followed.
  std::string temporary_;  // Empty if there is nothing to rename.
  int descriptor_ = -1;
  gzFile_s* file_ = nullptr;
  std::string buffer_;
};

void write_file(const std::string& path, std::string_view text);

/// Fails now, before any long work, if `path` cannot be written.
void require_writable(const std::string& path);

}  // namespace svmip
