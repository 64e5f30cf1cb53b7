// The example programs, and svmip as others get it: installed, as a Debian package, or fetched.
#include <fmt/format.h>

#include "support/json.hpp"

namespace svmip::test {
namespace {

/// Trains, exports, solves and decodes with the program at this path.
void check_program(const Scratch& scratch, const std::string& program) {
  const nlohmann::json decoded = json_of(
      scratch, fmt::format("{{ {0} train t.csv && {0} export t.csv -C 2 -o 'a b.mps' && {0} solve "
                           "'a b.mps' -o 'a b.sol'; }} >&2 && {0} decode 'a b.mps' 'a b.sol'",
                           shell_command({program})));
  check_close(decoded.at("objective"), 23.71311);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(package, Project)

// The first six examples are 2 apart in x1, so w = (1, 0) costs 1, and giving up the seventh 2.
BOOST_AUTO_TEST_CASE(the_example_programs_find_known_optima) {
  BOOST_CHECK_EQUAL(shell("example_arrays").out, "(5, 0) is in class 1\nexample 7 is an outlier\n");
  check_contains(shell("example_osi").out, "optimal, with objective 3\n");
  // w = 1 costs 1, and the two outer examples are each 2 beyond the margin.
  BOOST_CHECK_EQUAL(shell("example_plugins").out, "my-osi proves the objective 1.4\n");
  const std::string solved = shell("example_own_rows").out;
  check_contains(solved, "spread");
  if (!have_program("glpsol")) return;
  run("glpsol --lp own_rows.lp -w own_rows.sol");
  BOOST_CHECK_EQUAL(shell("example_own_rows own_rows.sol").out, solved);
}

BOOST_AUTO_TEST_CASE(another_project_builds_against_the_installation) {
  run(fmt::format(
      "cmake --install {} --prefix \"$PWD/my prefix\" && cmake -S 'my "
      "prefix/share/doc/svmip/examples' -B b "
      "\"-DCMAKE_PREFIX_PATH=$PWD/my prefix\" && cmake --build b --target example_arrays",
      shell_command({build_path()})));
  check_contains(shell("b/example_arrays").out, "class 1");
  check_program(*this, "my prefix/bin/svmip");
  check_contains(text_of(path("my prefix/share/man/man1/svmip.1.gz")), "\n  \\-\\-shard");
  BOOST_CHECK_EQUAL(shell("find 'my prefix/include' -type f | wc -l").out, "33\n");
}

BOOST_AUTO_TEST_CASE(without_apt_or_root_the_packages_are_named) {
  const std::string command = "CONDA_PREFIX= /bin/sh " +
                              shell_command({source_path("tools/install-packages.sh")}) + " build";
  const Output without_apt = shell("PATH=/none " + command);
  script("apt-get", "touch installed");
  script("dpkg-query", "exit 1");
  script("id", "echo 1000");
  script("sudo", "exit 1");
  for (const Output& output : {without_apt, shell(command)}) {
    BOOST_CHECK_EQUAL(output.exit_code, 0);
    check_contains(output.out, "coinor-libcbc-dev");
  }
  BOOST_CHECK(!exists("installed"));
}

BOOST_AUTO_TEST_CASE(the_debian_package_names_its_dependencies_and_works) {
  if (!have_program("dpkg-shlibdeps")) return;
  run(fmt::format("cpack --config {} -B . && dpkg -x svmip_*.deb root",
                  shell_command({build_path() + "/CPackConfig.cmake"})));
  const std::string depends = shell("dpkg -f svmip_*.deb Depends").out;
  for (const char* name : {"coinor-libcbc", "libfmt-dev", "libpugixml", "zlib1g"})
    check_contains(depends, name);
  check_program(*this, "root/usr/bin/svmip");
}

// Configuring and compiling the user's file is enough: the library is built as it is here.
BOOST_AUTO_TEST_CASE(another_project_fetches_it_from_git) {
  if (!have_program("git")) return;
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
project(user CXX)
include(FetchContent)
FetchContent_Declare(svmip GIT_REPOSITORY file://${CMAKE_SOURCE_DIR}/copy GIT_TAG main)
FetchContent_MakeAvailable(svmip)
add_executable(user copy/examples/arrays.cpp)
target_link_libraries(user svmip::svmip)
)");
  run(
      fmt::format("s={}; git init -q -b main copy && cd copy && cp -r \"$s/CMakeLists.txt\" "
                  "\"$s/src\" \"$s/formats\" \"$s/tools\" \"$s/examples\" . && "
                  "git add . && git -c user.name=test -c user.email=test@example.invalid -c "
                  "commit.gpgsign=false commit -qm copy",
                  shell_command({source_path("")})));
  run("cmake -S . -B b -G 'Unix Makefiles' && make -C b copy/examples/arrays.o");
  BOOST_CHECK_EQUAL(shell("grep ^CMAKE_BUILD_TYPE b/CMakeCache.txt").out,
                    "CMAKE_BUILD_TYPE:STRING=\n");
}

BOOST_AUTO_TEST_CASE(a_build_that_would_fold_the_allowances_for_rounding_is_refused) {
  const std::string compile = shell_command({"c++", "-std=c++20", "-fsyntax-only", "-xc++",
                                             source_path("src/svmip/base/tolerances.hpp")});
  run(compile + " -O3");
  for (const char* flag : {" -Ofast", " -ffast-math", " -ffinite-math-only"})
    check_contains(shell(compile + flag).err, "need IEEE arithmetic");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
