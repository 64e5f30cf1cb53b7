// Files that earlier releases stored. Each NAME.expected is what that release's predict wrote.
#include <boost/test/unit_test.hpp>

#include "support/json.hpp"

namespace svmip::test {

BOOST_FIXTURE_TEST_SUITE(stored, Project)

BOOST_AUTO_TEST_CASE(rules_from_before_column_types_predict_as_they_did) {
  run(fmt::format("cp {}/members* .", shell_command({source_path("tests/fixtures/v2")})));
  for (const std::string name : {"members", "members-kernel"}) {
    const Output output =
        shell(fmt::format("svmip predict {}.rule.json members.csv | cut -c1-14", name));
    BOOST_CHECK_EQUAL(output.out, text_of(path(name + ".expected")));
  }
}

BOOST_AUTO_TEST_CASE(files_with_column_types_open) {
  run(fmt::format("cp {0}/v2/members.csv {0}/v4/* .",
                  shell_command({source_path("tests/fixtures")})));
  BOOST_CHECK_EQUAL(shell("svmip predict members.rule.json members.csv | cut -c1-14").out,
                    text_of(path("members.expected")));
  const double optimum =
      json_of(*this, "svmip train members.csv -f lpsvm --scale standard").at("objective");
  check_result(json_of(*this, "svmip update members.state"), "optimal", optimum);
  check_close(json_of(*this, "svmip decode members.lp members.sol").at("objective"), optimum);
}

BOOST_AUTO_TEST_CASE(a_rule_with_a_threshold_opens) {
  run(fmt::format("cp {0}/v2/members.csv {0}/v5/members* .",
                  shell_command({source_path("tests/fixtures")})));
  BOOST_CHECK_EQUAL(shell("svmip predict members.rule.json members.csv | cut -c1-14").out,
                    text_of(path("members.expected")));
}

BOOST_AUTO_TEST_CASE(files_with_items_and_points_open) {
  run(fmt::format("cp {0}/v2/members.csv {0}/v5/card* .",
                  shell_command({source_path("tests/fixtures")})));
  BOOST_CHECK_EQUAL(shell("svmip predict card.json members.csv | cut -d, -f1,4").out,
                    text_of(path("card.expected")));
  const auto fresh =
      json_of(*this, "svmip train members.csv -f lpsvm --thresholds 2 --points 2 --max-features 2");
  for (const char* command : {"svmip update card.state", "svmip decode card.lp card.sol"}) {
    const auto result = json_of(*this, command);
    check_close(result.at("objective"), fresh.at("objective"));
    BOOST_CHECK_EQUAL(result.at("points").size(), fresh.at("points").size());
  }
}

// Each folder holds a search that was stopped, with parts of the kind that it is named for.
BOOST_AUTO_TEST_CASE(checkpoints_go_on_to_the_optimum) {
  run(fmt::format("cp -r {}/* .", shell_command({source_path("tests/fixtures/v5/proofs")})));
  for (const auto& [folder, flags] : std::map<std::string, std::string>{
           {"cards", "-f svm-sq --thresholds 4 --points 3 --max-features 3"},
           {"cells", "-f svmip1"},
           {"conflicts", "-f svm-01 -C 10"},
           {"gram", "-f svmip2 -C 10 --kernel rbf"},
           {"subsets", "-f lpsvm --max-features 3"}}) {
    const std::string train = fmt::format("svmip train {}.csv {}", folder, flags);
    const auto resumed = json_of(*this, fmt::format("{} --checkpoint {}", train, folder));
    check_result(resumed, "optimal", json_of(*this, train).at("objective"));
    BOOST_CHECK_EQUAL(resumed.at("warnings").dump().find("checkpoint"), std::string::npos);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
