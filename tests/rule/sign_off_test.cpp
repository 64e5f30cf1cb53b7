// What a committee asks of a rule: its threshold, the evidence for it, and a warning if it is
// useless.
#include <random>

#include "support/json.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/rule/calibration.hpp"
#include "svmip/rule/threshold.hpp"

namespace svmip::test {
namespace {

/// The log-odds of the label are `shift` plus `strength` times x, in the north, and just `shift`
/// elsewhere.
std::string risk_table(std::size_t rows, double shift, double strength, unsigned seed = 1,
                       bool both = true) {
  std::mt19937_64 random(seed);
  std::normal_distribution<double> normal;
  std::string csv = "x,z,region,label\n";
  for (std::size_t i = 0; i < rows; ++i) {
    const double x = normal(random);
    const bool north = i % 2 == 0;
    const double chance = logistic(shift + (north || both ? strength * x : 0));
    csv += fmt::format("{:.4f},{:.4f},{},{:d}\n", x, normal(random), north ? "north" : "south",
                       std::bernoulli_distribution(chance)(random));
  }
  return csv;
}

bool warns(const nlohmann::json& result, std::string_view code) {
  return contains(result.at("warning_codes").dump(), code);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sign_off, Project)

BOOST_AUTO_TEST_CASE(a_chosen_threshold_is_the_best_that_meets_its_minimum) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<Scored> examples{{0.99, true}, {0.01, false}};
    for (int i = 0; i < 30; ++i)
      examples.push_back({static_cast<double>(1 + random() % 9) / 10, random() % 3 == 0});
    const double least = static_cast<double>(random() % 11) / 10;
    OperatingPoint best;
    for (int step = 0; step < 11; ++step) {
      const OperatingPoint each = operating_point(examples, step / 10.0 - 0.05);
      if (each.recall >= least - 1e-12)
        best.specificity = std::max(best.specificity, each.specificity);
      if (each.precision >= least - 1e-12) best.recall = std::max(best.recall, each.recall);
    }
    const OperatingPoint by_recall = choose_threshold(examples, {.min_recall = least});
    BOOST_CHECK_EQUAL(by_recall.specificity, best.specificity);
    BOOST_CHECK_EQUAL(operating_point(examples, by_recall.threshold).recall, by_recall.recall);
    BOOST_CHECK_EQUAL(choose_threshold(examples, {.min_precision = least}).recall, best.recall);
  }
  check_contains(
      error_of([] {
        choose_threshold(std::array{Scored{0.9, false}, Scored{0.1, true}}, {.min_precision = 0.8});
      }),
      "above 0.500");
}

BOOST_AUTO_TEST_CASE(every_command_uses_the_stored_threshold) {
  write("train.csv", risk_table(3000, -3, 2));
  write("test.csv", risk_table(4000, -3, 2, 2));
  for (const auto& [flags, measure] : {std::pair("--min-recall 0.9", "recall"),
                                       {"--min-specificity 0.9", "specificity"},
                                       {"", ""}}) {
    const nlohmann::json trained = json_of(
        *this,
        fmt::format(
            "svmip train train.csv -f svm --class-weight balanced --probability {} -o r.json",
            flags));
    const nlohmann::json tested = json_of(*this, "svmip diagnose r.json test.csv");
    BOOST_CHECK_EQUAL(trained.at("threshold"), tested.at("threshold"));
    if (*measure != 0) {
      BOOST_CHECK_GE(trained.at("held_out").at(measure).get<double>(), 0.9);
      check_close(tested.at(measure).get<double>(), 0.9, 0.05);
    }
    run("svmip predict r.json test.csv -o p.csv");
    const Table rows = read_table(path("p.csv"), {});
    for (std::size_t i = 0; i < rows.rows(); ++i)
      BOOST_REQUIRE_EQUAL(rows.columns[0].number(i) == 1,
                          rows.columns[2].number(i) >= trained.at("threshold").get<double>());
  }
  check_refused(*this, "svmip train train.csv --min-recall 0.9 --min-precision 0.5", 2,
                "only one of");
  check_refused(*this, "svmip train train.csv --min-recall 0.9 --state s", 2, "stale");
}

BOOST_AUTO_TEST_CASE(the_interval_covers_the_true_auc_95_times_in_100) {
  std::mt19937_64 random(2);
  std::normal_distribution<double> normal;
  constexpr int kDraws = 10'000;
  for (const auto& [positives, negatives, apart, spread] :
       {std::tuple(50, 50, 1.0, 1.0), {15, 285, 1.5, 1}, {40, 400, 2, 2}, {100, 100, 2.5, 1}}) {
    const double truth = std::erfc(-apart / std::sqrt(2 * (1 + spread * spread))) / 2;
    int covered = 0;
    for (int draw = 0; draw < kDraws; ++draw) {
      std::vector<Scored> examples(positives + negatives);
      for (int i = 0; i < positives + negatives; ++i)
        examples[i] = {i < positives ? apart + spread * normal(random) : normal(random),
                       i < positives};
      const Interval interval = auc_interval(examples).value();
      covered += interval.lower <= truth && truth <= interval.upper ? 1 : 0;
    }

    check_close(covered, 0.95 * kDraws, 0.021);
  }
}

BOOST_AUTO_TEST_CASE(ties_survive_rounding) {
  BOOST_CHECK_EQUAL(
      area_under_roc({{0.9999999999999998, true}, {1.0000000000000004, false}}).value(), 0.5);
  BOOST_CHECK_EQUAL(area_under_roc({{0.9999999999999998e-9, true}, {1.1e-9, false}}).value(), 0);
}

BOOST_AUTO_TEST_CASE(groups_and_the_slope_show_where_a_rule_fails) {
  write("train.csv", risk_table(3000, 0, 2));
  write("test.csv", risk_table(6000, 0, 2, 2, false));
  run("svmip train train.csv -f svm --drop region --probability -o r.json");
  const nlohmann::json groups =
      json_of(*this, "svmip diagnose r.json test.csv --by region --report r.html").at("groups");
  BOOST_REQUIRE_EQUAL(groups.size(), 2U);
  BOOST_CHECK_EQUAL(groups[1]["level"], "south");
  BOOST_CHECK_EQUAL(groups[1]["examples"], 3000);
  check_close(groups[0]["calibration_slope"].get<double>(), 1, 0.15);
  BOOST_CHECK_SMALL(groups[1]["calibration_slope"].get<double>(), 0.1);
  BOOST_CHECK_LT(groups[1]["auc_interval"][1].get<double>(), 0.56);
  for (const char* part : {"<h2>Groups", "<h2>Thresholds", "(in use)", "95%: "})
    check_contains(text_of(path("r.html")), part);
}

BOOST_AUTO_TEST_CASE(a_weak_rule_is_called_so_with_its_remedy) {
  write("noise.csv", risk_table(400, 0, 0));
  BOOST_CHECK(
      warns(json_of(*this, "svmip train noise.csv -f svm --class-weight balanced"), "weak-rule"));
  write("rare.csv", risk_table(2000, -3.5, 1.5) + "9,0,north,1\n9,0,south,1\n");
  check_contains(shell("svmip train rare.csv -f svmip1 --solver heuristic").err,
                 "--class-weight balanced");
  BOOST_CHECK(
      json_of(*this, "svmip train rare.csv -f svm --class-weight balanced").at("warnings").empty());
}

BOOST_AUTO_TEST_CASE(a_printed_rule_is_short_and_stays_text) {
  write("a.csv", "x|*y*,smoker,label\n0,no,a\n3,no,b\n-3,yes,a\n0,yes,b\n");
  const Output trained = shell("svmip train a.csv -f lpsvm -C 100 -o r.json");
  check_contains(trained.out, "  f(x) = -1\n       + 0.666667 * x|*y*\n       + 2 * smoker=yes\n");
  check_contains(shell("svmip deploy r.json --to markdown").out,
                 "| (constant) | -1 |\n| x\\|\\*y\\* | 0.666667 |\n| smoker=yes | 2 |\n");
  run("svmip deploy r.json --to markdown -o r.md && svmip deploy r.json --to markdown -o r.md");
}

BOOST_AUTO_TEST_CASE(suspects_counts_flips_that_go_one_way_and_takes_a_lone_class) {
  const std::string folder = source_path("tests/fixtures/rules/");
  check_close(json_of(*this, "svmip suspects " + folder + "suspects-zero.csv")
                  .at("estimated_mislabelled")
                  .get<double>(),
              15, 0.4);
  run(fmt::format("cp {}single-row-class.csv lone.csv && svmip suspects lone.csv -o s.csv",
                  folder));

  BOOST_CHECK_EQUAL(shell("grep -c ,$(sed -n 2p s.csv | cut -d, -f2) lone.csv").out, "1\n");

  run("svmip train lone.csv -f svm --probability");
  check_refused(*this,
                fmt::format("svmip diagnose {}huge-weight.json t.csv --report r.html", folder), 2,
                "huge-weight.json");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
