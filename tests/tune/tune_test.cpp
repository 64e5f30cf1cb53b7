#include <fmt/format.h>

#include "support/json.hpp"
#include "support/oracle.hpp"
#include "svmip/tune/grid.hpp"

namespace svmip::test {
namespace {

/// What a tuning found, without how long it took or who solved what.
nlohmann::json findings_of(const Scratch& scratch, const std::string& command) {
  nlohmann::json result = json_of(scratch, command);
  result.erase("seconds");
  result.erase("solved");
  return result;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(tune, Project)

BOOST_AUTO_TEST_CASE(folds_are_stratified_partitions) {
  const TrainingData data = load(twenty());
  const Grid grid(data, {}, {.folds = 3, .repeats = 2, .nested = true}, 1);
  std::vector<int> held(data.size());
  for (const std::size_t outer : grid.outer_folds()) {
    const Fold& fold = grid.folds()[outer];
    BOOST_CHECK_EQUAL(fold.training.size() + fold.held_out.size(), data.size());
    double positives = 0;
    for (const std::size_t i : fold.held_out) {
      ++held[i];
      positives += data.class_of[i];
    }
    BOOST_CHECK_LT(
        std::abs(positives - static_cast<double>(std::ranges::count(data.class_of, 1U)) / 3), 1);
    for (const std::size_t inner : grid.inner_folds(outer)) {
      BOOST_CHECK(std::ranges::includes(fold.training, grid.folds()[inner].training));
      BOOST_CHECK(std::ranges::includes(fold.training, grid.folds()[inner].held_out));
    }
  }
  BOOST_CHECK_EQUAL(std::ranges::count(held, 2), data.size());
  BOOST_CHECK(grid.folds()[0].held_out != Grid(data, {}, {.folds = 3}, 2).folds()[0].held_out);
}

// The far row decides the scaling of every fold but its own, so a leak would change the result.
BOOST_AUTO_TEST_CASE(leave_one_out_equals_separate_trainings) {
  run("echo 400,0,1 >> t.csv");
  const nlohmann::json tuned =
      json_of(*this, "svmip tune t.csv -f svm --scale minmax --folds 21 --grid 30,300");
  for (const nlohmann::json& cell : tuned.at("grid")) {
    const Output correct =
        shell(fmt::format("for row in $(seq 2 22); do sed ${{row}}d t.csv | svmip train - -f svm "
                          "-C {} --scale minmax -o r.json; "
                          "sed -n \"1p;${{row}}p\" t.csv | svmip predict r.json - --json; done | "
                          "grep -c '\"accuracy\":1'",
                          cell.at("C").dump()));
    check_close(cell.at("cv_accuracy"), std::stod(correct.out) / 21, 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(ties_go_to_the_smaller_c_and_the_refit_uses_it) {
  write("apart.csv", "x,y\n-3,a\n-2,a\n-2.5,a\n2,b\n3,b\n2.5,b\n");
  const nlohmann::json tuned = json_of(
      *this, "svmip tune apart.csv -f lpsvm,svm --grid 100,1,10 --folds 3 --nested -o r.json");
  BOOST_CHECK(tuned.at("C") == 1 && tuned.at("formulation") == "lpsvm" &&
              tuned.at("grid").size() == 6);
  BOOST_CHECK(tuned.at("cv_accuracy") == 1 && tuned.at("nested_accuracy") == 1);
  check_result(tuned, "optimal", 0.5);
  BOOST_CHECK_EQUAL(json_of(*this, "svmip predict r.json apart.csv").at("accuracy"), 1);
}

BOOST_AUTO_TEST_CASE(cells_without_a_useful_rule_do_not_stop_the_run) {
  const Output output = shell("svmip tune t.csv -f rsvm,lpsvm --grid 0.01,0.2");
  BOOST_CHECK_EQUAL(output.exit_code, 0);
  check_contains(output.out, "unbounded in 5 of 5 folds");
  check_contains(output.out, "constant in 5 of 5 folds");
  BOOST_CHECK_EQUAL(json_of(*this, "svmip tune t.csv -f rsvm --grid 0.01", 3).at("status"),
                    "unbounded");
  BOOST_CHECK_EQUAL(
      json_of(*this, "svmip tune t.csv -f svm --kernel rbf --gamma-grid 0.1,1 --grid 1")
          .at("grid")
          .at(1)
          .at("gamma"),
      1);
  check_refused(*this, "svmip tune t.csv --folds 21", 2, "lower --folds");
  check_refused(*this, "svmip tune t.csv --grid 1,0", 2, "positive");
  check_refused(*this, "svmip tune t.csv --shard 1/2", 2, "--work");
  check_refused(*this, "svmip tune t.csv --work w --shard 0/2", 2, "K from 1 to N");
}

BOOST_AUTO_TEST_CASE(shards_and_resumed_runs_equal_a_plain_run) {
  const std::string command =
      "svmip tune t.csv -f svm,milpsvm-rl --repeats 2 --nested --folds 3 --scale standard";
  const nlohmann::json plain = findings_of(*this, command + " --threads 1");
  run(fmt::format("for k in 3 1 2; do {} --work w --shard $k/3; done", command));
  BOOST_CHECK_EQUAL(json_of(*this, command + " --work w").at("solved"), 0);
  BOOST_CHECK_EQUAL(findings_of(*this, command + " --work w --threads 1"), plain);
  run("rm w/cell-*[147].json");
  BOOST_CHECK_EQUAL(json_of(*this, command + " --work w --threads 2").at("grid"), plain.at("grid"));

  check_refused(*this, command + " --work w --seed 2", 2, "--seed");
  check_refused(*this, "sed -i 2d t.csv; " + command + " --work w", 2, "other data");
}

BOOST_AUTO_TEST_CASE(the_cluster_examples_work) {
  const nlohmann::json plain = json_of(*this, "svmip tune t.csv -f lpsvm").at("grid");
  const auto example = [](const char* name) {
    return shell_command({source_path("examples/") + name});
  };
  // Slurm's part is played by a loop.
  run(
      fmt::format("for k in 1 2 3 4; do SLURM_ARRAY_TASK_ID=$k SLURM_ARRAY_TASK_COUNT=4 sh {} "
                  "t.csv -f lpsvm; done",
                  example("tune-slurm.sh")));
  const nlohmann::json merged = json_of(*this, "svmip tune t.csv -f lpsvm --work cells");
  BOOST_CHECK(merged.at("solved") == 0 && merged.at("grid") == plain);
  if (!have_program("parallel")) return;
  run("rm -r cells; cp t.csv 'my data.csv'");
  const Output output = shell(fmt::format("HOME=$PWD sh {} 'my data.csv' -f lpsvm --json | tail -1",
                                          example("tune-parallel.sh")));
  const nlohmann::json parallel = nlohmann::json::parse(output.out);
  BOOST_CHECK(parallel.at("solved") == 0 && parallel.at("grid") == plain);
}

BOOST_AUTO_TEST_CASE(cells_of_format_version_1_open) {
  run(fmt::format("cp -r {} w", shell_command({source_path("tests/fixtures/v1/cells")})));
  const std::string command = "svmip tune t.csv -f svm --folds 2 --grid 1,10";
  const nlohmann::json resumed = json_of(*this, command + " --work w");
  BOOST_CHECK(resumed.at("solved") == 1 &&
              resumed.at("grid") == json_of(*this, command).at("grid"));
}

BOOST_AUTO_TEST_CASE(the_papers_run_in_quick_mode) {
  const Output ramp =
      shell(fmt::format("sh {} --quick", shell_command({source_path("examples/hess-brooks.sh")})));
  BOOST_REQUIRE_MESSAGE(ramp.exit_code == 0, ramp.err);
  const std::vector<std::string_view> means =
      split_words(std::string_view(ramp.out).substr(ramp.out.find("mean")));
  BOOST_CHECK_LT(parse_number(means.at(1)).value(), 70);  // svm
  BOOST_CHECK_GT(parse_number(means.at(2)).value(), 75);  // svmip1
  check_contains(text_of(path("hess-brooks/figure-2a.html")), "gsvm1-rl");

  if (!have_file(shared_path("data/uci"))) return;
  const Output norms = shell(fmt::format("sh {} --quick {}",
                                         shell_command({source_path("examples/pedroso-murata.sh")}),
                                         shell_command({shared_path("data/uci")})));
  BOOST_REQUIRE_MESSAGE(norms.exit_code == 0, norms.err);
  const std::vector<std::string_view> tests =
      split_words(std::string_view(norms.out).substr(norms.out.find(" test ")));
  check_close(parse_number(tests.at(1)).value(), 96.7, 0.02);
  check_close(parse_number(tests.at(2)).value(), 82.7, 0.04);
  check_contains(norms.out, "2.23607 in the L2 distance");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
