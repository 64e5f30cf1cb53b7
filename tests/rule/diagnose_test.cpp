// Margin diagnostics and the HTML report.
#include <fmt/format.h>

#include "support/json.hpp"
#include "svmip/report/contour.hpp"

namespace svmip::test {

BOOST_FIXTURE_TEST_SUITE(diagnose, Project)

// The rule is f(x) = x.
BOOST_AUTO_TEST_CASE(each_example_gets_its_place_and_loss) {
  write("pair.csv", "x,label\n-1,=no\n1,yes\n");
  write("new.csv", "x,label\n3,yes\n1,yes\n0.5,yes\n2,\n0.5,=no\n4,=no\n-9,yes\n");
  run("svmip train pair.csv -C 10 -o r.json");
  const nlohmann::json result = json_of(*this, "svmip diagnose r.json new.csv -o m.csv");
  BOOST_CHECK_EQUAL(
      shell(
          "awk -F, -v OFS=, 'NR > 1 { $4 += 0; $5 += 0; $6 = int(1e6 * $6 + 0.5) / 1e6 } 1' m.csv")
          .out,
      "id,label,predicted,decision_value,margin,loss,place\n"
      "1,yes,yes,3,3,0,safe\n2,yes,yes,1,1,0,on_margin\n3,yes,yes,0.5,0.5,0.5,inside_margin\n"
      "5,'=no,yes,0.5,-0.5,1.5,misclassified\n6,'=no,yes,4,-4,2,outlier\n7,yes,'=no,-9,-9,2,"
      "outlier\n");
  BOOST_CHECK(result.at("examples") == 6 && result.at("support_vectors") == 3);
  BOOST_CHECK_EQUAL(result.at("confusion").dump(), "[[0,2],[1,3]]");
  BOOST_CHECK_EQUAL(result.at("worst_outliers").dump(), "[7,6]");
  check_close(result.at("accuracy"), 0.5);
  check_close(result.at("balanced_accuracy"), 0.375);
  check_close(result.at("loss"), 60);
  check_refused(*this, "cut -d, -f1 new.csv | svmip diagnose r.json -", 2, "no label");
}

BOOST_AUTO_TEST_CASE(margin_widths_are_those_of_pedroso_and_murata) {
  write("two.csv", "x1,x2,label\n0,1,1\n2,0,-1\n");
  for (const auto& [name, distance, width] :
       {std::tuple("svm", "l2", std::sqrt(5.0)), {"linfsvm", "l1", 3}, {"lpsvm", "linf", 2}}) {
    run(fmt::format("svmip train two.csv -f {} --margin hard -o r.json", name));
    check_close(json_of(*this, "svmip diagnose r.json two.csv").at("margin_width").at(distance),
                width);
  }
  // Under an RBF kernel the two points are sqrt(2 - 2 K) apart.
  check_close(json_of(*this, "svmip train two.csv -f svm --kernel rbf --gamma 0.1 --margin hard")
                  .at("diagnostics")
                  .at("margin_width")
                  .at("l2"),
              std::sqrt(2 - 2 * std::exp(-0.5)));
}

BOOST_AUTO_TEST_CASE(regulariser_and_loss_add_up_to_the_objective) {
  run("awk -F, -v OFS=, '{ print $0, NR == 1 ? \"w\" : 1 + NR % 3 }' t.csv > w.csv");
  const nlohmann::json listed = json_of(*this, "svmip list formulations");
  for (const nlohmann::json& each : listed.at("formulations")) {
    const std::string name = each.at("name");
    const nlohmann::json trained =
        json_of(*this, fmt::format("svmip train w.csv -f {} -C {} --weight w --class-weight 1=1.5 "
                                   "--scale standard -o r.json --report r.html",
                                   name, contains(name, "rsvm") ? 0.05 : 2));
    const nlohmann::json seen = json_of(*this, "svmip diagnose r.json w.csv");
    check_close(seen.at("regulariser").get<double>() + seen.at("loss").get<double>(),
                trained.at("objective"), 1e-6);
    BOOST_CHECK_EQUAL(seen.at("places"), trained.at("diagnostics").at("places"));
    BOOST_CHECK(!contains(text_of(path("r.html")), "nan"));
  }
}

BOOST_AUTO_TEST_CASE(a_report_stands_alone_and_keeps_text_as_text) {
  run(R"(sed '1s/x1/<script>a(1)<\/script>/; s/,-1$/,<script>\&b/' t.csv > '<script>.csv')");
  run("svmip train '<script>.csv' -f lpsvm -C 5 -o '<script>.json' && svmip train '<script>.csv' "
      "-C 2 --report r.html --compare '<script>.json'");
  const std::string html = text_of(path("r.html"));
  for (const char* absent : {"<script", "http", "src=", "href=", "url("})
    BOOST_CHECK_MESSAGE(!contains(html, absent), absent);
  for (const char* part :
       {"&lt;script&gt;&amp;b", "&lt;script&gt;a(1)", "&lt;script&gt;.json", "<b>Data.",
        "<b>Margins.", "<b>Weights.", "<b>Progress.", "<h2>Outliers"})
    BOOST_CHECK_MESSAGE(contains(html, part), part);
  check_refused(*this, "svmip train t.csv --report r.html --compare '<script>.json'", 2,
                "compare rules for the same data");
  check_refused(*this, "svmip train t.csv --report r.html -o ./r.html", 2, "another name");
}

BOOST_AUTO_TEST_CASE(a_report_stays_light_and_takes_any_shape) {
  for (const char* shape : {"-n 100000 -d 2", "-n 50 -d 1", "-n 50 -d 7"}) {
    run(fmt::format(
        "svmip generate twonorm {} --outliers 0 | svmip train - -f lpsvm --report r.html", shape));
    const std::string html = text_of(path("r.html"));
    BOOST_CHECK(html.size() < 150'000 && contains(html, "its margins") && !contains(html, "nan"));
  }
  run(fmt::format("svmip train {} -f svm --kernel rbf --report r.html",
                  shell_command({source_path("tests/fixtures/v1/plants.csv")})));
  check_contains(text_of(path("r.html")), "class pine against class moss");
}

BOOST_AUTO_TEST_CASE(the_contour_of_a_bowl_is_one_closed_circle) {
  const auto lines =
      Surface({-2, 2}, {-2, 3}, 50, [](Point at) { return std::hypot(at.x, at.y); }).contours(1.01);
  BOOST_REQUIRE_EQUAL(lines.size(), 1);
  for (const Point point : lines[0]) check_close(std::hypot(point.x, point.y), 1.01, 5e-3);
  BOOST_CHECK(lines[0].front().x == lines[0].back().x && lines[0].front().y == lines[0].back().y);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
