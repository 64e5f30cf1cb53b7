// From a raw table to a card, and the same totals wherever the card is used.
#include <random>

#include "support/json.hpp"
#include "svmip/datafile/readers.hpp"

namespace svmip::test {
namespace {

struct Visit {
  double age = 0;
  std::optional<double> dose;
  std::string ward;
  bool smoker = false;

  /// As a person would read the item.
  [[nodiscard]] bool holds(const std::string& item) const {
    const std::vector<std::string_view> words = split_words(item);
    if (words.size() == 1) return item == "ward=" + ward || (item == "smoker" && smoker);
    const std::optional<double> value = words[0] == "age" ? age : dose;
    if (words[1] == "is") return !value;
    return value && (words[1] == ">=") == (*value >= parse_number(words[2]).value());
  }
};

std::vector<Visit> write_visits(const Scratch& scratch, const std::string& name, unsigned seed,
                                std::size_t count = 1500) {
  std::mt19937_64 random(seed);
  std::vector<Visit> visits;
  std::string csv = "age,dose,ward,smoker,died\n";
  while (visits.size() < count) {
    Visit& each = visits.emplace_back(
        Visit{static_cast<double>(20 + random() % 70), static_cast<double>(random() % 50) / 10,
              std::array{"<icu>", "north", "south"}[random() % 3], random() % 3 == 0});
    if (random() % 6 == 0) each.dose.reset();
    const double odds = (each.age - 65) / 10 + (each.dose.value_or(2) < 1 ? 2 : 0) +
                        (each.ward == "<icu>" ? 1.5 : 0) + (each.smoker ? 1 : 0) - 1.5;
    csv +=
        fmt::format("{},{},{},{},{}\n", each.age, each.dose ? fmt::format("{}", *each.dose) : "",
                    each.ward, each.smoker ? 1 : 0,
                    std::bernoulli_distribution(1 / (1 + std::exp(-odds)))(random) ? "yes" : "no");
  }
  scratch.write(name, csv);
  return visits;
}

std::ptrdiff_t items_of(const nlohmann::json& card, std::string_view column) {
  return std::ranges::count_if(card.at("items"), [&](const nlohmann::json& item) {
    return item.at("name").get<std::string>().starts_with(column);
  });
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(scorecard, Project)

BOOST_AUTO_TEST_CASE(the_card_by_hand_predict_and_sql_give_the_same_totals_and_risks) {
  write_visits(*this, "d.csv", 1);
  const std::vector<Visit> visits = write_visits(*this, "new.csv", 2);
  const auto card = json_of(*this, "svmip scorecard d.csv -o card.json --report card.html");
  BOOST_CHECK_EQUAL(card.at("status"), "optimal");
  BOOST_CHECK_EQUAL(card.at("items").size(), 5);
  BOOST_CHECK_EQUAL(items_of(card, "age"), 2);
  BOOST_CHECK_GT(card.at("all_columns_auc"), card.at("cv_auc"));
  std::map<double, double> risks;
  std::size_t examples = 0;
  for (const auto& row : card.at("risks")) {
    risks[row.at("total")] = row.at("risk");
    examples += row.at("examples").get<std::size_t>();
  }
  BOOST_CHECK_EQUAL(examples, 1500);
  run("svmip predict card.json new.csv -o ours.csv");
  std::vector<std::string> outputs{"ours.csv"};
  if (have_program("sqlite3")) {
    run("svmip deploy card.json --to sql -o card.sql && sqlite3 -bail -csv -header :memory: "
        "'.import new.csv data' '.read card.sql' > " +
        outputs.emplace_back("theirs.csv"));
  }
  for (const std::string& output : outputs) {
    const Table scored = read_table(path(output), {});
    for (std::size_t i = 0; i < visits.size(); ++i) {
      double total = 0;
      for (const auto& item : card.at("items"))
        total += visits[i].holds(item.at("name")) ? item.at("points").get<double>() : 0;
      BOOST_REQUIRE_EQUAL(scored.columns[scored.resolve("points", "")].number(i), total);
      check_close(scored.columns[scored.resolve("probability", "")].number(i), risks.at(total),
                  1e-12);
    }
  }
  const auto tested = json_of(*this, "svmip diagnose card.json new.csv");
  check_close(tested.at("auc"), card.at("cv_auc"), 0.04);
  check_close(tested.at("calibration_slope"), 1, 0.15);
  check_contains(text_of(path("card.html")), "<td>ward=&lt;icu&gt;</td>");
  check_contains(shell("svmip deploy card.json --to markdown").out, "| ward=\\<icu> | +");
}

BOOST_AUTO_TEST_CASE(a_card_keeps_to_what_was_asked) {
  write_visits(*this, "d.csv", 3);
  const auto card =
      json_of(*this,
              "svmip scorecard d.csv --items 3 --points 2 --max-thresholds 1 --require "
              "smoker --at-most-one dose,ward --min-recall 0.9");
  BOOST_CHECK_EQUAL(card.at("items").size(), 3);
  BOOST_CHECK_EQUAL(items_of(card, "age"), 1);
  BOOST_CHECK_EQUAL(items_of(card, "smoker"), 1);
  for (const auto& item : card.at("items"))
    BOOST_CHECK_LE(std::abs(item.at("points").get<int>()), 2);
  BOOST_CHECK_GE(card.at("held_out").at("recall"), 0.9);
  BOOST_CHECK_GE(card.at("diagnostics").at("recall"), 0.9);
  BOOST_CHECK_EQUAL(items_of(json_of(*this, "svmip scorecard d.csv --sign age=- --items 2"), "age"),
                    0);
  check_refused(*this, "svmip scorecard d.csv --label ward", 2, "a scorecard is for two classes");
  check_refused(*this, "svmip scorecard d.csv --items 17", 2, "--items must be from 1 to 16");
  write("s.txt", "1 1:2\n0 1:1\n1 1:3\n0 1:1\n");
  check_refused(*this, "svmip scorecard s.txt", 2, "must be all 0 and 1");
}

BOOST_AUTO_TEST_CASE(with_no_time_there_is_still_a_whole_card_and_no_false_figure) {
  write_visits(*this, "d.csv", 1);
  const auto card = json_of(*this, "svmip scorecard d.csv --time-limit 0");
  BOOST_CHECK_EQUAL(card.at("status"), "feasible");
  BOOST_CHECK_GE(card.at("items").size(), 4);
  BOOST_CHECK_GT(card.at("diagnostics").at("auc"), 0.8);
  BOOST_CHECK(card.at("all_columns_auc").is_null());
}

BOOST_AUTO_TEST_CASE(a_class_of_one_example_gets_no_cross_validated_score) {
  run("svmip generate twonorm -n 60 --outliers 0 | awk -F, -v OFS=, 'NR > 2 { $3 = -1 } 1' > "
      "d.csv");
  check_refused(*this, "svmip scorecard d.csv", 2, "the class '1' has one example");
  BOOST_CHECK(!json_of(*this, "svmip train d.csv -f svm-sq --probability").contains("cv_score"));
}

BOOST_AUTO_TEST_CASE(a_card_reads_plainly_and_weights_that_sum_to_one_change_nothing) {
  std::string csv = "smoker,side,w,label\n";
  for (int i = 0; i < 200; ++i)
    csv += fmt::format("{},{},0.005,{}\n", i % 2 == 0 ? "no" : "yes", i % 4 < 2 ? "left" : "right",
                       (i % 4 == 3) != (i % 23 == 0) ? 1 : 0);
  write("d.csv", csv);
  const auto card = json_of(*this, "svmip scorecard d.csv --drop w --items 2 --points 1");
  BOOST_CHECK_EQUAL(card.at("items").dump(),
                    R"([{"name":"smoker=yes","points":1},{"name":"side=right","points":1}])");
  check_close(
      json_of(*this, "svmip scorecard d.csv --weight w --items 2 --points 1").at("objective"),
      card.at("objective"), 0.05);
}

BOOST_AUTO_TEST_CASE(a_proof_that_is_out_of_reach_is_given_up_with_a_true_bound) {
  run("svmip generate twonorm -n 300 -d 60 --outliers 0 -o d.csv");
  const auto card =
      json_of(*this, "svmip train d.csv -f svm-sq --thresholds 9 --points 3 --max-features 7");
  BOOST_CHECK_EQUAL(card.at("stopped"), "out_of_reach");
  BOOST_CHECK_EQUAL(card.at("status"), "feasible");
  check_close(card.at("bound"),
              json_of(*this, "svmip train d.csv -f svm-sq --thresholds 9").at("objective"));
}

BOOST_AUTO_TEST_CASE(shards_of_a_card_search_give_the_same_optimum) {
  write_visits(*this, "d.csv", 4, 300);
  const std::string train =
      "svmip train d.csv -f svm-sq --thresholds 9 --points 4 --max-features 4";
  for (const char* shard : {"1/3", "3/3"})
    BOOST_CHECK_EQUAL(json_of(*this, train + " --checkpoint c --shard " + shard).at("status"),
                      "feasible");
  const auto whole = json_of(*this, train);
  check_result(json_of(*this, train + " --checkpoint c"), "optimal", whole.at("objective"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
