// Metrics, probabilities, automatic tuning and suspects.
#include <random>

#include "support/json.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/rule/calibration.hpp"

namespace svmip::test {
namespace {

/// Rows whose log-odds are 2 a + b + shift, on very different scales. Every `flip`th label is
/// turned.
std::string logistic_table(std::size_t rows, double shift, double steepness, std::size_t flip,
                           unsigned seed) {
  std::mt19937_64 random(seed);
  std::normal_distribution<double> normal;
  std::string csv = "a,b,truth,label\n";
  for (std::size_t i = 1; i <= rows; ++i) {
    const double a = normal(random);
    const double b = normal(random);
    const double p = logistic(steepness * (2 * a + b + shift));
    const bool positive =
        (std::uniform_real_distribution<double>()(random) < p) != (flip > 0 && i % flip == 0);
    csv += fmt::format("{},{},{},{}\n", a / 1000, 500 + b * 100, p, positive ? 1 : 0);
  }
  return csv;
}

std::vector<double> numbers_in(const std::string& path, std::string_view name) {
  const Table table = read_table(path);
  std::vector<double> numbers;
  for (std::size_t i = 0; i < table.rows(); ++i)
    numbers.push_back(table.columns[table.resolve(name, "")].number(i));
  return numbers;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(decisions, Project)

// The expected figures are scikit-learn's, for the predictions of these stored rules.
BOOST_AUTO_TEST_CASE(metrics_agree_with_scikit_learn) {
  run(fmt::format("cp {}/calibrated* .", shell_command({source_path("tests/fixtures/v2")})));
  for (const auto& [stem, expected] :
       {std::pair("calibrated",
                  std::array{0.89453125, 1.0, 0.6875, 0.814814814815, 0.116421471093, 0.84375}),
        {"calibrated-three",
         {0.810962301587, 0.570152505447, 0.588293650794, 0.574346405229, 0.471067225357,
          0.588293650794}}}) {
    const nlohmann::json found =
        json_of(*this, fmt::format("svmip diagnose {0}.rule.json {0}.csv", stem));
    constexpr std::array kKeys{"auc", "precision", "recall", "f1", "brier", "balanced_accuracy"};
    for (std::size_t k = 0; k < kKeys.size(); ++k)
      check_close(found.at(kKeys[k]), expected[k], 1e-9);
  }
  run("svmip train t.csv -f lpsvm -o constant.json && head -3 t.csv | cut -d, -f1,2 | sed "
      "'1s/$/,label/; 2,$s/$/,1/' > one.csv");
  const nlohmann::json flat = json_of(*this, "svmip diagnose constant.json t.csv");
  BOOST_CHECK(flat.at("auc") == 0.5 && flat.at("brier").is_null());
  BOOST_CHECK(json_of(*this, "svmip diagnose constant.json one.csv").at("auc").is_null());
}

BOOST_AUTO_TEST_CASE(platt_scaling_agrees_with_scikit_learn) {
  std::vector<Scored> examples;
  examples.reserve(12);
  for (int k = 0; k < 12; ++k) examples.push_back({k / 4.0 - 1, (k == 3 || k > 6) && k != 9});
  const Calibration fit = fit_calibration(examples);
  check_close(fit.slope, 1.112938, 1e-4);
  check_close(fit.intercept, -0.801036, 1e-4);
}

BOOST_AUTO_TEST_CASE(probabilities_are_true_to_the_classes_shares_under_class_weights) {
  write("d.csv", logistic_table(3000, -3, 1, 0, 1));
  run("svmip train d.csv --drop truth -f svm --scale standard --class-weight balanced "
      "--probability -o r.json && svmip predict r.json d.csv -o p.csv");
  const std::vector<double> truth = numbers_in(path("d.csv"), "truth");
  const std::vector<double> found = numbers_in(path("p.csv"), "probability");
  double error = 0;
  for (std::size_t i = 0; i < truth.size(); ++i)
    error += std::abs(found[i] - truth[i]) / static_cast<double>(truth.size());
  BOOST_CHECK_LT(error, 0.015);

  run("svmip predict r.json d.csv --threshold 0.3 -o t.out");
  const std::vector<double> labels = numbers_in(path("t.out"), "label");
  for (std::size_t i = 0; i < labels.size(); ++i)
    BOOST_REQUIRE_EQUAL(labels[i], found[i] >= 0.3 ? 1 : 0);
  check_refused(*this, "svmip train t.csv -o r.json && svmip predict r.json t.csv --threshold 0.3",
                2, "--probability");
  check_refused(*this, "svmip train t.csv --probability --state s", 2, "would go stale");
}

// At so small a C the folds' intercepts are far apart, and the weights tiny.
BOOST_AUTO_TEST_CASE(a_tiny_c_spoils_neither_the_probabilities_nor_the_automatic_choice) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    write("d.csv", logistic_table(80, 0, 1, 0, seed));
    const nlohmann::json tiny = json_of(
        *this, "svmip train d.csv --drop truth -f svm -C 0.001 --scale standard --probability");
    BOOST_CHECK_LT(tiny.at("diagnostics").at("brier"), 0.2);
    BOOST_CHECK_GT(json_of(*this, "svmip tune d.csv --drop truth --auto -f svm")
                       .at("diagnostics")
                       .at("balanced_accuracy"),
                   0.7);
  }
  const nlohmann::json kept = json_of(
      *this,
      "svmip tune t.csv --auto -f svm --repeats 1 --scale none --kernel poly --degree 2 -C 1");
  BOOST_CHECK(kept.at("scale") == "none" && kept.at("grid").at(0).at("folds") == 5);
  check_contains(kept.at("flags"), "--degree 2");
}

BOOST_AUTO_TEST_CASE(an_id_is_copied_as_it_is_written) {
  run("svmip train t.csv -f svm -o r.json");
  write("new.csv", "x2,\"my,id\",x1\n1,007,2\n1,12345678901234567890,2\n1,NA,2\n1,=A1,2\n");
  BOOST_CHECK_EQUAL(shell("svmip predict r.json new.csv --id my,id | sed 's/,[^,]*,[^,]*$//'").out,
                    "\"my,id\"\n007\n12345678901234567890\nNA\n'=A1\n");
  check_refused(*this, "svmip predict r.json new.csv --id key", 2, "--id key: no such column");
}

BOOST_AUTO_TEST_CASE(automatic_tuning_finds_a_good_rule_and_the_flags_that_repeat_it) {
  write("d.csv", logistic_table(700, -4, 1, 0, 2));
  check_contains(shell("svmip train d.csv --drop truth -f lpsvm").err, "'svmip tune' with --auto");
  const nlohmann::json tuned =
      json_of(*this, "svmip tune d.csv --drop truth --auto -o tuned.json --report r.html");
  BOOST_CHECK(tuned.at("metric") == "auc" && tuned.at("cv_score") > 0.88);
  BOOST_CHECK(!contains(tuned.at("warnings").dump(), "--scale"));
  run(fmt::format("svmip train d.csv --drop truth {} -o again.json",
                  tuned.at("flags").get<std::string>()));
  check_close(json_of(*this, "svmip diagnose again.json d.csv").at("brier"),
              tuned.at("diagnostics").at("brier"), 1e-3);
  const std::string html = text_of(path("r.html"));
  BOOST_CHECK(html.find("cross-validated") < html.find("training<"));
  for (const char* part :
       {"ROC curve.", "Calibration.", "by their effect", "if missing, take a as"})
    check_contains(html, part);
}

BOOST_AUTO_TEST_CASE(no_advice_repeats_what_was_tried) {
  const std::string err =
      shell("svmip train t.csv -f lpsvm -C 0.001 --scale standard --class-weight balanced").err;
  check_contains(err, "the rule is constant");
  BOOST_CHECK(!contains(err, "--scale") && !contains(err, "--class-weight"));
}

BOOST_AUTO_TEST_CASE(every_grid_and_metric_resumes_from_shards) {
  write("d.csv", logistic_table(60, -1, 1, 0, 3));
  const std::string tune =
      "svmip tune d.csv --drop truth --scale standard -f svm,svmip1 -C 1 --folds 3 --cap-grid 1,3 "
      "--weight-grid none,balanced";
  run(fmt::format("{0} --work w --shard 1/2 && {0} --work w --shard 2/2", tune));
  for (const char* metric : {"accuracy", "balanced", "auc", "f1"}) {
    const nlohmann::json merged =
        json_of(*this, fmt::format("{} --work w --metric {}", tune, metric));
    BOOST_CHECK(merged.at("solved") == 0 && merged.at("metric") == metric &&
                merged.at("grid").size() == 6);
    BOOST_CHECK_EQUAL(merged.at("grid"),
                      json_of(*this, fmt::format("{} --metric {}", tune, metric)).at("grid"));
    for (const nlohmann::json& each : merged.at("grid"))
      BOOST_CHECK_LE(each.at("cv_score"), merged.at("cv_score").get<double>() + 1e-9);
  }
  check_refused(*this, tune + " --class-weight balanced", 2, "leave out one");
  run(fmt::format("cp -r {} old", shell_command({source_path("tests/fixtures/v2/cells")})));
  BOOST_CHECK_EQUAL(
      json_of(*this, "svmip tune t.csv -f svm -C 10 --folds 2 --metric auc --work old")
          .at("solved"),
      0);
}

BOOST_AUTO_TEST_CASE(several_classes_are_tuned_and_reported) {
  run(fmt::format("cp {} d.csv",
                  shell_command({source_path("tests/fixtures/v2/calibrated-three.csv")})));
  BOOST_CHECK_EQUAL(
      json_of(*this, "svmip tune d.csv --auto -f svm -o r.json --report r.html").at("metric"),
      "balanced");
  check_contains(text_of(path("r.html")), "optimal (3 of 3 pairs of classes proved)");
  run("svmip predict r.json d.csv -o p.csv");
  double sum = 0;
  for (const char* name : {"probability_a", "probability_b", "probability_c"})
    sum += numbers_in(path("p.csv"), name).front();
  check_close(sum, 1, 1e-12);
}

BOOST_AUTO_TEST_CASE(suspects_finds_and_counts_flipped_labels) {
  write("clean.csv", logistic_table(700, -1, 1, 0, 4));
  BOOST_CHECK_LT(
      json_of(*this, "svmip suspects clean.csv --drop truth").at("estimated_mislabelled"), 10);
  write("noisy.csv", logistic_table(700, -1, 8, 10, 4));
  check_close(
      json_of(*this, "svmip suspects noisy.csv --drop truth -o s.csv").at("estimated_mislabelled"),
      70, 0.25);
  const std::vector<double> ids = numbers_in(path("s.csv"), "id");
  BOOST_CHECK_EQUAL(ids.size(), 700U);
  BOOST_CHECK_GT(std::count_if(ids.begin(), ids.begin() + 70,
                               [](double id) { return std::fmod(id, 10) == 0; }),
                 55);
  BOOST_CHECK(std::ranges::is_sorted(numbers_in(path("s.csv"), "score"), std::greater{}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
