#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "svmip/base/outputs.hpp"

struct gzFile_s;

namespace svmip {

class StagedFile;

/// A file that appears whole or not at all, at commit() or at that of the thread's Transaction.
/// A name ending in .gz is compressed. "-", devices and pipes are written directly.
class OutputFile {
 public:
  /// Throws FileError if it would replace one of the sources, or a file of another kind.
  OutputFile(std::string path, FileKind kind, const Sources& sources = {});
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

  void commit();

 private:
  static constexpr std::size_t kBufferSize = 1U << 18U;

  void flush();

  std::string path_;
  FileKind kind_;
  std::unique_ptr<StagedFile> staged_;  // None if it is written directly.
  gzFile_s* file_ = nullptr;
  std::string buffer_;
};

void write_file(const std::string& path, std::string_view text, FileKind kind,
                const Sources& sources = {});

}  // namespace svmip
