#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace svmip {

/// Base of all that svmip throws. The message gives the place, the cause and the remedy.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Bad usage, a bad or unwritable file, or a missing solver.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A solution that does not satisfy the model it is said to solve.
class CheckError : public Error {
 public:
  using Error::Error;
};

/// A solver that broke. Infeasibility and time limits are results, not errors.
class SolverError : public Error {
 public:
  using Error::Error;
};

/// Things the user should be told. Libraries collect them; the caller prints them.
using Notices = std::vector<std::string>;

}  // namespace svmip
