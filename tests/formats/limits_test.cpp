// Damaged and outsize input gets a refusal, and not all the memory or the stack.
#include "support/json.hpp"

namespace svmip::test {
namespace {

/// The command with 1 GB of memory and 20 s of processor time. Sanitizers reserve far more memory.
std::string capped(const std::string& command) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  return command;
#else
  return "ulimit -v 1000000; ulimit -t 20; " + command;
#endif
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(limits, Project)

BOOST_AUTO_TEST_CASE(deep_json_is_refused_by_every_reader) {
  const std::string deep(200'000, '[');
  write("deep.json", R"({"SolutionInfo": 1, "format":)" + deep + "\n");
  run("svmip export t.csv -o m.mps && svmip solve m.mps -o m.sol && svmip train t.csv --state s");
  for (const char* command :
       {"predict deep.json t.csv", "decode m.mps m.sol --manifest deep.json",
        "decode m.mps deep.json", "update deep.json", "solve m.mps --solver-config deep.json"}) {
    check_refused(*this, capped(fmt::format("svmip {}", command)), 2, "deep.json");
    check_refused(*this, capped(fmt::format("svmip {}", command)), 2, "the limit of 100");
  }
  const Output stream = shell(capped("svmip update s --stream < deep.json"));
  BOOST_CHECK_EQUAL(stream.exit_code, 2);
  check_contains(stream.out, "the limit of 100");
}

BOOST_AUTO_TEST_CASE(names_have_a_limit_that_is_far_above_any_solvers) {
  for (const auto& [length, exit_code] : {std::pair(4096U, 0), {4097U, 2}}) {
    const std::string name(length, 'x');
    write("n.lp", fmt::format("min\n {0}\nst\n {0} >= 1\nend\n", name));
    write("n.mps", fmt::format("NAME\nROWS\n N c\nCOLUMNS\n {} c 1\nENDATA\n", name));
    for (const char* file : {"n.lp", "n.mps"}) {
      const Output output = shell(fmt::format("svmip solve {}", file));
      BOOST_CHECK_EQUAL(output.exit_code, exit_code);
      if (exit_code != 0) check_contains(output.err, "4096 characters");
    }
  }
  write("b.lp", "min\n " + std::string(400'000, '[') + "\nend\n");
  check_refused(*this, capped("svmip solve b.lp"), 2, "b.lp:2");
}

BOOST_AUTO_TEST_CASE(an_endless_line_is_refused) {
  run("head -c 50000000 /dev/zero | tr '\\0' 1 | gzip > part; for k in $(seq 60); do cat part; "
      "done > line.gz; svmip train t.csv --state s");
  for (const std::string suffix : {"mps", "lp", "csv", "svm"}) {
    const std::string file = "line." + suffix + ".gz";
    const char* const command = suffix == "mps" || suffix == "lp" ? "solve" : "train";
    check_refused(*this, capped(fmt::format("cp line.gz {0}; svmip {1} {0}", file, command)), 2,
                  "100 MB");
  }
  check_refused(*this, capped("svmip predict line.gz t.csv"), 2, "100 MB");
  check_refused(*this, capped("zcat line.gz | svmip update s --stream"), 2, "100 MB");
}

// The optimum has w = (1, -1) and b = 0, with no use for the far feature.
BOOST_AUTO_TEST_CASE(a_large_feature_index_costs_little_memory) {
  write("far.svm", "1 1:1 9999999:0.1\n-1 2:1\n1 1:2\n-1 2:3\n");
  const Output output = shell(capped("svmip train far.svm -f lpsvm -C 10 --threads 1"));
  check_contains(output.out, "status     optimal");
  check_contains(output.out, "objective  2\n");
}

BOOST_AUTO_TEST_CASE(text_from_a_file_cannot_steer_the_terminal) {
  write("e.csv", "a\x1b[2J,label\n0,no\x1b[31m\n1,yes\xc2\x9b\n");
  const Output output = shell(
      "svmip train e.csv -C 10 -o r.json; svmip diagnose r.json e.csv; svmip train e.csv --label "
      "z");
  for (const std::string& text : {output.out, output.err})
    BOOST_CHECK(!contains(text, "\x1b") && !contains(text, "\xc2\x9b"));
  check_contains(output.out, "no\\x1b[31m");
  check_contains(shell("svmip predict r.json e.csv").out, "no\x1b[31m");
}

BOOST_AUTO_TEST_CASE(a_signal_to_a_stream_ends_its_solver) {
  run("svmip train t.csv --state s");
  script("scip", fmt::format("trap '' INT; sleep 500 & echo $! > {}; wait",
                             shell_command({path("child")})));
  write("event", R"({"add": [5, 5], "label": 1})"
                 "\n");
  for (const char* signal : {"TERM", "INT"}) {
    run(
        fmt::format("rm -f child; svmip update s --stream --solver scip --time-limit 500 < event & "
                    "until [ -s child ]; do sleep 0.1; done; kill -{} $!; wait $!; true",
                    signal));
    run("for try in 1 2 3 4 5; do grep -qs '^State:.S' /proc/$(cat child)/status || exit 0; sleep "
        "1; done; exit 1");
    BOOST_CHECK_EQUAL(shell("ls | grep -c svmip-").out, "0\n");
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
