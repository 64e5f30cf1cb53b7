#pragma once

#include <boost/test/unit_test.hpp>
#include <functional>
#include <string>
#include <vector>

#include "svmip/base/strings.hpp"
#include "svmip/model/model.hpp"
#include "svmip/solvers/external/process.hpp"

namespace svmip::test {

std::string source_path(const std::string& name);
std::string shared_path(const std::string& name);
std::string coin_sample(const std::string& name);
std::string program_path();
std::string build_path();

/// False, with the skip recorded for "make test" to list, if the file or program is absent. Where
/// SVMIP_NO_SKIPS is set, that is a failure.
bool have_file(const std::string& path);
bool have_program(const std::string& name);
/// Whether the solver's Python package is there, in SVMIP_PYTHON or else python3.
bool have_package(const std::string& solver);

std::string text_of(const std::string& path);
/// From MPS text if it starts with NAME, and otherwise from LP text.
Model model_of(const std::string& text);

void check_close(double found, double expected, double relative = 1e-4);
void check_contains(const std::string& text, std::string_view part);
/// The message of the Error that `action` throws. It is a failure if there is none.
std::string error_of(const std::function<void()>& action);

struct Output {
  int exit_code = 0;
  std::string out;
  std::string err;
};

/// A folder for one test case.
class Scratch {
 public:
  [[nodiscard]] std::string path(const std::string& name) const { return folder_.file(name); }
  std::string write(const std::string& name, std::string_view text) const;
  void script(const std::string& name, const std::string& body) const;
  [[nodiscard]] bool exists(const std::string& name) const;
  /// Runs a shell command here, with svmip and this folder's bin/ first on PATH.
  [[nodiscard]] Output shell(const std::string& command) const;
  /// The same, for a command that must succeed.
  void run(const std::string& command) const;

 private:
  WorkFolder folder_;
};

}  // namespace svmip::test
