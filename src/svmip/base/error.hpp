// base/ holds what every layer shares: errors, options, results, tolerances and deadlines.
#pragma once

#include <memory>
#include <stdexcept>
#include <utility>

#include "svmip/base/message.hpp"

namespace svmip {

/// Base of all that svmip throws. The message gives the place, the cause and the remedy.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : Error(std::make_shared<const Message>(Message(format, std::forward<Args>(args)...))) {}

  /// The kind of error. Unlike the wording, it never changes.
  [[nodiscard]] virtual std::string_view code() const { return "error"; }
  /// what(), with the options that it concerns.
  [[nodiscard]] const Message& message() const { return *message_; }

 private:
  explicit Error(std::shared_ptr<const Message> message)
      : std::runtime_error(message->text()), message_(std::move(message)) {}

  std::shared_ptr<const Message> message_;
};

/// Bad options or a missing solver, and the two kinds below.
class InputError : public Error {
 public:
  using Error::Error;
  [[nodiscard]] std::string_view code() const override { return "bad-request"; }
};

/// Examples that cannot be used as they are.
class DataError : public InputError {
 public:
  using InputError::InputError;
  [[nodiscard]] std::string_view code() const override { return "bad-data"; }
};

/// A file that cannot be read or written, or whose format is broken.
class FileError : public InputError {
 public:
  using InputError::InputError;
  [[nodiscard]] std::string_view code() const override { return "bad-file"; }
};

/// A solution that does not satisfy the model it is said to solve.
class CheckError : public Error {
 public:
  using Error::Error;
  [[nodiscard]] std::string_view code() const override { return "check-failed"; }
};

/// A solver that broke. Infeasibility and time limits are results, not errors.
class SolverError : public Error {
 public:
  using Error::Error;
  [[nodiscard]] std::string_view code() const override { return "solver-failed"; }
};

/// Notices as plain text.
using Notices = std::vector<std::string>;

}  // namespace svmip
