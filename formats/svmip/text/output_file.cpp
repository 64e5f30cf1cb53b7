#include "svmip/text/output_file.hpp"

#include <fcntl.h>
#include <fmt/compile.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <utility>

#include "svmip/base/error.hpp"
#include "svmip/text/file_kind.hpp"
#include "svmip/text/staged_file.hpp"

namespace svmip {

namespace {

/// Signals to this thread wait while it lives.
class SignalsHeld {
 public:
  SignalsHeld() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  ~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

void put_in_place(std::vector<std::unique_ptr<StagedFile>>&& files) {
  const SignalsHeld held;
  const std::vector<std::unique_ptr<StagedFile>> staged = std::move(files);
  for (const auto& file : staged) file->prepare();
  for (const auto& file : staged) file->take_place();
}

}  // namespace

struct Transaction::Pending {
  std::vector<std::shared_ptr<const void>> resources;
  std::vector<std::unique_ptr<StagedFile>> files;
};

thread_local Transaction::Pending* Transaction::outermost_ = nullptr;

Transaction::Transaction() : own_(outermost_ == nullptr ? std::make_unique<Pending>() : nullptr) {
  if (own_) outermost_ = own_.get();
}

Transaction::~Transaction() {
  if (own_) outermost_ = nullptr;
}

void Transaction::hold(std::shared_ptr<const void> resource) {
  outermost_->resources.push_back(std::move(resource));
}

void Transaction::commit(Existing existing) {
  if (!own_) return;
  for (const auto& file : own_->files) {
    if (existing == Existing::Refuse && std::filesystem::exists(file->path()))
      throw SolverError("stopped before the end, so {} is as it was, and nothing was saved",
                        file->path());
  }
  put_in_place(std::exchange(own_->files, {}));
  own_->resources.clear();
}

OutputFile::OutputFile(std::string path, FileKind kind, const Sources& sources)
    : path_(std::move(path)), kind_(kind) {
  require_replaceable(path_, kind, sources);
  struct stat status {};
  int descriptor = -1;
  if (path_ == "-" || path_ == "/dev/stdout") {
    descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  } else if (path_.empty() || (stat(path_.c_str(), &status) == 0 && !S_ISREG(status.st_mode))) {
    descriptor = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    staged_ = std::make_unique<StagedFile>(path_, sources);
    descriptor = fcntl(staged_->descriptor(), F_DUPFD_CLOEXEC, 0);
  }
  if (descriptor < 0) fail_to_write(path_);
  file_ = gzdopen(descriptor, path_.ends_with(".gz") ? "wb" : "wbT");
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) gzclose(file_);
}

OutputFile& OutputFile::operator<<(double value) {
  std::array<char, 32> text{};
  const char* end = fmt::format_to(text.data(), FMT_COMPILE("{}"), value + 0.0);
  return *this << std::string_view(text.data(), static_cast<std::size_t>(end - text.data()));
}

void OutputFile::flush() {
  if (gzfwrite(buffer_.data(), 1, buffer_.size(), file_) != buffer_.size()) fail_to_write(path_);
  buffer_.clear();
}

void OutputFile::commit() {
  flush();
  if (gzclose(std::exchange(file_, nullptr)) != Z_OK) fail_to_write(path_);
  if (!staged_) return;
  if (fsync(staged_->descriptor()) != 0) fail_to_write(path_);
  Transaction::Pending alone;
  const bool waits = Transaction::outermost_ != nullptr && kind_ != FileKind::Scratch &&
                     kind_ != FileKind::TuningCell;
  (waits ? *Transaction::outermost_ : alone).files.push_back(std::move(staged_));
  put_in_place(std::move(alone.files));
}

void write_file(const std::string& path, std::string_view text, FileKind kind,
                const Sources& sources) {
  OutputFile file(path, kind, sources);
  file << text;
  file.commit();
}

void check_outputs(const std::vector<PlannedOutput>& outputs,
                   const std::vector<std::string>& inputs) {
  Sources taken{inputs};
  for (const auto& [path, kind] : outputs) {
    // Opening and closing a pipe would tell its reader that the output has ended.
    std::error_code unknown;
    if (!std::filesystem::is_fifo(path, unknown)) const OutputFile trial(path, kind, taken);
    taken.paths.push_back(path);
  }
}

}  // namespace svmip
