#include "support/oracle.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/train/training.hpp"

namespace svmip::test {
namespace {

Table table_of(const std::string& text, const ReadOptions& options = {}) {
  InputFile input = InputFile::from_text("a.csv", text);
  return read_table(input, options);
}

struct Prepared {
  NoticeList notices;
  TrainingData data;

  explicit Prepared(const std::string& text, const Columns& options = {},
                    const ReadOptions& read = {})
      : data(prepare_training_data(table_of(text, read), options, notices)) {}

  [[nodiscard]] std::string features() const {
    return join(data.preprocessing.feature_names(), " ");
  }
  [[nodiscard]] std::string said() const {
    return join(data.summary, "\n") + join(texts_of(notices), "\n");
  }
  [[nodiscard]] double at(std::size_t i, std::size_t j) const {
    std::vector<double> row(data.x.columns());
    data.x.row(i).add_to(row, 1);
    return row.at(j);
  }
};

std::string refusal(const std::string& text, const Columns& options = {}) {
  return error_of([&] { const Prepared prepared(text, options); });
}

std::string numbered_rows(int count, const char* pattern) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i, i * 7 % 5, i % 2);
  return text;
}

constexpr const char* kClean = "a,b,label\n1.5,2,no\n-3,0.25,yes\n0,4,no\n";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(data, Scratch)

BOOST_AUTO_TEST_CASE(files_as_people_save_them_read_alike) {
  const TrainingData clean = Prepared(kClean).data;
  for (const char* text :
       {"1.5,2,no\n-3,0.25,yes\n0,4,no",
        "\uFEFFa,b,label\r\n1.5,2,no\r\n\r\n-3,0.25,yes\r\n,,\r\n0,4,no\r\n",
        "a,b,label\r1.5,2,no\r-3,0.25,yes\r0,4,no\r",
        "a;b;label\n1,5;2;no\n-3;0,25;yes\n0;4;no\n",
        "1,5;2,0;no\n-3,0;0,25;yes\n0,0;4,0;no\n",
        "sep=;\na;b;label\n1.5;2;no\n-3;.25;yes\n0;4;no\n",
        "a\tb\tlabel\n1,5\t2\tno\n-3\t0,25\tyes\n0\t4\tno\n",
        "  a    b  label\n 1.5   2  no\n  -3 0.25 \"yes\"\n   0 \t 4  no\n",
        "a, b, label\n1.5, 2, no\u00A0\n-3, 2.5E-1, yes\n+0, 4, no\n",
        "Trial results,,\n,,\na,b,label\n1.5,2,no\n-3,0.25,yes\n0,4,no\n",
        "Results, 3 May\nExported 2024\n\na,b,label\n1.5,2,no\n-3,0.25,yes\n0,4,no\n",
        "# comment\n1.5,2,no\n-3,0.25,yes\n0,4,no\n",
        "a,b,label,\n1.5,2,no,\n-3,0.25,yes,\n0,4,no,\n",
        "1.5,2,no,\n-3,0.25,yes,\n0,4,no,\n",
        "\"\",\"a\",\"b\",\"label\"\n\"1\",1.5,2,\"no\"\n\"2\",-3,0.25,\"yes\"\n\"3\",0,4,\"no\"\n",
        "\"a\" \"b\" \"label\"\n\"1\" 1.5 2 \"no\"\n\"2\" -3 0.25 \"yes\"\n\"3\" 0 4 \"no\"\n",
        "Class,\"a\n(cm)\",\"b, \"\"x\"\"\"\nno,1.5,2\nyes,-3,0.25\nno,0,4\n",
        "a|a|label\n1.5|2|no\n-3|0.25|yes\n0|4|no\n",
        "-1 1:1.5 2:2 \n+1 2:0.25 1:-3 # note\n-1.0 qid:3 2:4\n",
        "0 0:1.5 1:2\n1 0:-3 1:0.25\n0 1:4\n",
        ("% note\n@RELATION r\n@ATTRIBUTE 'a a' REAL\n@attribute b numeric\n@attribute class {no, "
         "'yes'}\n@data\n1.5,2,no\n-3, 0.25, 'yes' % note\n{1 4}\n")}) {
    BOOST_TEST_CONTEXT(text) {
      const TrainingData data = Prepared(text).data;
      BOOST_CHECK(data.x == clean.x && data.class_of == clean.class_of && data.ids == clean.ids);
    }
  }
  BOOST_CHECK(load(write("a.csv.gz", kClean)).x == clean.x);
}

BOOST_AUTO_TEST_CASE(long_files_cross_buffer_ends) {
  const TrainingData data =
      load(write("long.csv", "x,y,label\r\n" + numbered_rows(150'000, "{},{},{}\r\n")),
           {.scale = Scaling::None, .numeric = {"x"}});
  BOOST_REQUIRE_EQUAL(data.ids.size(), 150'000);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < data.ids.size(); ++i)
    wrong += data.x.row(i).values[0] == static_cast<double>(i + 1) ? 0 : 1;
  BOOST_CHECK_EQUAL(wrong, 0);
}

BOOST_AUTO_TEST_CASE(faults_are_named_with_their_place) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a,label\n1,no\noops,yes\n3,no\n", "a.csv:3: column 1 ('a'): 'oops' is not a number"},
      {"oops,2,no\n1,2,yes\n3,4,no\n4,5,yes\n", "a.csv:1: column 1: 'oops'"},
      {"a,label\n1,no\ninf,yes\n", "a.csv:3"},
      {"a,label\n1,no\ninf,yes\n", "finite"},
      {"a,b,label\n1,2,no\n3,yes\n4,5,no\n", "a.csv:3: this row has 2 fields"},
      {"1,no\n1,2,yes\n4,5,no\n6,7,yes\n", "a.csv:1: this row has 2 fields"},
      {"a,label\n1,no\n2,no\n", "only one class"},
      {"a,label\n1,\"no\n2,yes\n", "a.csv:2: a quotation mark"},
      {"a,label\n$1,no\n$2,yes\n$3,no\n$4,no\n", "without units"},
      {"a\tlabel\n1,234\tno\n2,500\tyes\n", "thousands separator"},
      {"a,label\n1,caf\xE9\n2,no\n", "a.csv:2: column 2 ('label') is not UTF-8"},
      {std::string("a\0,\0b\0", 6), "not UTF-8"},
      {"", "no rows"},
      {"1 1:2\n-1 1:x\n", "a.csv:2"},
      {"1 1:2 1:3\n", "comes twice"},
      {"1 99999999999:1\n", "limit"},
      {"a,label\n1,Yes\n2,yes\n3,no\n", "differ only in case"},
      {"@relation r\n@attribute a real\n@attribute c {x,y}\n@data\n1,z\n",
       "a.csv:5: 'z' is not a declared value"},
      {numbered_rows(30, "{1},{2},{0}.5\n"), "`label`"}};
  for (const auto& [text, part] : cases) check_contains(refusal(text), part);
  check_contains(refusal(kClean, {.label = "c"}), "no such column");
  check_contains(refusal(kClean, {.positive = {"maybe"}}), "no, yes");
}

BOOST_AUTO_TEST_CASE(flags_override_guesses) {
  BOOST_CHECK_EQUAL(Prepared("1,2,3\n4,5,0\n7,8,1\n", {}, {.header = true}).features(), "1 2");
  BOOST_CHECK_EQUAL(Prepared("a\tlabel\n1,234\tno\n2,500\tyes\n", {}, {.decimal = ','}).at(0, 0),
                    1.234);
  BOOST_CHECK_EQUAL(Prepared("9,9\n1,0\n2,1\n", {}, {.skip = 1}).data.ids.size(), 2);
  BOOST_CHECK_EQUAL(Prepared("0 1:1\n1 2:1\n", {}, {.index_base = 0}).features(), "x0 x1 x2");
  BOOST_CHECK_EQUAL(Prepared("a,label\n1,0\n2,1\n", {.categorical = {"a"}}).features(), "a=1 a=2");
}

BOOST_AUTO_TEST_CASE(columns_get_their_roles) {
  const Prepared prepared("id,name,size,label\n" + numbered_rows(20, "{0},Person {0},s{1},{2}\n"));
  BOOST_CHECK_EQUAL(prepared.features(), "size=s0 size=s1 size=s2 size=s3 size=s4");
  check_contains(prepared.said(), "left out column 1 ('id')");
  check_contains(prepared.said(), "left out column 2 ('name')");
  check_contains(Prepared("a,b,label\n0.001,5000,0\n0.002,9000,1\n").said(), "scaled the features");
  check_contains(Prepared("1,no\n2,no\n3,yes\n4,yes\n5,yess\n").said(),
                 "a.csv:5: column 2: 'yess' is a class of its own");
  BOOST_CHECK(Prepared(kClean).notices.empty());
}

BOOST_AUTO_TEST_CASE(the_positive_class_is_the_greater_label) {
  BOOST_CHECK_EQUAL(Prepared("1,10\n2,9\n").data.classes.name(1), "10");
  BOOST_CHECK_EQUAL(Prepared("1,R\n2,M\n").data.classes.name(1), "R");
  BOOST_CHECK((Prepared("1,0\n2,1\n3,2.0\n", {.positive = {"0", "2"}}).data.class_of ==
               std::vector<std::uint32_t>{1, 0, 1}));
}

BOOST_AUTO_TEST_CASE(missing_values_follow_the_policy) {
  const std::string text = "a,c,label\n1,u,no\n?,v,yes\n5,NA,no\n100,u,\n3,v,yes\n";
  const Prepared imputed(text);
  BOOST_CHECK_EQUAL(imputed.at(1, 0), 3);  // The unlabelled row has no say.
  BOOST_CHECK_EQUAL(imputed.at(2, 2), 1);
  check_contains(imputed.said(), "left out 1 row with no label; imputed 2 missing values");
  BOOST_CHECK((Prepared(text, {.missing = MissingPolicy::Drop}).data.ids ==
               std::vector{ExampleId{1}, ExampleId{5}}));
  check_contains(refusal(text, {.missing = MissingPolicy::Error}), "a.csv:3: column 1");
}

BOOST_AUTO_TEST_CASE(a_weight_counts_as_copies) {
  const std::string rows = "1,7,no\n2,1,yes\n,3,no\n4,2,yes\n0,0,yes\n";
  const TrainingData copies =
      Prepared("a,b,label\n" + rows + "1,7,no\n1,7,no\n", {.scale = Scaling::Standard}).data;
  const TrainingData weighted =
      Prepared("a,b,label,w\n1,7,no,3\n2,1,yes,1\n,3,no,1\n4,2,yes,1\n0,0,yes,1\n9,9,no,0\n",
               {.weight = "w", .scale = Scaling::Standard})
          .data;
  for (const char* name : {"svm", "lpsvm", "linfsvm", "svmip1", "milpsvm-rl", "linfsvm-rl"}) {
    check_close(train(weighted, {name, 0.4}, {}, {}).objective.value(),
                train(copies, {name, 0.4}, {}, {}).objective.value(), 1e-6);
  }
  BOOST_CHECK((Prepared(kClean, {.class_weight = {"balanced"}}).data.weights ==
               std::vector{0.75, 1.5, 0.75}));
  BOOST_CHECK(
      (Prepared(kClean, {.class_weight = {"no=4"}}).data.weights == std::vector{4.0, 1.0, 4.0}));
}

BOOST_AUTO_TEST_CASE(the_formula_in_data_units_reproduces_predict) {
  for (const char* text : {"a,b,label\n1500,2,no\n-3000,0.25,yes\n0,4,no\n",
                           "0 1:1500 2:2\n1 1:-3000 2:0.25\n0 2:4\n"}) {
    for (const Scaling scaling : {Scaling::Standard, Scaling::MinMax}) {
      const Classifier classifier =
          train(Prepared(text, {.scale = scaling}).data, {"svm", 10}, {}, {}).classifier;
      const LinearFormula formula =
          in_data_units(classifier.pairs[0].rule, classifier.preprocessing);
      NoticeList notices;
      const Predictions predictions = predict(classifier, table_of(text), notices);
      check_close(predictions.rows[0].value,
                  dot(formula.weights, std::array{1500.0, 2.0}) + formula.intercept, 1e-9);
      check_close(predictions.rows[2].value, 4 * formula.weights[1] + formula.intercept, 1e-9);
      BOOST_CHECK_EQUAL(predictions.accuracy.value(), 1);
    }
  }
}

BOOST_AUTO_TEST_CASE(prediction_matches_columns_by_name) {
  const Classifier classifier =
      train(Prepared("a,c,label\n1,u,no\n2,u,no\n5,v,yes\n6,v,yes\n").data, {"svm", 10}, {}, {})
          .classifier;
  NoticeList notices;
  const Predictions predictions =
      predict(classifier, table_of("extra,c,a\n9,u,1\n9,w,7\n9,v,?\n"), notices);
  BOOST_REQUIRE_EQUAL(predictions.rows.size(), 3);
  BOOST_CHECK(predictions.rows[0].class_index == 0 && predictions.rows[1].class_index == 1 &&
              !predictions.accuracy);
  check_contains(join(texts_of(notices), "\n"), "c=w");
  check_contains(error_of([&] { predict(classifier, table_of("a,label\n1,no\n"), notices); }),
                 "lacks: c");
  BOOST_CHECK_EQUAL(predict(classifier, table_of("6,v\n1,u\n"), notices).rows[0].class_index, 1);
}

BOOST_AUTO_TEST_CASE(one_column_keeps_its_decimal_commas_and_its_gaps) {
  const Table table = table_of("a\n3,9\n\"\"\n4,9\n", {.expected_names = {"a"}});
  BOOST_REQUIRE_EQUAL(table.rows(), 3);
  BOOST_CHECK(table.columns[0].number(2) == 4.9 && table.columns[0].looks_missing(1));
}

BOOST_AUTO_TEST_CASE(three_classes_vote_and_ties_go_by_score) {
  const Training training =
      train(Prepared("0,a\n1,a\n5,b\n6,b\n10,c\n11,c\n").data, {.c = 10}, {}, {});
  BOOST_CHECK(training.status == Status::Optimal && training.classifier.pairs.size() == 3);
  BOOST_CHECK_EQUAL(training.diagnostics.accuracy, 1);
  check_close(training.objective.value(), 2.0 / 4 + 2.0 / 9 + 2.0 / 4);
  Classifier cycle = training.classifier;
  for (std::size_t k = 0; k < 3; ++k) cycle.pairs[k].rule.intercept = std::array{1.0, -1.0, 5.0}[k];
  SparseMatrix origin;
  origin.end_row();
  BOOST_CHECK_EQUAL(cycle.predict(origin).rows[0].class_index, 2);
}

BOOST_AUTO_TEST_CASE(sizes_are_refused_before_allocation) {
  const TrainingData data = Prepared(numbered_rows(21'000, "{0}.5,{1},{2}\n")).data;
  check_contains(error_of([&] { train(data, {"svmip2", 1, KernelType::Rbf}, {}, {}); }), "3.5 GB");
  check_contains(refusal(numbered_rows(100'001, "v{0},{1},{2}\n"), {.categorical = {"1"}}),
                 "100001 features");
}

BOOST_AUTO_TEST_CASE(labels_never_run_as_formulas) {
  BOOST_CHECK_EQUAL(csv_cell("=SUM(A1)"), "'=SUM(A1)");
  BOOST_CHECK_EQUAL(csv_cell("-1"), "-1");
  BOOST_CHECK_EQUAL(csv_cell("@a,\"b\""), "\"'@a,\"\"b\"\"\"");
}

BOOST_AUTO_TEST_CASE(uci_files_train_as_downloaded) {
  if (!have_file(shared_path("data/uci"))) return;
  const std::vector<std::tuple<std::string, Columns, std::size_t, std::size_t>> cases{
      {"breast-cancer-wisconsin.data", {.drop = {"1"}}, 699, 9},
      {"processed.cleveland.data", {.positive = {"1", "2", "3", "4"}}, 303, 13},
      {"sonar.all-data", {}, 208, 60},
      {"house-votes-84.data", {.label = "1"}, 435, 32},
      {"ionosphere.data", {}, 351, 34},
      {"wdbc.data", {.label = "2", .drop = {"1"}}, 569, 30},
      {"iris.data", {}, 150, 4},
      {"heart_scale", {}, 270, 13}};
  for (const auto& [name, options, rows, features] : cases) {
    const TrainingData data = load(shared_path("data/uci/" + name), options);
    const Training training = train(data, {"lpsvm"}, {}, {});
    BOOST_CHECK_MESSAGE(data.x.rows() == rows && data.x.columns() == features &&
                            training.status == Status::Optimal &&
                            training.diagnostics.accuracy > 0.8,
                        name);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
