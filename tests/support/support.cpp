#include "support.hpp"

#include <filesystem>
#include <fstream>

#include "svmip/lp/reader.hpp"
#include "svmip/mps/reader.hpp"
#include "svmip/solvers/external/command.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip::test {
namespace {

bool have(bool present, const std::string& what) {
  if (present) return true;
  const std::string test = boost::unit_test::framework::current_test_case().full_name();
  BOOST_CHECK_MESSAGE(std::getenv("SVMIP_NO_SKIPS") == nullptr, "missing " << what);
  std::ofstream(SVMIP_BUILD "/skipped.txt", std::ios::app)
      << "skipped in " << test << ": what needs " << what << "\n";
  return false;
}

}  // namespace

std::string source_path(const std::string& name) { return SVMIP_SOURCE "/" + name; }
std::string shared_path(const std::string& name) { return SVMIP_SHARED "/" + name; }
std::string coin_sample(const std::string& name) { return SVMIP_COIN_SAMPLES "/" + name; }
std::string build_path() { return SVMIP_BUILD; }
std::string program_path() { return SVMIP_BUILD "/bin/svmip"; }

bool have_file(const std::string& path) { return have(std::filesystem::exists(path), path); }
bool have_program(const std::string& name) { return have(find_program(name).has_value(), name); }

bool have_package(const std::string& solver) {
  Profile profile = profile_of(solver);
  profile.program = "no such program";
  return have(find_installed(profile).is_found, profile.package);
}

std::string text_of(const std::string& path) { return std::string(InputFile(path).rest()); }

Model model_of(const std::string& text) {
  InputFile input = InputFile::from_text("text", text);
  return (text.starts_with("NAME") ? read_mps(input) : read_lp(input)).model;
}

void check_close(double found, double expected, double relative) {
  BOOST_CHECK_MESSAGE(std::abs(found - expected) <= relative * std::max(std::abs(expected), 1e-2),
                      fmt::format("{} is not {}", found, expected));
}

void check_contains(const std::string& text, std::string_view part) {
  BOOST_CHECK_MESSAGE(contains(text, part), fmt::format("'{}' is not in: {}", part, text));
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  BOOST_ERROR("no error was thrown");
  return {};
}

std::string Scratch::write(const std::string& name, std::string_view text) const {
  write_file(path(name), text, FileKind::Scratch);
  return path(name);
}

void Scratch::script(const std::string& name, const std::string& body) const {
  std::filesystem::create_directory(path("bin"));
  std::filesystem::permissions(write("bin/" + name, "#!/bin/sh\n" + body + "\n"),
                               std::filesystem::perms::owner_all);
}

bool Scratch::exists(const std::string& name) const { return std::filesystem::exists(path(name)); }

Output Scratch::shell(const std::string& command) const {
  const std::string script =
      fmt::format("export PATH={}:{}:\"$PATH\" TMPDIR=\"$PWD\"\nexec 2>.err\n{}",
                  shell_command({path("bin")}), shell_command({SVMIP_BUILD "/bin"}), command);
  const ProcessEnd end =
      run_process({"sh", "-c", script}, {path(".out"), folder_.path(), Deadline(600)});
  return {end.signal == 0 ? end.exit_code : 128 + end.signal, text_of(path(".out")),
          text_of(path(".err"))};
}

void Scratch::run(const std::string& command) const {
  const Output output = shell(command);
  BOOST_REQUIRE_MESSAGE(output.exit_code == 0, command << "\n" << output.out << output.err);
}

}  // namespace svmip::test
