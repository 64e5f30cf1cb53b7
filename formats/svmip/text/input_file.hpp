#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "svmip/base/error.hpp"
#include "svmip/base/outputs.hpp"
#include "svmip/text/limits.hpp"

struct gzFile_s;

namespace svmip {

/// A file read line by line. It may be gzipped, and "-" is standard input. Lines end in LF, CRLF
/// or CR, and a UTF-8 byte-order mark is skipped at the start of each, where joining files leaves
/// them.
class InputFile {
 public:
  explicit InputFile(std::string path);
  /// Reads `text` as if it were the file `name`.
  static InputFile from_text(std::string name, std::string text);

  /// The rest of the file as UTF-8, from a charset that iconv knows.
  InputFile decoded(const std::string& charset);

  /// False at the end. `line` has no line end and is valid until the next call.
  bool next(std::string_view& line);
  /// The bytes that come next, unconsumed: `size` or more, unless the file ends first.
  std::string_view peek(std::size_t size);
  /// For a file that swells as it is parsed: less of it is unpacked, if it is far smaller than its
  /// text.
  void distrust() { trusted_size_ = kTrustedUnpacked / 10; }
  /// All the bytes that are left.
  std::string_view rest();

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Of the line last returned, from 1.
  [[nodiscard]] std::size_t line_number() const { return line_number_; }
  /// Whether that line had a line end, as the last line of a cut-off file has not.
  [[nodiscard]] bool line_complete() const { return line_complete_; }
  [[nodiscard]] bool compressed() const;
  [[nodiscard]] const Sources& sources() const { return sources_; }

  /// Fails if a name from that line is over the limit.
  void require_short(std::string_view name) const;
  /// Throws an InputError that names the file and the line.
  template <typename... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    throw FileError("{}:{}: {}", path_, line_number_, Message(format, std::forward<Args>(args)...));
  }

 private:
  struct Closer {
    void operator()(gzFile_s* file) const;
  };

  InputFile() = default;
  void require_modest() const;
  bool fill();

  std::string path_;
  std::unique_ptr<gzFile_s, Closer> file_;
  Sources sources_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t unpacked_ = 0;
  std::size_t trusted_size_ = kTrustedUnpacked;
  std::size_t line_number_ = 0;
  bool line_complete_ = true;
};

}  // namespace svmip
