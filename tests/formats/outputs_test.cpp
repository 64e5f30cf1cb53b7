// Nothing is lost, mixed or leaked.
#include <boost/test/unit_test.hpp>

#include "support/json.hpp"
#include "svmip/svmip.hpp"

namespace svmip::test {
namespace {

/// The name, mode and checksum of every file.
std::string listing(const Scratch& scratch) {
  return scratch
      .shell(
          "find . -type f ! -name .out ! -name .err | sort | xargs -I{} sh -c 'stat -c %a {}; "
          "cksum {}'")
      .out;
}

void check_harmless(const Scratch& scratch, const std::string& command, int code,
                    std::string_view cause) {
  const std::string before = listing(scratch);
  check_refused(scratch, command, code, cause);
  BOOST_CHECK_EQUAL(listing(scratch), before);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(outputs, Project)

BOOST_AUTO_TEST_CASE(an_output_replaces_only_its_own_kind) {
  const std::vector<std::string> commands{"train t.csv -f svm -o @",
                                          "train t.csv -f svm --state @",
                                          "train t.csv -f svm --report @",
                                          "predict r.json t.csv -o @",
                                          "diagnose r.json t.csv -o @",
                                          "suspects t.csv -o @",
                                          "deploy r.json --to sql -o @",
                                          "deploy r.json --to libsvm -o @",
                                          "generate twonorm -o @",
                                          "convert m.lp @",
                                          "solve m.lp -o @",
                                          "solve m.lp --duals @"};
  run("svmip train t.csv -f svm -o r.json && svmip export t.csv -f lpsvm -o m.lp");
  const auto writing = [&](std::size_t k, std::size_t file) {
    std::string command = "svmip " + commands[k];
    return command.replace(command.find('@'), 1, fmt::format("out{}.lp", file));
  };
  for (std::size_t k = 0; k < commands.size(); ++k)
    run(fmt::format(": > out{0}.lp && {1} && {1}", k, writing(k, k)));
  const std::string before = listing(*this);
  for (std::size_t k = 0; k < commands.size(); ++k) {
    for (std::size_t other = 0; other < commands.size(); ++other) {
      if (other != k) check_refused(*this, writing(k, other), 2, "would lose what it holds");
    }
  }
  BOOST_CHECK_EQUAL(listing(*this), before);
}

BOOST_AUTO_TEST_CASE(the_library_keeps_its_inputs) {
  run("svmip export t.csv -o m.lp && ln -s m.lp link.lp && cp t.csv n.start.txt && cp t.csv "
      "o.lp.svmip.json");
  const std::string before = listing(*this);
  check_contains(error_of([&] { convert(path("m.lp"), path("link.lp")); }), "is an input");
  const Data data = Data::read(path("t.csv"));
  const Result result = train(data, {.formulation = "svm"});
  check_contains(error_of([&] { result.rule->save(path("t.csv")); }), "is an input");
  check_contains(error_of([&] { export_model(data, {}, {.path = path("n.lp"), .target = "cbc"}); }),
                 "not a solution or a start");
  check_contains(error_of([&] { export_model(data, {}, {path("o.lp")}); }), "not a manifest");
  BOOST_CHECK_EQUAL(listing(*this), before);
}

BOOST_AUTO_TEST_CASE(a_state_is_not_replaced_by_one_that_lacks_its_examples) {
  run("svmip train t.csv -f svm --state s && svmip train t.csv -f lpsvm --scale standard --state "
      "s");
  run("svmip generate twonorm -n 20 -o other.csv");
  check_harmless(*this, "svmip train other.csv -f svm --state s", 2, "the state of other examples");
  run("svmip update s --add t.csv");
  check_harmless(*this, "svmip train t.csv -f svm --state s", 2, "the state of other examples");
}

BOOST_AUTO_TEST_CASE(a_command_that_fails_or_is_stopped_replaces_nothing) {
  run("svmip train t.csv -f svm --state s -o r.json && svmip generate twonorm -n 500 -d 12 -o "
      "hard.csv");
  check_harmless(*this, "svmip train t.csv -f lpsvm --state s -o /dev/full", 2, "cannot write");
  check_harmless(*this, "svmip update s --remove 1 -o r.json --report /dev/full", 2,
                 "cannot write");
  check_harmless(*this,
                 "exec 9> s.lock; flock 9; timeout --preserve-status 1 svmip train t.csv -f lpsvm "
                 "--state s 9>&-; "
                 "code=$?; rm s.lock; exit $code",
                 4, "stopped while waiting");
  check_harmless(*this,
                 "timeout --preserve-status 1 svmip train hard.csv --time-limit 100 -o r.json", 4,
                 "r.json is as it was");
  for (const char* signal : {"TERM", "KILL"}) {
    const std::string before = listing(*this);
    BOOST_CHECK_NE(
        shell(fmt::format("timeout -s {} 0.5 svmip generate twonorm -n 1000000 -d 4 -o big.csv.gz",
                          signal))
            .exit_code,
        0);
    BOOST_CHECK_EQUAL(listing(*this), before);
  }
}

BOOST_AUTO_TEST_CASE(a_killed_command_leaves_no_solver_running) {
  script("scip", fmt::format("sleep 60 & echo $! > {}; wait", shell_command({path("pid")})));
  run("svmip train t.csv --solver scip & for i in $(seq 200); do [ -s pid ] || sleep 0.05; done; "
      "kill -9 $!");
  BOOST_CHECK_EQUAL(shell("for i in $(seq 100); do grep -qs '^State:.[RS]' /proc/$(cat pid)/status "
                          "|| [ -e svmip-* ] || "
                          "exit 0; sleep 0.05; done; exit 1")
                        .exit_code,
                    0);
  BOOST_CHECK(exists("pid"));
}

BOOST_AUTO_TEST_CASE(a_file_of_rows_is_no_more_readable_than_they_were) {
  run("umask 022; chmod 600 t.csv && svmip train t.csv -f svm --kernel rbf --state s -o k.json "
      "--report k.html && "
      "svmip export t.csv --target cbc -o m.lp && svmip convert m.lp n.mps && svmip update s "
      "--remove 1 && "
      "svmip deploy k.json --to libsvm -o k.model && svmip train t.csv -f svm -o r.json && "
      "svmip diagnose r.json t.csv -o margins.csv");
  BOOST_CHECK_EQUAL(shell("stat -c %a s k.json k.html m.lp m.lp.svmip.json m.start.txt n.mps "
                          "k.model margins.csv | sort -u")
                        .out,
                    "600\n");
  BOOST_CHECK_EQUAL(shell("stat -c %a r.json").out, "644\n");
  run("umask 022; cp t.csv open.csv && chmod 644 open.csv && svmip train open.csv -f svm --state "
      "o");
  BOOST_CHECK_EQUAL(
      shell("stat -c %a o; chmod 640 t.csv; svmip update o --add t.csv > log; stat -c %a o").out,
      "644\n640\n");
}

BOOST_AUTO_TEST_CASE(a_state_forgets_a_removed_row_and_can_learn_it_again) {
  const std::string rare = "secret,0,1\n";
  write("c.csv", "c,x,label\n" + rare + "u,1,1\nu,2,1\nu,-1,0\nv,-2,0\nv,0.5,0\n");
  write("again.csv", "c,x,label\n" + rare);
  const double whole = json_of(*this, "svmip train c.csv -f svm -C 10 --state s").at("objective");
  run("svmip update s --remove 1 -o r.json");
  BOOST_CHECK(!contains(text_of(path("s")) + text_of(path("r.json")), "secret"));
  check_result(json_of(*this, "svmip update s --add again.csv"), "optimal", whole);
}

BOOST_AUTO_TEST_CASE(a_study_grows_and_never_mixes) {
  run("svmip export t.csv -f lpsvm --target cbc -o study/ && svmip export t.csv -f lpsvm --grid "
      "1,2 --target cbc -o study/ && "
      "svmip export t.csv -f linfsvm --target cbc -o study/ && svmip generate twonorm -n 20 -o "
      "other.csv");
  BOOST_CHECK_EQUAL(json_of(*this, "svmip decode study").at("models").size(), 3);
  BOOST_CHECK_EQUAL(shell("wc -l < study/commands.txt").out, "3\n");
  run("mkdir b && cp other.csv b/t.csv");
  check_harmless(*this, "svmip export b/t.csv -f lpsvm --grid 1,5 --target cbc -o study/", 2,
                 "other data");
  check_harmless(*this, "svmip export b/t.csv -f gsvm1 --target cbc -o study/", 2, "other data");
  check_harmless(*this, "svmip export t.csv -f lpsvm --margin hard --target cbc -o study/", 2,
                 "another model of the same name");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
