#include "svmip/text/input_file.hpp"

#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "svmip/base/strings.hpp"
#include "svmip/text/limits.hpp"

namespace svmip {
namespace {

constexpr unsigned kChunk = 1U << 16U;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string system_message() { return std::generic_category().message(errno); }

}  // namespace

void InputFile::Closer::operator()(gzFile_s* file) const { gzclose(file); }

InputFile::InputFile(std::string path)
    : path_(std::move(path)),
      file_(path_ == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path_.c_str(), "rbe")) {
  if (!file_) throw FileError("cannot read {}: {}; check the path", path_, system_message());
  struct stat status {};
  if ((path_ == "-" ? fstat(STDIN_FILENO, &status) : stat(path_.c_str(), &status)) == 0 &&
      S_ISREG(status.st_mode)) {
    sources_.open_to_all = (status.st_mode & S_IROTH) != 0;
    if ((status.st_mode & S_IRGRP) != 0) sources_.group = status.st_gid;
    if (path_ != "-") sources_.paths = {std::filesystem::absolute(path_)};
  }
  if (path_ == "-") path_ = "<stdin>";
}

InputFile InputFile::from_text(std::string name, std::string text) {
  InputFile input;
  input.path_ = std::move(name);
  input.buffer_ = std::move(text);
  return input;
}

InputFile InputFile::decoded(const std::string& charset) {
  iconv_t opened = iconv_open("UTF-8", charset.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw InputError("`charset` {}: no such encoding; 'iconv -l' lists them", excerpt(charset));
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string source(rest());
  std::string text(4 * source.size(), '\0');
  char* from = source.data();
  char* to = text.data();
  std::size_t from_left = source.size();
  std::size_t to_left = text.size();
  iconv(converter.get(), &from, &from_left, &to, &to_left);
  text.resize(text.size() - to_left);
  if (from_left > 0) {
    throw FileError("{}:{}: this is not {} text; check `charset`", path_,
                    std::ranges::count(text, '\n') + 1, excerpt(charset));
  }
  InputFile decoded = from_text(path_, std::move(text));
  decoded.sources_ = sources_;
  return decoded;
}

bool InputFile::compressed() const { return file_ && gzdirect(file_.get()) == 0; }

void InputFile::require_modest() const {
  const bool huge = unpacked_ > kMostUnpacked;
  if (!huge && unpacked_ / kMostExpansion <= static_cast<std::size_t>(gzoffset(file_.get())))
    return;
  throw FileError(
      "{}: it unpacks to over {} MB{}; check that this is the right file, or unpack it first",
      path_, (huge ? kMostUnpacked : trusted_size_) / 1'000'000,
      huge ? "" : fmt::format(", and over {} times its size", kMostExpansion));
}

bool InputFile::fill() {
  if (!file_) return false;
  buffer_.erase(0, start_);
  start_ = 0;
  const std::size_t size = buffer_.size();
  buffer_.resize(size + kChunk);
  const int count = gzread(file_.get(), buffer_.data() + size, kChunk);
  int code = Z_OK;
  gzerror(file_.get(), &code);
  if (code == Z_ERRNO)
    throw FileError("cannot read {}: {}; check the path", path_, system_message());
  if (code != Z_OK)
    throw FileError("{}: the gzip data is cut off or damaged; copy the file again", path_);
  buffer_.resize(size + static_cast<std::size_t>(count));
  unpacked_ += static_cast<std::size_t>(count);
  if (unpacked_ > trusted_size_ && compressed()) require_modest();
  return count > 0;
}

std::string_view InputFile::peek(std::size_t size) {
  while (buffer_.size() - start_ < std::max<std::size_t>(size, 3) && fill()) {
  }
  const std::string_view bytes = std::string_view(buffer_).substr(start_);
  return line_number_ == 0 && bytes.starts_with(kByteOrderMark) ? bytes.substr(3) : bytes;
}

std::string_view InputFile::rest() {
  while (fill()) {
  }
  return peek(0);
}

bool InputFile::next(std::string_view& line) {
  std::string_view bytes = peek(1);
  if (bytes.empty()) return false;
  // Lines are searched in windows, so that a file with no LF at all still takes linear time.
  std::size_t end = 0;
  while (end < bytes.size()) {
    const std::string_view window = bytes.substr(end, 512);
    const std::size_t feed = window.find('\n');
    const std::size_t stop = std::min(feed, window.substr(0, feed).find('\r'));
    end += std::min(stop, window.size());
    if (end > kLongestLine) {
      ++line_number_;
      fail(
          "the line is longer than the limit of {} MB; check that this is the right file, or break "
          "the line",
          kLongestLine / 1'000'000);
    }
    if (end + 2 > bytes.size()) bytes = peek(end + 2);
    if (stop != std::string_view::npos) break;
  }
  line = bytes.substr(0, end);
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  line_complete_ = end < bytes.size();
  const std::size_t used =
      std::min(bytes.size(), end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1));
  start_ = static_cast<std::size_t>(bytes.data() - buffer_.data()) + used;
  ++line_number_;
  return true;
}

void InputFile::require_short(std::string_view name) const {
  if (name.size() > kLongestName) {
    fail("'{}' is longer than the limit of {} characters for a name; shorten it", excerpt(name),
         kLongestName);
  }
}

}  // namespace svmip
