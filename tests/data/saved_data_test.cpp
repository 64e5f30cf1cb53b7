// Data files as people and their programs save them.
#include <random>

#include "support/json.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip::test {
namespace {

nlohmann::json trained_on(const Scratch& scratch, std::string_view text,
                          const std::string& flags = "") {
  scratch.write("d", text);
  return json_of(scratch, "svmip train d -f lpsvm -C 10 --scale standard -o r.json " + flags);
}

std::string names_of(const nlohmann::json& result) {
  return join(result.at("feature_names").get<std::vector<std::string>>(), "|");
}

/// Thirty rows, with a first cell that is made from the row's number.
std::string thirty_rows(std::string header, const std::function<std::string(int)>& first) {
  for (int k = 1; k <= 30; ++k)
    header += fmt::format("{},{},{}\n", first(k), k % 5, k % 5 > 2 ? 1 : 0);
  return header;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(saved_data, Project)

BOOST_AUTO_TEST_CASE(numbers_can_be_headings) {
  const std::string rows =
      "0.1,0.2,elm\n0.2,0.1,elm\n0.3,0.3,elm\n1.1,1.2,oak\n1.2,1.4,oak\n1.5,1.1,oak\n";
  BOOST_CHECK_EQUAL(names_of(trained_on(*this, "400.5,410,kind\n" + rows, "--header yes")),
                    "400.5|410");
  check_refused(*this, "svmip train d", 2, "use --header yes");
  BOOST_CHECK_EQUAL(trained_on(*this, "400,410,oak\n" + rows).at("examples"), 7);
}

BOOST_AUTO_TEST_CASE(rounding_is_not_scaled_up_into_a_feature) {
  const std::string text = "c,k\n0.3,0\n0.3,0\n0.30000000000000004,1\n0.30000000000000004,1\n";
  for (const char* scale : {"--scale standard", "--scale minmax"})
    check_close(trained_on(*this, text, scale).at("objective"), 40);
}

BOOST_AUTO_TEST_CASE(row_names_ids_and_times_are_left_out) {
  std::string levels;
  for (int k = 1; k <= 30; ++k) levels += fmt::format("{}p{}", k > 1 ? "," : "", k);
  const std::string arff = fmt::format(
      "@relation r\n@attribute who {{{}}}\n@attribute a numeric\n@attribute k {{0,1}}\n@data\n",
      levels);
  for (const std::string& text :
       {thirty_rows("rownames,a,k\n", [](int k) { return std::to_string(k); }),
        thirty_rows(arff, [](int k) { return fmt::format("p{}", k); }),
        thirty_rows("at,a,k\n", [](int k) { return fmt::format("10:0{}", k % 4); }),
        thirty_rows("at,a,k\n", [](int k) { return fmt::format("0{}.02.2024", 1 + k % 4); }),
        thirty_rows("at,a,k\n",
                    [](int k) { return fmt::format("2024-01-0{}T08:00:00Z", 1 + k % 4); })}) {
    const nlohmann::json result = trained_on(*this, text);
    BOOST_CHECK_EQUAL(names_of(result), "a");
    check_contains(result.at("warnings").dump(), "left out column 1");
  }
  const std::string ages =
      thirty_rows("age,a,k\n", [](int k) { return k % 2 == 0 ? "10-19" : "20-29"; });
  BOOST_CHECK_EQUAL(names_of(trained_on(*this, ages)), "age=10-19|age=20-29|a");
}

BOOST_AUTO_TEST_CASE(libsvm_files_of_other_kinds_are_named) {
  check_refused(*this, R"(printf '1,2 1:7 2:7\n0 1:2 2:1\n' | svmip train -)", 2,
                "<stdin>:1: '1,2' gives the row several labels");
  check_refused(*this, R"(printf '1 0:1 1:4 2:6\n0 0:2 1:6 2:18\n' | svmip train -)", 2,
                "precomputed kernel");
}

BOOST_AUTO_TEST_CASE(missing_marks_count_in_any_case_unless_others_are_named) {
  BOOST_CHECK_EQUAL(names_of(trained_on(*this, "a,k\n1,0\nnan,0\nNull,1\nNaN,1\n9,1\n")), "a");
  const std::string text = "a,region,k\n1,EU,0\n-999,AS,0\n3,EU,0\n1,NA,1\n2,NA,1\n3,NA,1\n";
  const nlohmann::json result = trained_on(*this, text, "--na=-999");
  BOOST_CHECK_EQUAL(names_of(result), "a|region=AS|region=EU|region=NA");
  const nlohmann::json predicted = json_of(*this, "svmip predict r.json d");
  BOOST_CHECK_EQUAL(predicted.at("accuracy"), 1);
  BOOST_CHECK_EQUAL(trained_on(*this, text, "--na ''").at("accuracy"), 1);
}

BOOST_AUTO_TEST_CASE(single_quotes_are_quotes_if_the_user_says_so) {
  const nlohmann::json result =
      trained_on(*this, "'lo, low','1','no'\n'lo, low','2','no'\n'hi','3','yes'\n'hi','4','yes'\n",
                 "--quote single");
  BOOST_CHECK_EQUAL(names_of(result), "x1=hi|x1=lo, low|x2");
  check_refused(*this, "svmip train d", 2, "use --quote single");
  BOOST_CHECK_EQUAL(names_of(trained_on(*this, "who,k\nO'Hara,1\nO'Hara,1\n'tis,0\n")),
                    "who='tis|who=O'Hara");
}

BOOST_AUTO_TEST_CASE(a_charset_is_named_and_never_guessed) {
  write("u.csv", "town,k\nKöln,0\nBonn,1\nKöln,0\nBonn,1\n");
  for (const char* charset : {"latin1", "utf-16"}) {
    run(fmt::format("iconv -t {} -f utf-8 u.csv > d.csv", charset));
    check_refused(*this, "svmip train d.csv", 2, "--charset");
    BOOST_CHECK_EQUAL(
        names_of(json_of(*this, fmt::format("svmip train d.csv -C 9 --charset {}", charset))),
        "town=Bonn|town=Köln");
  }
  check_refused(*this, "svmip train u.csv --charset ascii", 2, "u.csv:2: this is not ascii text");
  check_refused(*this, "svmip train u.csv --charset martian", 2, "no such encoding");
}

BOOST_AUTO_TEST_CASE(a_common_word_among_numbers_is_no_stray) {
  const std::string text =
      thirty_rows("height,a,k\n", [](int k) { return k > 12 ? "FALSE" : std::to_string(150 + k); });
  write("d.csv", text);
  check_refused(*this, "svmip train d.csv", 2,
                "holds 'FALSE' in 18 cells and numbers in 12; if that stands for a missing value "
                "use --na FALSE");
  BOOST_CHECK_EQUAL(names_of(trained_on(*this, text, "--na FALSE")), "height|a");
}

BOOST_AUTO_TEST_CASE(a_named_label_may_have_fractions) {
  const std::string text =
      thirty_rows("size,a,b\n", [](int k) { return fmt::format("{}.5", k % 6); });
  BOOST_CHECK_EQUAL(trained_on(*this, text, "--label size").at("classes").size(), 6U);
}

BOOST_AUTO_TEST_CASE(wekas_weights_escapes_and_comments_are_read) {
  const std::string head =
      "@relation r\n@attribute 'it\\'s %' numeric\n@attribute k {n,y}\n@data\n";
  const nlohmann::json weighted =
      trained_on(*this, head + "1,n,{2}\n{0 8}, {1} % odd\n7,y,{3} % thrice\n{0 3, 1 y} % one\n");
  BOOST_CHECK_EQUAL(names_of(weighted), "it's %");
  check_close(weighted.at("objective"),
              trained_on(*this, head + "1,n\n1,n\n8,n\n7,y\n7,y\n7,y\n3,y\n").at("objective"));
}

BOOST_AUTO_TEST_CASE(quoted_cells_read_back_as_they_were_written) {
  std::mt19937_64 random(7);
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<std::string> cells(1 + random() % 4, "a");
    std::string record;
    for (std::string& cell : cells) {
      for (std::size_t k = random() % 6; k > 0; --k) cell += "b,\"\n ;"[random() % 6];
      cell += "z";
      record += (record.empty() ? "" : trial % 2 == 0 ? "," : " , ") + csv_cell(cell);
    }
    InputFile input = InputFile::from_text("text", record);
    RecordParser parser(',');
    RecordParser::Outcome outcome = RecordParser::Outcome::Open;
    std::string_view line;
    while (outcome == RecordParser::Outcome::Open && input.next(line)) outcome = parser.feed(line);
    BOOST_REQUIRE_MESSAGE(
        outcome == RecordParser::Outcome::Complete && std::ranges::equal(parser.cells(), cells),
        record);
  }
  for (const char* line : {"a\"b,c", "\"a\"b,c", "\"a\" \"b\""})
    BOOST_CHECK_MESSAGE(RecordParser(',').feed(line) == RecordParser::Outcome::BadQuote, line);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
