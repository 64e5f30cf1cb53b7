// Deployed rules, through the real sqlite3 and svm-predict.
#include <random>

#include "support/json.hpp"
#include "svmip/datafile/readers.hpp"

namespace svmip::test {
namespace {

/// The two files have the same cells in these columns, with numbers to nine digits.
void check_same_columns(const Scratch& scratch, const std::vector<std::string>& names) {
  const Table ours = read_table(scratch.path("ours.csv"), {.delimiter = ',', .header = true});
  const Table theirs = read_table(scratch.path("theirs.csv"), {.delimiter = ',', .header = true});
  BOOST_REQUIRE_EQUAL(ours.rows(), theirs.rows());
  for (const std::string& name : names) {
    const TableColumn& a = ours.columns[ours.resolve(name, "")];
    const TableColumn& b = theirs.columns[theirs.resolve(name, "")];
    for (std::size_t i = 0; i < ours.rows(); ++i) {
      BOOST_CHECK_MESSAGE(a.text(i) == b.text(i) || std::abs(a.number(i) - b.number(i)) <=
                                                        1e-9 * (1 + std::abs(a.number(i))),
                          name << " in row " << i + 1 << ": " << a.text(i) << " and " << b.text(i));
    }
  }
}

/// `setup` may turn the imported text into typed columns.
void check_sql(const Scratch& scratch, const std::string& rows,
               const std::vector<std::string>& names, const std::string& flags = "",
               const std::string& setup = "") {
  scratch.write("setup.sql", setup);
  scratch.run(
      fmt::format("cp {0} rows.csv && svmip predict r.json rows.csv {1} -o ours.csv && svmip "
                  "deploy r.json --to sql {1} -o r.sql && "
                  "sqlite3 -bail -csv -header :memory: '.import rows.csv data' '.read setup.sql' "
                  "'.read r.sql' > theirs.csv",
                  shell_command({rows}), flags));
  check_same_columns(scratch, names);
}

void check_libsvm(const Scratch& scratch, const std::string& rows, const std::string& as_libsvm) {
  scratch.run(fmt::format(
      "svmip predict r.json {} -o ours.csv && svmip deploy r.json --to libsvm -o r.model && "
      "svm-predict {} r.model labels && (echo label; cat labels) > theirs.csv",
      rows, as_libsvm));
  check_same_columns(scratch, {"label"});
}

/// Awkward names and levels, missing cells, and a label that depends on every column.
std::string awkward_table(unsigned seed, std::size_t classes) {
  constexpr std::array kLevels{"it's", "\"a,\"\"b\"\"\"", "'); DROP TABLE data; --", "", "grün"};
  constexpr std::array kLabels{"no", "o'clock", "yes"};
  std::mt19937_64 random(seed);
  std::normal_distribution<double> normal;
  std::string csv = "key,select,\"x \"\"y\"\"; --\",f0,größe (cm),label\n";
  for (std::size_t i = 0; i < 150; ++i) {
    const double x = normal(random);
    const std::size_t level = random() % (seed == 1 ? 4 : 5);
    const std::size_t grade = random() % 3;
    const double value =
        x + static_cast<double>(level % 2) - (grade == 1 ? 1 : 0) + normal(random) / 3;
    csv += fmt::format("k{:03},{},{},{},{},{}\n", i,
                       i % 11 == 0   ? "NaN"
                       : i % 13 == 0 ? ""
                                     : fmt::format("{}", 1e4 + 50 * x),
                       kLevels[level],
                       i % 7 == 0 ? "?" : fmt::format("{}{}", grade, i % 2 == 0 ? ".0" : ""),
                       normal(random),
                       kLabels[value > 0.4                   ? 2
                               : value > -0.4 && classes > 2 ? 1
                                                             : 0]);
  }
  return csv;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(deploy, Project)

BOOST_AUTO_TEST_CASE(sql_agrees_with_predict_on_awkward_tables) {
  if (!have_program("sqlite3")) return;
  for (const std::size_t classes : {2, 3}) {
    write("train.csv", awkward_table(1, classes));
    write("test.csv", awkward_table(2, classes));
    for (const char* flags :
         {"-f svm --scale standard", "-f lpsvm --scale minmax", "-f svm --na ?,NaN"}) {
      BOOST_TEST_CONTEXT(classes << " " << flags) {
        run(fmt::format(
            "svmip train train.csv --drop key --categorical f0 --probability -o r.json {}", flags));
        std::vector<std::string> names{"key", "label", "decision_value"};
        if (classes == 2) names.emplace_back("probability");
        check_sql(*this, "test.csv", names, "--id key");
      }
    }
  }
  run("svmip train train.csv --drop key --categorical f0 -f svm --scale standard -o r.json");
  check_sql(*this, "test.csv", {"label", "decision_value"}, "",
            R"sql(ALTER TABLE data RENAME TO texts;
        CREATE TABLE data (key, "select" REAL, "x ""y""; --", f0 REAL, "größe (cm)" REAL, label);
        INSERT INTO data SELECT * FROM texts;
        UPDATE data SET "select" = NULL WHERE typeof("select") = 'text';
        UPDATE data SET f0 = NULL WHERE f0 = '?';)sql");
  BOOST_CHECK_NE(
      shell("sqlite3 -bail :memory: 'CREATE TABLE data (other)' '.read r.sql'").exit_code, 0);
}

BOOST_AUTO_TEST_CASE(sql_compares_numeric_levels_and_marks_by_value) {
  if (!have_program("sqlite3")) return;
  const std::string rows =
      "size,x,label\n1.50,1,0\n01,-999.0,1\n3-5,2,1\n3,-999,0\nbig,4,1\n0,5,0\n-999,3,1\n";
  write("train.csv", rows);
  write("test.csv", rows + "other,1,0\n1.5,,0\n,2,1\n");
  run("svmip train train.csv -f svm --categorical size --na=-999 -o r.json");
  check_sql(*this, "test.csv", {"label", "decision_value"});
  check_contains(shell("svmip predict r.json train.csv").err, "imputed 3 missing values");
}

BOOST_AUTO_TEST_CASE(sql_agrees_with_predict_on_real_tables) {
  if (!have_program("sqlite3") || !have_file(shared_path("data/tabular"))) return;
  for (const char* set : {"credit", "default", "heart", "sick", "spam"}) {
    for (const char* flags : {"-f svm --class-weight balanced", "-f lpsvm"}) {
      BOOST_TEST_CONTEXT(set << " " << flags) {
        const std::string stem = shared_path(fmt::format("data/tabular/{}", set));
        run(fmt::format("svmip train {} --scale standard {} -o r.json",
                        shell_command({stem + ".train.csv"}), flags));
        check_sql(*this, stem + ".test.csv", {"label", "decision_value"});
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(sql_takes_more_terms_than_an_expression_may_nest) {
  if (!have_program("sqlite3")) return;
  run("svmip generate twonorm -n 20 -d 1200 -o wide.csv && svmip train wide.csv -f svm -o r.json");
  check_sql(*this, "wide.csv", {"label", "decision_value"});
}

BOOST_AUTO_TEST_CASE(sql_keeps_padded_headings_and_fails_on_a_word_for_a_number) {
  if (!have_program("sqlite3")) return;
  write("spaced.csv", "\" x\", y,label\n-2,1,0\n-1,0,0\n1,5,1\n2,3,1\n");
  run("svmip train spaced.csv -f svm --probability -o r.json");
  check_sql(*this, "spaced.csv", {"label", "probability"}, "--threshold 0.9");
  check_contains(shell("echo '12kg,1,1' >> rows.csv; sqlite3 -csv :memory: '.import rows.csv data' "
                       "'.read r.sql'")
                     .err,
                 "overflow");
}

BOOST_AUTO_TEST_CASE(sql_takes_rules_that_earlier_releases_stored) {
  if (!have_program("sqlite3")) return;
  const std::string fixtures = source_path("tests/fixtures");
  for (const char* version : {"v2", "v4", "v5"}) {
    write("r.json", text_of(fmt::format("{}/{}/members.rule.json", fixtures, version)));
    check_sql(*this, fixtures + "/v2/members.csv", {"label", "decision_value"});
  }
}

BOOST_AUTO_TEST_CASE(svm_predict_agrees_with_predict) {
  if (!have_program("svm-predict")) return;
  run("svmip generate twonorm -n 300 -d 2 --seed 5 -o new.csv && "
      R"(awk -F, 'NR > 1 { print $3, "1:" $1, "2:" $2 }' new.csv > new.txt && )"
      R"(awk -F, 'NR > 1 { print ($1 > 0.5 ? 7 : $1 > -0.5 ? 2 : -3), "0:" $1, "4:" $2 }' new.csv > three.txt)");
  for (const char* flags :
       {"-f svmip1 -C 5 --scale standard", "-f lpsvm", "-f svm -C 5 --kernel rbf --probability",
        "-f gsvm1 -C 5 --kernel poly --degree 2 --coef0 1", "-f lpsvm-01 -C 9 --max-features 1"}) {
    BOOST_TEST_CONTEXT(flags) {
      run(fmt::format("svmip train t.csv {} -o r.json", flags));
      check_libsvm(*this, "new.csv", "new.txt");
    }
  }
  run("svmip train new.csv -f svm --kernel rbf --min-recall 0.95 -o r.json");
  check_libsvm(*this, "new.csv", "new.txt");
  for (const char* flags : {"-f lpsvm --scale standard", "-f svm --kernel rbf"}) {
    run(fmt::format("svmip train three.txt {} -o r.json", flags));
    check_libsvm(*this, "three.txt", "three.txt");
  }
  run("svmip train t.csv -f svm -C 5 --kernel rbf --probability -o r.json && svmip deploy r.json "
      "--to libsvm -o r.model && "
      "svmip predict r.json new.csv -o ours.csv && svm-predict -b 1 new.txt r.model odds");
  check_close(std::stod(shell("awk 'NR == 2 { print $2 }' odds").out),
              std::stod(shell("awk -F, 'NR == 2 { print $3 }' ours.csv").out), 1e-2);
}

BOOST_AUTO_TEST_CASE(what_a_target_cannot_express_is_refused_by_name) {
  write("a.csv", awkward_table(1, 2));
  for (const auto& [train, target, cause] :
       {std::tuple("t.csv -f svm --kernel rbf", "sql", "rbf"),
        {"t.csv -f svm --kernel rbf --scale standard", "libsvm", "cannot scale"},
        {"a.csv -f svm --drop 1", "libsvm", "has no categories"},
        {"a.csv -f svm --drop 1,3", "libsvm", "the class 'yes'"}}) {
    check_refused(
        *this,
        fmt::format("svmip train {} -o r.json > log 2>&1; svmip deploy r.json --to {} -o out",
                    train, target),
        2, cause);
    BOOST_CHECK(!exists("out"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
