// Ordinary tables, with no flags.
#include <boost/test/unit_test.hpp>
#include <random>

#include "support/json.hpp"
#include "svmip/base/unicode.hpp"

namespace svmip::test {

/// Writes train.csv and test.csv, whose first halves are of class 0.
struct Tables : Scratch {
  using Row = std::function<std::string(int number, int y)>;

  void make(const std::string& header, const Row& row, const Row& test_row = {}, int rows = 200) {
    for (const bool test : {false, true}) {
      std::string text = header + "\n";
      for (int i = 0; i < rows; ++i)
        text += (test && test_row ? test_row : row)(i + (test ? rows : 0), 2 * i / rows) + "\n";
      write(test ? "test.csv" : "train.csv", text);
    }
  }

  nlohmann::json train(const std::string& flags = "") const {
    return json_of(*this, "svmip train train.csv -o r.json " + flags);
  }
  [[nodiscard]] double accuracy() const {
    return json_of(*this, "svmip predict r.json test.csv").at("accuracy");
  }
  [[nodiscard]] std::string features(const std::string& flags = "") const {
    return join(train(flags).at("feature_names").get<std::vector<std::string>>(), "|");
  }
  [[nodiscard]] std::string labels() const {
    return shell("svmip predict r.json test.csv | cut -d, -f1").out;
  }

  double noise() { return std::round(1000 * normal(random)) / 1000; }
  double signal(int y, double shift = 2) {
    return std::round(1000 * (noise() + shift * (2 * y - 1))) / 1000;
  }
  std::string mostly(int y, const std::string& no, const std::string& yes) {
    return (random() % 20 == 0) != (y == 1) ? yes : no;
  }
  /// A category that predicts the label, beside noise.
  Row levels(const std::string& no, const std::string& yes) {
    return
        [=, this](int, int y) { return fmt::format("{},{},{}", mostly(y, no, yes), noise(), y); };
  }

  std::mt19937_64 random{1};
  std::normal_distribution<double> normal;
};

BOOST_FIXTURE_TEST_SUITE(defaults, Tables)

BOOST_AUTO_TEST_CASE(an_id_is_left_out) {
  const std::vector<std::pair<std::string, std::function<int(int)>>> ids{
      {"id", [](int i) { return 1001 + i; }},
      {"n", [](int i) { return i; }},
      {"PatientId", [](int i) { return 70 + i / 3; }},
      {"account_no", [](int i) { return 5000 + i * i; }},
      {"customer", [](int i) { return 10 * (i * 37 % 200); }}};
  for (const auto& each : ids) {
    make(each.first + ",x,label",
         [&](int i, int y) { return fmt::format("{},{},{}", each.second(i), signal(y), y); });
    BOOST_CHECK_EQUAL(features(), "x");
    BOOST_CHECK_GT(accuracy(), 0.9);
  }
  BOOST_CHECK_EQUAL(features("--numeric customer"), "customer|x");
}

BOOST_AUTO_TEST_CASE(distinct_whole_numbers_are_not_yet_an_id) {
  make(
      "income,amount_paid,ratio,label",
      [&](int i, int y) {
        return fmt::format("{:.0f},{},{},{}", 60000 + 15000 * noise(), 3 * i * i + i % 7,
                           0.3 + 0.02 * signal(y), y);
      },
      {}, 60);
  BOOST_CHECK_EQUAL(features(), "income|amount_paid|ratio");
  BOOST_CHECK_EQUAL(train("--drop amount_paid").at("scale"), "standard");
  BOOST_CHECK_GT(accuracy(), 0.9);

  make("dose,x,label", [&](int i, int y) { return fmt::format("{},{},{}", 10 * i, noise(), y); });
  check_refused(*this, "svmip train train.csv", 2, "--drop 1 if it is an id, or --numeric 1");
  make("store_id,x,label", levels("7", "3"));
  BOOST_CHECK_EQUAL(features(), "store_id=3|store_id=7|x");
}

BOOST_AUTO_TEST_CASE(two_claims_to_the_label_are_both_named) {
  const Row row = [&](int i, int y) { return fmt::format("{},{},{}", signal(y), 1 + i % 3, y); };
  for (const char* name : {"class", "y"}) {
    make(fmt::format("age,{},survived", name), row);
    check_refused(
        *this, "svmip train train.csv", 2,
        fmt::format("column 2 ('{}') or column 3 ('survived'); name it with --label", name));
  }
  make("age,class,target", row);
  BOOST_CHECK_EQUAL(features(), "age|class");
  make("x,y,outcome", [&](int, int y) { return fmt::format("{},{},{}", signal(y), noise(), y); });
  BOOST_CHECK_EQUAL(features(), "x|y");
  make("class,x", [&](int, int y) { return fmt::format("{},{}", y, signal(y)); });
  BOOST_CHECK_EQUAL(features(), "x");
}

BOOST_AUTO_TEST_CASE(a_level_may_be_spelt_in_another_way) {
  for (const auto& [no, yes, later_no, later_yes] : {std::array{"False", "True", "FALSE", "TRUE"},
                                                     {"false", "true", "0", "1"},
                                                     {"0", "1", "f", "t"},
                                                     {"no", "yes", "False", "True"},
                                                     {"Köln", "Zürich", "KÖLN", "ZÜRICH"},
                                                     {"m", "f", "M", "F"},
                                                     {"low", "high", "Low.", "High."}}) {
    BOOST_TEST_CONTEXT(no << " " << later_no) {
      make("c,x,label", levels(no, yes), levels(later_no, later_yes));
      train();
      BOOST_CHECK_GT(accuracy(), 0.9);
      if (!have_program("sqlite3")) continue;
      BOOST_CHECK_EQUAL(
          shell("svmip deploy r.json --to sql -o r.sql && sqlite3 -csv -header :memory: "
                "'.import test.csv data' '.read r.sql' | cut -d, -f2 | tr -d '\\r'")
              .out,
          labels());
    }
  }
  make("smoker,x,label", levels("False", "True"));
  BOOST_CHECK_EQUAL(features(), "smoker|x");
  BOOST_CHECK_EQUAL(train("--sign smoker=False=+").at("weights")[0], 0);
}

BOOST_AUTO_TEST_CASE(levels_that_differ_stay_apart) {
  for (const auto& [no, yes] : {std::pair("EU", "NA"),
                                {"Europe", "NA"},
                                {"01", "001"},
                                {"Aa", "AA"},
                                {"K", "Na"},
                                {"9007199254740992x", "9007199254740993x"}}) {
    BOOST_TEST_CONTEXT(no << " " << yes) {
      make("c,x,label", levels(no, yes));
      train();
      BOOST_CHECK_GT(accuracy(), 0.9);
    }
  }
  make("c,x,label", [&](int i, int y) {
    return i % 10 == 0 ? fmt::format("A7,0,{}", y) : levels("01", "001")(i, y);
  });
  train();
  BOOST_CHECK_GT(accuracy(), 0.8);
  make("c,x,label", [&](int i, int y) {
    return fmt::format("{},{},{}", std::array{"rosé", "Rose\u0301.", "rosé", "blue", "NA"}[i % 5],
                       signal(y), y);
  });
  BOOST_CHECK_EQUAL(features(), "c=blue|c=rosé|x");
}

BOOST_AUTO_TEST_CASE(labels_stay_as_typed) {
  for (const auto& labels :
       {std::array{"EU", "NA"}, {"9007199254740992", "9007199254740993"}, {"001", "01"}}) {
    make("x,label", [&](int, int y) { return fmt::format("{},{}", signal(y), labels[y]); });
    BOOST_CHECK_EQUAL(train().at("classes"), nlohmann::json(labels));
    BOOST_CHECK_GT(accuracy(), 0.9);
  }
  make("x,label", [&](int i, int y) {
    return fmt::format("{},{}", signal(y), i % 4 == 0 ? "NA" : y == 1 ? "Asia" : "Europe");
  });
  check_refused(*this, "svmip train train.csv", 2, "could be a class or a missing label");
  make("x,label", [&](int i, int y) {
    return fmt::format("{},{}", signal(y), i % 4 == 0 ? "NA" : y == 1 ? "yes" : "no");
  });
  BOOST_CHECK_EQUAL(train().at("examples"), 150);
  make("\uFEFFlabel,x", [&](int, int y) { return fmt::format("\uFEFF{},{}", y, signal(y)); });
  BOOST_CHECK_EQUAL(train().at("classes"), nlohmann::json({"0", "1"}));
}

BOOST_AUTO_TEST_CASE(a_file_that_does_not_match_the_rule_is_refused) {
  make("sex,x,label", levels("male", "female"), levels("M", "W"));
  train("-f svm");
  check_refused(*this, "svmip predict r.json test.csv", 2,
                "test.csv:2: column 1 ('sex'): 200 of 200 rows");
  run("svmip predict r.json test.csv --new-levels");

  make("id,x,z,label",
       [&](int i, int y) { return fmt::format("{},{},{},{}", i, signal(y), noise(), y); });
  run("tail -n +2 train.csv > bare.csv && svmip train bare.csv -f svm -o r.json");
  run("cut -d, -f1-3 bare.csv | svmip predict r.json -");
  check_refused(*this, "cut -d, -f2-4 bare.csv | svmip predict r.json -", 2,
                "lack either the label or column 1");
  check_refused(*this,
                "awk -F, -v OFS=, '{ print $4, $1, $2, $3 }' bare.csv | svmip predict r.json -", 2,
                "column 4 should be the label");
}

BOOST_AUTO_TEST_CASE(a_rule_stores_only_the_levels_that_it_uses) {
  make("contact,x,label", [&](int i, int y) {
    return fmt::format("user{}@example.org,{},{}", i % 40 < 10 ? y : i % 40,
                       i % 40 < 10 ? 0 : signal(y), y);
  });
  const nlohmann::json result = train("-f lpsvm");
  const std::string stored = text_of(path("r.json"));
  std::size_t used = 0;
  for (std::size_t j = 0; j + 1 < result.at("weights").size(); ++j) {
    const std::string name = result.at("feature_names")[j];
    used += result.at("weights")[j] != 0 ? 1 : 0;
    BOOST_CHECK_EQUAL(contains(stored, name.substr(name.find('=') + 1)),
                      result.at("weights")[j] != 0);
  }
  BOOST_CHECK(used > 0 && used < 10);
  const nlohmann::json again = json_of(*this, "svmip predict r.json train.csv");
  BOOST_CHECK(again.at("accuracy") == result.at("accuracy") && again.at("warnings").empty());
}

BOOST_AUTO_TEST_CASE(units_ids_and_letter_case_do_not_change_a_rule) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    BOOST_TEST_CONTEXT("seed " << seed) {
      const std::string flags = std::array{"--solver heuristic", "-f svm", "-f lpsvm"}[seed % 3];
      const auto draw = [&](double unit, bool with_id, bool shouts) {
        random.seed(seed);
        normal.reset();
        make(
            std::string(with_id ? "id," : "") + "a,b,colour,label",
            [&](int i, int y) {
              const double a = signal(y, 1) * unit;
              const double b = signal(y, 0.5);
              const std::string colour = random() % 3 == 0 ? mostly(y, "grün", "red") : "blue";
              return fmt::format("{}{},{},{},{}", with_id ? fmt::format("{},", i) : "", a, b,
                                 shouts && i % 3 > 0 ? unicode_upper(colour) : colour, y);
            },
            {}, 400);
        train(flags);
      };
      draw(1, false, false);
      const double plain = accuracy();
      const std::string expected = labels();
      for (const double unit : {1e-6, 1e6}) {
        draw(unit, false, false);
        BOOST_CHECK_LE(std::abs(accuracy() - plain), 0.02);
      }
      for (const bool with_id : {false, true}) {
        draw(1, with_id, !with_id);
        BOOST_CHECK(labels() == expected);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(scaling_is_chosen_from_the_bulk_of_the_data) {
  make("a,b,label", [&](int, int y) {
    return fmt::format("{},{},{}", signal(y, 1) / 1000, signal(y, 1) / 1000, y);
  });
  check_contains(shell("svmip train train.csv -o r.json").err, "scaled the features (standard)");
  BOOST_CHECK_GT(accuracy(), 0.85);
  BOOST_CHECK_EQUAL(train("--scale none").at("scale"), "none");
  make("a,b,label",
       [&](int i, int y) { return fmt::format("{},{},{}", i == 7 ? 1e5 : signal(y), noise(), y); });
  BOOST_CHECK_EQUAL(train().at("scale"), "none");
  BOOST_CHECK_GT(accuracy(), 0.9);

  make("", [&](int i, int y) {
    return fmt::format("{} {}:{} 50:{}", y, 1 + i % 40, 1e6 * (1 + i % 3), 1e-6 * (y + 1));
  });
  BOOST_CHECK_EQUAL(train("-f svm").at("scale"), "sparse");
  BOOST_CHECK_EQUAL(accuracy(), 1);
  const auto nonzeros = [&](const char* scale) {
    return json_of(*this, fmt::format("svmip export train.csv -f svm -o m.lp --scale {}", scale))
        .at("nonzeros");
  };
  BOOST_CHECK_EQUAL(nonzeros("auto"), nonzeros("none"));
}

BOOST_AUTO_TEST_CASE(a_row_on_the_boundary_is_negative_in_every_form_of_the_rule) {
  std::string grid = "a,b\n";
  for (int k = 0; k < 49; ++k) grid += fmt::format("{},{}\n", k / 7 - 3, k % 7 - 3);
  for (const char* flags : {"-f lpsvm --scale standard", "-f lpsvm -C 1e5 --scale minmax",
                            "-f svm -C 100", "-C 10 --scale standard"}) {
    BOOST_TEST_CONTEXT(flags) {
      // By symmetry the rule is a multiple of a - b.
      write("train.csv", "a,b,label\n1,0,1\n0,1,0\n2,1,1\n1,2,0\n3,2,1\n2,3,0\n3,0,1\n0,3,0\n");
      write("test.csv", grid);
      std::string expected = "label\n";
      for (int k = 0; k < 49; ++k) expected += k / 7 > k % 7 ? "1\n" : "0\n";
      run(fmt::format(
          "svmip train train.csv -o r.json {} | sed -n '/f(x) = /,/\\* b/p' | tr -d '\\n' | "
          "sed 's/.*= //' > formula",
          flags));
      BOOST_CHECK_EQUAL(labels(), expected);
      BOOST_CHECK_EQUAL(
          shell(
              R"sh(awk -F, "NR == 1 { print \"label\"; next } { a = \$1; b = \$2; print ($(cat formula) > 0) }" test.csv)sh")
              .out,
          expected);
      if (!have_program("sqlite3")) continue;
      BOOST_CHECK_EQUAL(
          shell("svmip deploy r.json --to sql -o r.sql && sqlite3 -csv -header :memory: "
                "'.import test.csv data' '.read r.sql' | cut -d, -f2 | tr -d '\\r'")
              .out,
          expected);
    }
  }
}

BOOST_AUTO_TEST_CASE(tuning_does_not_ignore_a_rare_class) {
  make(
      "a,b,c,label",
      [&](int i, int) {
        const int rare = i % 16 == 0 ? 1 : 0;
        return fmt::format("{},{},{},{}", noise() + 1.2 * rare, noise(), noise(), rare);
      },
      {}, 480);
  for (const char* flags : {"--time-limit 2", "-f svm", "-f lpsvm --metric auc"}) {
    run(fmt::format("svmip tune train.csv -o r.json --grid 0.1,10 {}", flags));
    const nlohmann::json scores = json_of(*this, "svmip diagnose r.json test.csv");
    BOOST_CHECK_MESSAGE(scores.at("auc") > 0.7 && scores.at("balanced_accuracy") > 0.6,
                        flags << scores.dump());
  }
}

BOOST_AUTO_TEST_CASE(an_odd_layout_is_refused_with_its_cause) {
  const std::string rows = "1.5,2,no\n3,0.5,yes\n0,4,no\n2,1,yes\n";
  for (const auto& [text, cause] :
       {std::pair<std::string, std::string>("a:b:label\n1:2:no\n3:4:yes\n", "--delimiter colon"),
        {"Trial, site 4, May\na,b,label\n" + rows, "under a title, use --skip 1"},
        {"a,b,label\ncm,kg,class\n" + rows, "the units"},
        {"a,b,label\n" + rows + "Source: the registry\n", "footer"},
        {"a,b,label\n" + rows + "Total,7.5,4\n", "footer"}}) {
    write("odd.csv", text);
    check_refused(*this, "svmip train odd.csv", 2, cause);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
