// Numbers as yes-or-no items.
#include "support/json.hpp"
#include "support/oracle.hpp"
#include "svmip/data/fitting.hpp"
#include "svmip/datafile/readers.hpp"

namespace svmip::test {
namespace {

Thresholds cuts_in(const std::vector<double>& values, std::size_t most, bool missing = false) {
  std::vector<WeighedValue> cells;
  cells.reserve(values.size());
  for (const double value : values) cells.push_back({value, 1, 1});
  return choose_thresholds(cells, most, missing).items;
}

/// The risk rises with age up to 70, and then falls.
std::string patients() {
  std::string csv = "age,dose,label\n";
  for (int i = 0; i < 240; ++i) {
    const int age = 20 + i % 80;
    csv += fmt::format("{},{},{}\n", age, i % 9 == 0 ? "" : fmt::format("2.{}", i % 7),
                       (age >= 50 && age < 70) != (i % 17 == 0) ? 1 : 0);
  }
  return csv;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(thresholds, Project)

BOOST_AUTO_TEST_CASE(cuts_are_round_and_few_values_get_one_each) {
  std::vector<double> even;
  for (int k = 1; k <= 1000; ++k) even.push_back(0.0997 * k);
  BOOST_CHECK((cuts_in(even, 3).cuts() == std::vector<double>{30, 50, 70}));
  BOOST_CHECK((cuts_in({0, 0, 0, 0, 0, 0, 0, 1, 2, 3}, 9).cuts() == std::vector<double>{1, 2, 3}));
  BOOST_CHECK((cuts_in({-0.31, 0.29}, 9).cuts() == std::vector<double>{0}));
  BOOST_CHECK((cuts_in({7, 7}, 9).cuts() == std::vector<double>{7}));
  BOOST_CHECK_EQUAL(cuts_in(even, 3, true).name("age", 0), "age < 30");
  BOOST_CHECK_EQUAL(cuts_in(even, 3, true).name("age", 2), "age >= 70");
  BOOST_CHECK_EQUAL(cuts_in(even, 3, true).name("age", 3), "age is missing");
}

BOOST_AUTO_TEST_CASE(each_cut_splits_the_values_in_a_place_of_its_own) {
  std::mt19937_64 random(5);
  for (int trial = 0; trial < 400; ++trial) {
    const double size = std::pow(10.0, static_cast<double>(random() % 41) - 20);
    const double offset = std::array{0.0, -3.0, 1e9, 1e14}[random() % 4];
    std::vector<double> values{size * offset, size * (offset + 1)};
    std::lognormal_distribution<double> skewed(0, 2);
    for (std::size_t k = random() % 200; k > 0; --k)
      values.push_back(size *
                       (offset + (trial % 2 == 0 ? skewed(random) : std::floor(skewed(random)))));
    const std::size_t most = 1 + random() % 12;
    const Thresholds items = cuts_in(values, most);
    BOOST_REQUIRE(items.size() >= 1 && items.size() <= most);
    auto earlier = std::ssize(values);
    for (std::size_t k = 0; k < items.size(); ++k) {
      const auto held = std::ranges::count_if(values, [&](double x) { return items.holds(k, x); });
      BOOST_CHECK_MESSAGE(held > 0 && held < earlier, "trial " << trial);
      earlier = held;
    }
  }
}

BOOST_AUTO_TEST_CASE(a_value_in_single_precision_reaches_its_own_cut) {
  const Thresholds items({2.3}, 0, false);
  BOOST_CHECK(items.holds(0, 2.3) && items.holds(0, 2.3F));
  BOOST_CHECK(!items.holds(0, std::nextafter(2.3, 0.0)));
  BOOST_CHECK(!Thresholds({1.00000001}, 0, false).holds(0, 1));
}

BOOST_AUTO_TEST_CASE(a_fold_chooses_its_cuts_without_the_rows_that_it_holds_out) {
  const Table table = read_table(write("d.csv", "x,label\n1,0\n2,1\n3,0\n4,1\n500,0\n600,1\n"), {});
  const Columns columns{.numeric = {"x"}, .thresholds = 9};
  NoticeList notices;
  const TrainingData whole = prepare_training_data(table, columns, notices);
  const Split fold = split(whole, table, columns, std::vector<std::size_t>{0, 1, 2, 3},
                           std::vector<std::size_t>{4, 5});
  BOOST_CHECK_EQUAL(whole.preprocessing.features(), 5);
  BOOST_CHECK_EQUAL(join(fold.training.preprocessing.feature_names(), ", "),
                    "x >= 2, x >= 3, x >= 4");
  BOOST_CHECK_EQUAL(fold.held_out.x.nonzeros(), 6);
}

BOOST_AUTO_TEST_CASE(a_sign_on_a_column_makes_its_items_monotone) {
  write("d.csv", patients());
  std::string ladder = "age,dose\n";
  for (int k = 0; k < 80; ++k) ladder += fmt::format("{},{}\n", 20 + k, 2 + k / 100.0);
  write("ladder.csv", ladder);
  for (const std::string signs : {"", " --sign age=+,dose=+"}) {
    run("svmip train d.csv -f svm-sq --thresholds 7 --probability -o r.json" + signs);
    const Output sorted =
        shell("svmip predict r.json ladder.csv | tail -n +2 | cut -d, -f2 | sort -c -g");
    BOOST_CHECK_EQUAL(sorted.exit_code == 0, !signs.empty());
  }
}

BOOST_AUTO_TEST_CASE(a_stored_rule_keeps_the_cuts_that_it_uses_and_no_others) {
  write("d.csv", patients());
  const auto trained =
      json_of(*this, "svmip train d.csv -f svm-sq --thresholds 20 --max-features 2 -o r.json");
  BOOST_CHECK_GT(trained.at("accuracy"), 0.9);
  BOOST_CHECK_EQUAL(json_of(*this, "svmip predict r.json d.csv -o p.csv").at("accuracy"),
                    trained.at("accuracy"));
  const auto stored = nlohmann::json::parse(text_of(path("r.json")));
  auto cuts = stored.at("preprocessing")
                  .at("inputs")
                  .at(0)
                  .at("items")
                  .at("cuts")
                  .get<std::vector<nlohmann::json>>();
  std::erase(cuts, nullptr);
  BOOST_CHECK_EQUAL(nlohmann::json(cuts).dump(), "[50.0,70.0]");
  check_refused(*this, "svmip deploy r.json --to libsvm", 2, "LIBSVM has no thresholds");
  write("s.txt", "1 1:2\n0 1:1\n");
  check_refused(*this, "svmip train s.txt --thresholds 2", 2, "needs a table with columns");
}

BOOST_AUTO_TEST_CASE(automatic_tuning_takes_items_for_a_bend_but_not_for_wrong_labels) {
  write("d.csv", patients());
  const auto tuned = json_of(*this, "svmip tune d.csv --auto --grid 0.1 --repeats 1");
  BOOST_CHECK_EQUAL(tuned.at("scale"), "items");
  check_result(json_of(*this, "svmip train d.csv " + tuned.at("flags").get<std::string>()),
               "optimal", tuned.at("objective"));
  run("svmip generate twonorm -n 300 -o far.csv");
  BOOST_CHECK_EQUAL(json_of(*this, "svmip tune far.csv --auto --grid 1").at("formulation"),
                    "svmip1");
}

BOOST_AUTO_TEST_CASE(automatic_tuning_reuses_the_cells_of_the_three_older_formulations) {
  const std::string tune = "svmip tune t.csv --auto --grid 1 --repeats 1 --work cells";
  const auto older = json_of(*this, tune + " -f svm,lpsvm,svmip1");
  const auto newer = json_of(*this, tune);
  BOOST_CHECK_EQUAL(newer.at("solved"),
                    newer.at("cells").get<int>() - older.at("cells").get<int>());
  BOOST_CHECK_GT(newer.at("solved"), 0);
  BOOST_CHECK_EQUAL(newer.at("grid").at(1), older.at("grid").at(1));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
