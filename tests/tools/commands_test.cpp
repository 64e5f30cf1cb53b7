#include <fmt/format.h>

#include <algorithm>

#include "support/json.hpp"

namespace svmip::test {

BOOST_FIXTURE_TEST_SUITE(commands, Project)

BOOST_AUTO_TEST_CASE(the_readme_commands_run) {
  if (!have_program("cbc")) return;
  const Output output = shell(fmt::format(
      "sed -n '/^```sh/,/^```$/p' {} | grep -E '^(svmip|cbc) ' > readme.sh; sh -e readme.sh",
      shell_command({source_path("README.md")})));
  BOOST_CHECK_MESSAGE(output.exit_code == 0, output.err);
  check_contains(output.out, "status     optimal (cbc");
}

BOOST_AUTO_TEST_CASE(the_commands_in_the_manual_run) {
  for (const std::string page :
       {"updating", "diagnostics", "tuning", "budgets", "decisions", "proofs", "scorecards"}) {
    const Output output =
        shell(fmt::format("sed -n '/^```sh/,/^```$/p' {} | grep -v '^```' > page.sh; sh -e page.sh",
                          shell_command({source_path("docs/" + page + ".md")})));
    BOOST_CHECK_MESSAGE(output.exit_code == 0, output.err);
    check_contains(output.out, "status     optimal");
  }
}

BOOST_AUTO_TEST_CASE(the_study_in_the_manual_runs) {
  if (!have_program("cbc")) return;
  const Output output = shell(fmt::format("sed -n '/^```sh/,/^```$/p' {} | grep -v '^```' | sh -e",
                                          shell_command({source_path("docs/studies.md")})));
  BOOST_CHECK_MESSAGE(output.exit_code == 0, output.err);
  check_contains(output.out, "lpsvm-01_C10_bigm.mps,optimal,");
}

BOOST_AUTO_TEST_CASE(the_tutorial_shows_what_its_commands_print) {
  const std::string data = shared_path("data/uci/processed.cleveland.data");
  if (!have_file(data) || !have_program("sqlite3")) return;
  const std::string page = source_path("docs/tutorial.md");
  const Output output = shell(fmt::format(
      "cp {} . && sed -n '/^```sh/,/^```$/p' {} | grep -v '^```' > page.sh; sh -e page.sh",
      shell_command({data}), shell_command({page})));
  BOOST_CHECK_MESSAGE(output.exit_code == 0, output.err);
  for (const char* line : {"chosen     -f svm-sq -C 0.003 --scale standard --probability",
                           "AUC 0.8909", "about 0 of 202"}) {
    check_contains(output.out, line);
    check_contains(text_of(page), line);
  }
  // As numbers, because versions of SQLite print 15 or 17 digits.
  const auto first_scores = [](std::string text) {
    text.erase(0, text.find("id,decision_value,label,probability"));
    std::ranges::replace(text, ',', ' ');
    const std::vector<std::string_view> words = split_words(text);
    std::vector<double> scores;
    for (std::size_t k = 4; k < 8; ++k) scores.push_back(parse_number(words.at(k)).value());
    return scores;
  };
  const std::vector<double> printed = first_scores(output.out);
  const std::vector<double> shown = first_scores(text_of(page));
  for (std::size_t k = 0; k < shown.size(); ++k) check_close(printed[k], shown[k], 1e-6);
}

BOOST_AUTO_TEST_CASE(in_the_demo_outliers_ruin_only_the_plain_svm) {
  const Output output = shell(fmt::format("sh {} | sed -n 's/^accuracy \\([0-9.]*\\)%.*/\\1/p'",
                                          shell_command({source_path("examples/demo.sh")})));
  const std::vector<std::string_view> accuracies = split_words(output.out);
  BOOST_CHECK_LT(parse_number(accuracies.at(0)).value(), 70);
  BOOST_CHECK_GT(parse_number(accuracies.at(1)).value(), 82);
}

BOOST_AUTO_TEST_CASE(a_saved_rule_predicts_what_training_reported) {
  for (const char* flags : {"--scale standard", "-f svmip2 --kernel rbf --scale minmax",
                            "-f gsvm1 --kernel poly --coef0 1"}) {
    const nlohmann::json trained =
        json_of(*this, fmt::format("svmip train - {} -o r.json < t.csv", flags));
    for (const char* key : {"status", "objective", "bound", "gap", "seconds", "solver",
                            "formulation", "C", "examples", "features", "outliers"}) {
      BOOST_CHECK_MESSAGE(!trained.at(key).is_null(), key);
    }
    BOOST_CHECK_EQUAL(json_of(*this, "svmip predict r.json t.csv -o p.csv").at("accuracy"),
                      trained.at("accuracy"));
    BOOST_CHECK_EQUAL(shell("wc -l < p.csv").out, "21\n");
  }
  const nlohmann::json result = json_of(*this, "svmip train t.csv -C 2 --scale standard");
  const Output outliers =
      shell(fmt::format("awk -F, 'NR > 1 && $3 * ({} * $1 + {} * $2 + {}) < -1 {{ print NR - 1 }}' "
                        "t.csv | paste -sd,",
                        result.at("weights").at(0).dump(), result.at("weights").at(1).dump(),
                        result.at("intercept").dump()));
  BOOST_CHECK_EQUAL(result.at("outliers").dump(), fmt::format("[{}]", trim(outliers.out)));
}

BOOST_AUTO_TEST_CASE(exports_are_the_same_bytes_every_time) {
  run("svmip export t.csv -o a.lp.gz && svmip export t.csv -o b.lp.gz && cmp a.lp.gz b.lp.gz && "
      "cmp a.lp.gz.svmip.json b.lp.gz.svmip.json");
  check_contains(text_of(path("a.lp.gz")), "\\ svmip model milpsvm-rl (MILP)");
}

BOOST_AUTO_TEST_CASE(bad_usage_exits_with_2_and_leaves_nothing) {
  for (const auto& [flags, part] : {std::pair("-C 0", "-C must be a positive"),
                                    {"-C 1,5", "is not a number"},
                                    {"-f lpsvm --kernel rbf", "only the linear kernel"},
                                    {"-f nope", "choose one of svm,"},
                                    {"--solver clp", "MILP"},
                                    {"--solver spatial -f svm", "takes the ramp and 0-1 losses"},
                                    {"--nope", "--help"},
                                    {"-o no/r.json", "cannot write no/r.json"},
                                    {"-o t.csv", "is an input"},
                                    {"--time-limit -1", "must be from"}}) {
    check_refused(*this, fmt::format("svmip train t.csv -o r.json {}", flags), 2, part);
  }
  check_refused(*this, "svmip train absent.csv -o r.json", 2, "cannot read absent.csv");
  check_refused(*this, "svmip export t.csv -o m.txt", 2, ".mps");
  check_refused(*this, "printf '1,a\\n2,b\\n3,c\\n' | svmip export - -o m.mps", 2,
                "a, b, c; choose the positive ones with --positive");
  check_refused(*this, "svmip train t.csv > /dev/full", 2, "cannot write");
  BOOST_CHECK_EQUAL(shell("ls -A").out, ".err\n.out\nt.csv\n");
}

BOOST_AUTO_TEST_CASE(a_closed_pipe_costs_no_file) {
  for (const char* command : {"train", "tune"}) {
    // The data arrives only once the reader has closed the pipe.
    run(
        fmt::format("rm -f r.json gate; mkfifo gate; {{ cat gate t.csv | svmip {} - -f svm -o "
                    "r.json 2>&1; echo $? > code; }} | {{ exec <&-; : > gate; }}",
                    command));
    BOOST_CHECK_EQUAL(text_of(path("code")), "2\n");
    run("svmip predict r.json t.csv");
  }
}

BOOST_AUTO_TEST_CASE(a_file_that_may_lack_a_dropped_column_is_refused) {
  run("sed 1d t.csv | nl -s, -w1 > ids.csv && svmip train ids.csv --drop 1 -f svm -o r.json");
  check_refused(*this, "sed 1d t.csv | svmip predict r.json -", 2,
                "lack either the label or column 1");
}

BOOST_AUTO_TEST_CASE(outcomes_without_a_useful_rule_are_explained) {
  check_refused(*this, "svmip train t.csv --margin hard -o r.json", 3, "not separable");
  check_refused(*this, "svmip train t.csv -f rsvm -C 0.01 -o r.json", 3, "try C from 0.07143");
  BOOST_CHECK(!exists("r.json"));
  check_refused(*this, "svmip train t.csv -f rsvm -C 2", 0, "no classifier");
  check_refused(*this, "svmip train t.csv -f gsvm2", 0, "the rule is constant");
  check_refused(*this, "svmip train t.csv --big-m 10", 0, "may exclude the true optimum");
}

BOOST_AUTO_TEST_CASE(a_limit_or_ctrl_c_gives_the_best_rule_so_far) {
  run("svmip generate twonorm -n 300 -d 10 -o g.csv");
  for (const char* solver : {"spatial", "cbc", "cbc -f svmip1"}) {
    for (const char* command :
         {"svmip train g.csv --time-limit 1",
          "timeout --preserve-status -s INT 1 svmip train g.csv --time-limit 500"}) {
      const nlohmann::json result = json_of(*this, fmt::format("{} --solver {}", command, solver));
      BOOST_CHECK(result.at("status") == "feasible" && result.at("accuracy") > 0.5);
    }
  }
}

BOOST_AUTO_TEST_CASE(files_of_format_version_1_open) {
  run(fmt::format("cp -r {}/* .", shell_command({source_path("tests/fixtures/v1")})));
  for (const std::string name : {"linear", "kernel", "libsvm"}) {
    const Output output = shell(fmt::format("svmip predict {}.rule.json {} | cut -c1-12", name,
                                            name == "libsvm" ? "sparse.txt" : "plants.csv"));
    BOOST_CHECK_EQUAL(output.out, text_of(path(name + ".expected")));
  }
  const nlohmann::json decoded = json_of(*this, "svmip decode twenty.lp twenty.sol");
  check_result(decoded, "feasible", 23.71311);
  BOOST_CHECK(!contains(decoded.dump(), "differs"));
  check_refused(*this, "head -c 200 linear.rule.json > r.json; svmip predict r.json plants.csv", 2,
                "truncated");
  check_refused(*this,
                "sed 's/\"version\": 1/\"version\": 99/' linear.rule.json > r.json; svmip predict "
                "r.json plants.csv",
                2, "upgrade svmip");
  check_refused(*this, "svmip predict twenty.lp.svmip.json t.csv", 2, "not an svmip-rule");
  for (const auto& [damage, part] :
       {std::pair("head -c 200", "truncated"),
        {"sed 's/\"version\": *1/\"version\": 99/'", "upgrade svmip"}}) {
    check_refused(
        *this,
        fmt::format(
            "{} twenty.lp.svmip.json > m.json; svmip decode twenty.lp twenty.sol --manifest m.json",
            damage),
        2, part);
  }
}

BOOST_AUTO_TEST_CASE(lists_and_help_cover_everything) {
  BOOST_CHECK_EQUAL(json_of(*this, "svmip list formulations").at("formulations").size(), 18U);
  check_contains(shell("SVMIP_PYTHON=false svmip list solvers").out, "gurobi_cl");
  check_contains(shell("svmip list formats").out, "gurobi-json");
  for (const char* command :
       {"train", "predict", "export", "decode", "audit", "convert", "solve", "generate", "list",
        "diagnose", "tune", "update", "explain", "diff", "scorecard"}) {
    check_contains(shell(fmt::format("svmip {} --help | sed 's/^ *//'", command)).out,
                   fmt::format("Example:\nsvmip {}", command));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
