// train --state, update and update --stream.
#include <fmt/format.h>

#include <sstream>

#include "support/json.hpp"

namespace svmip::test {
namespace {

std::vector<nlohmann::json> answers_in(const std::string& text) {
  std::vector<nlohmann::json> answers;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) answers.push_back(nlohmann::json::parse(line));
  return answers;
}

}  // namespace

/// Sixty generated rows in g.csv, of which a.csv has the first forty and b.csv the rest.
struct Halves : Scratch {
  Halves() {
    run("svmip generate twonorm -n 60 --outliers 0 -o g.csv && head -41 g.csv > a.csv && sed 2,41d "
        "g.csv > b.csv && "
        "svmip train a.csv -f lpsvm --state s");
  }
};

BOOST_FIXTURE_TEST_SUITE(update, Halves)

BOOST_AUTO_TEST_CASE(an_update_equals_training_on_what_is_left) {
  for (const char* flags : {"-f svm", "-f milpsvm-rl", "-f svm --kernel rbf", "-f gsvm2 -C 10",
                            "-f lpsvm --sign x1=+"}) {
    run(fmt::format("rm -f s; svmip train a.csv {} --state s", flags));
    const nlohmann::json updated =
        json_of(*this, "svmip update s --add b.csv --remove 2,5 -o r.json");
    check_result(
        updated, "optimal",
        json_of(*this, fmt::format("sed '3d;6d' g.csv | svmip train - {}", flags)).at("objective"));
    BOOST_CHECK(updated.at("examples") == 58 && updated.at("added").front() == 41);
    BOOST_CHECK_EQUAL(json_of(*this, "sed '3d;6d' g.csv | svmip predict r.json -").at("accuracy"),
                      updated.at("accuracy"));
    check_result(
        json_of(*this, "svmip update s --window 25"), "optimal",
        json_of(*this, fmt::format("sed 2,36d g.csv | svmip train - {}", flags)).at("objective"));
  }
}

BOOST_AUTO_TEST_CASE(preprocessing_stays_as_first_fitted) {
  run("svmip train a.csv -f svm --scale standard --state s -o first.json && svmip update s --add "
      "b.csv -o second.json");
  BOOST_CHECK_EQUAL(nlohmann::json::parse(text_of(path("first.json"))).at("preprocessing"),
                    nlohmann::json::parse(text_of(path("second.json"))).at("preprocessing"));
}

BOOST_AUTO_TEST_CASE(refusals_leave_the_state_unchanged) {
  const std::string before = text_of(path("s"));
  for (const auto& [command, part] :
       {std::pair("svmip update s --add b.csv --remove 99", "no example has the id 99"),
        {"svmip update s --remove 1.5", "whole number"},
        {"svmip update s --remove $(seq -s, 1 2 39)", "with no example"},
        {"echo 1,2,3,1 | svmip update s --add -", "4 columns"},
        {"echo 1,2 | svmip update s --add -", "no label"},
        {"echo 1,2,7 | svmip update s --add -", "new label"},
        {"svmip update s --add b.csv -o s", "another name"},
        {"ulimit -f 2; svmip update s --add b.csv", "cannot write s"},
        {"head -c 900 s > cut; svmip update cut", "truncated"},
        {R"(sed 's/"ids":.1,/"ids":[1.5,/' s > odd; svmip update odd)", "whole number"},
        {R"(sed 's/"ids":.1,/"ids":[3e58,/' s > odd; svmip update odd)", "whole number"},
        {R"(sed 's/"version":5/"version":4294967300/' s > odd; svmip update odd)", "whole number"},
        {R"(sed 's/"version":5/"version":99/' s > newer; svmip update newer)", "upgrade svmip"}}) {
    check_refused(*this, command, 2, part);
    BOOST_CHECK_MESSAGE(text_of(path("s")) == before, command);
  }
  BOOST_CHECK_EQUAL(shell("ls -A | grep -c 'lock$\\|tmp$'").out, "0\n");
}

BOOST_AUTO_TEST_CASE(a_stream_answers_each_event_and_outlives_bad_ones) {
  write("events",
        "{\"add\": [3, 3], \"label\": 1}\r\n\n{\"remove\": 77}\nnonsense\n"
        "{\"add\": {\"x2\": -50, \"x1\": -50}, \"label\": \"1\"}\n{\"add\": [1], \"label\": "
        "1}\n{\"remove\": [41, 42]}");
  const Output output = shell("svmip update s --stream < events");
  BOOST_CHECK_EQUAL(output.exit_code, 2);
  const std::vector<nlohmann::json> answers = answers_in(output.out);
  BOOST_REQUIRE_EQUAL(answers.size(), 6);
  BOOST_CHECK(answers[0].at("restart") == "warm" && answers[0].at("added").at(0) == 41);
  check_contains(answers[1].at("error"), "77");
  check_contains(answers[2].at("error"), "stdin:4");
  BOOST_CHECK_EQUAL(answers[3].at("restart"), "skipped");
  check_contains(answers[4].at("error"), "1 value");
  check_result(answers[5], "optimal", json_of(*this, "svmip train a.csv -f lpsvm").at("objective"));
}

BOOST_AUTO_TEST_CASE(a_stream_with_a_window_answers_before_the_next_event) {
  run(R"(mkfifo in out; svmip update s --stream --window 30 -o r.json < in > out &
exec 3> in 4< out
sed 1d b.csv | while IFS=, read -r a b y; do
  echo "{\"add\": [$a, $b], \"label\": $y}" >&3; read -r answer <&4; echo "$answer" > last
done
exec 3>&-; wait $!)");
  check_result(nlohmann::json::parse(text_of(path("last"))), "optimal",
               json_of(*this, "sed 2,31d g.csv | svmip train - -f lpsvm").at("objective"));
  BOOST_CHECK(exists("r.json"));
}

BOOST_AUTO_TEST_CASE(simultaneous_updates_all_count) {
  run("for row in $(sed 1d b.csv); do echo $row | svmip update s --add - & done; wait");
  const nlohmann::json result = json_of(*this, "svmip update s");
  BOOST_CHECK(result.at("examples") == 60 && result.at("restart") == "skipped");
  check_result(result, "optimal", json_of(*this, "svmip train g.csv -f lpsvm").at("objective"));
}

BOOST_AUTO_TEST_CASE(a_kill_loses_no_answered_event) {
  for (int delay = 2; delay < 30; delay += 3) {
    const int before = json_of(*this, "svmip update s").at("examples");
    const Output killed = shell(fmt::format(
        R"(while echo '{{"add": [-9, -9], "label": 1}}'; do sleep 0.001; done | timeout -s KILL 0.{:02} svmip update s --stream | wc -l)",
        delay));
    BOOST_CHECK_GE(json_of(*this, "svmip update s").at("examples"), before + std::stoi(killed.out));
  }
}

BOOST_AUTO_TEST_CASE(a_state_of_format_version_1_opens) {
  run(fmt::format("cp -r {}/* .", shell_command({source_path("tests/fixtures/v1")})));
  const nlohmann::json kept = json_of(*this, "svmip update plants.state");
  BOOST_CHECK(kept.at("restart") == "skipped" && kept.at("examples") == 7);
  check_result(
      json_of(*this, "svmip update plants.state --add plants.csv"), "optimal",
      json_of(*this, "svmip train plants.csv -f svm -C 20 --scale standard").at("objective"));
}

BOOST_AUTO_TEST_CASE(files_of_format_version_2_open) {
  run(fmt::format("cp -r {}/* .", shell_command({source_path("tests/fixtures/v2")})));
  const nlohmann::json kept = json_of(*this, "svmip update twenty.state");
  check_result(kept, "optimal", 23.71311);
  BOOST_CHECK(kept.at("restart") == "skipped" && kept.at("proof") == "solver");
  const nlohmann::json decoded = json_of(*this, "svmip decode unsettled.lp unsettled.sol");
  check_result(decoded, "feasible", 28);
  check_contains(decoded.at("warnings").dump(), "separability could not be settled");
}

// The classes are 0.1 apart, so the hard margin has w = 20 and costs 200.
BOOST_AUTO_TEST_CASE(an_automatic_margin_is_optimal_only_once_separability_is_settled) {
  write("s.csv", "a,b,label\n0,0,0\n0,1,0\n0.1,0,1\n0.1,1,1\n");
  BOOST_CHECK_EQUAL(
      json_of(*this, "svmip train s.csv -f svm --margin auto --time-limit 0 --state first")
          .at("status"),
      "feasible");
  check_result(json_of(*this, "svmip update first"), "optimal", 200);
  for (const char* far : {"1e9", "1e11", "1e13", "1e15"}) {
    for (const char* state : {"", "--state s"}) {
      const nlohmann::json result =
          json_of(*this, fmt::format("rm -f s; echo {},0,1 | cat s.csv - | svmip train - --scale "
                                     "none -f svm --margin auto {}",
                                     far, state));
      if (result.at("status") != "feasible") check_result(result, "optimal", 200);
    }
  }
}

BOOST_AUTO_TEST_CASE(an_update_whose_rule_cannot_be_written_leaves_the_state) {
  run("cp s before");
  check_refused(*this, "svmip update s --remove 1 -o /dev/full", 2, "cannot write");
  run("cmp s before");
  check_refused(*this, "svmip update s --remove 1 > /dev/full", 2, "s has been updated");
  check_refused(*this, R"(echo '{"remove": 2}' | svmip update s --stream > /dev/full)", 2,
                "up to line 1");
  BOOST_CHECK_EQUAL(json_of(*this, "svmip update s").at("examples"), 38);
}

BOOST_AUTO_TEST_CASE(a_stored_rule_cannot_choose_its_own_margin) {
  write("six.csv", "x,label\n-2,a\n-1,a\n0.5,a\n-0.5,b\n1,b\n2,b\n");
  for (const char* flags : {"--max-features 1", "", "-f svm", "-f lpsvm-01"}) {
    const double optimum =
        json_of(*this, fmt::format("rm s; svmip train six.csv {} --state s", flags))
            .at("objective");
    run(R"(grep -q '"r":1.0' s && sed -i 's/"r":1.0/"r":0.5/' s)");
    check_result(json_of(*this, "svmip update s"), "optimal", optimum);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
