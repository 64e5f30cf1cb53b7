// Classifiers in model files. tests/testers/classifiers.py holds every layout against SCIP.
#include "support/json.hpp"

namespace svmip::test {
namespace {

/// Three examples on a line. The optimum is w = 1 with the last one given up, at a shortfall of 11.
/// An M of 5 allows only 7. Then w = 7/11, and the first misses its margin by 8/11.
std::string three_points(double big_m, std::string_view extra = "",
                         std::string_view bounds = " w free\n b free\n") {
  return fmt::format(
      "min\n s + 100 p + 100 q + r + 200 x + 200 y + 2 z\nst\n a: w + b + p + {0} x >= 1\n"
      " c: -w + b - q - {0} y <= -1\n d: -10 w - b + r + {0} z >= 1\n s - w >= 0\n s + w >= 0\n{1}"
      "bounds\n p <= 2\n q <= 2\n r <= 2\n{2}binary\n x y z\nend\n",
      big_m, extra, bounds);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(recognise, Project)

BOOST_AUTO_TEST_CASE(a_classifier_goes_to_the_search_and_gives_its_rule) {
  write("m.lp", three_points(20));
  const auto solved = json_of(*this, "svmip solve m.lp -o m.sol --rule r.json");
  check_result(solved, "optimal", 3);
  BOOST_CHECK_EQUAL(solved.at("solver"), "spatial");
  BOOST_CHECK_EQUAL(solved.at("recognised").dump(),
                    R"({"big_m":20.0,"examples":3,"features":1,"loss":"ramp","regulariser":"l1"})");
  BOOST_CHECK_EQUAL(json_of(*this, "svmip explain m.lp").at("recognised"), solved.at("recognised"));
  run("svmip audit m.lp --solution m.sol --fail-on warning");
  write("new.csv", "w\n0.5\n-2\n");
  check_contains(shell("svmip predict r.json new.csv").out, "\n-1,-2");
  check_contains(shell("svmip solve m.lp").out, "1 outlier");

  const auto general = json_of(*this, "svmip solve m.lp --no-recognise");
  check_result(general, "optimal", 3);
  BOOST_CHECK(general.at("recognised").is_null() && general.at("solver") == "cbc");
}

BOOST_AUTO_TEST_CASE(one_more_row_goes_to_the_general_solver) {
  write("m.lp", three_points(20, " w + 2 b >= 3\n"));
  const auto solved = json_of(*this, "svmip solve m.lp");
  check_result(solved, "optimal",
               json_of(*this, "svmip solve m.lp --no-recognise").at("objective").get<double>());
  BOOST_CHECK(solved.at("recognised").is_null() && solved.at("solver") == "cbc");
  check_refused(*this, "svmip solve m.lp --rule r.json", 2, "not recognised");
}

// With no room for an error, the last example pays its whole hinge, which the search's ramp cannot.
BOOST_AUTO_TEST_CASE(a_slack_beyond_the_cap_escapes_a_limit_on_the_errors) {
  std::string text = three_points(20, " x + y + z <= 0\n");
  write("m.lp", text.replace(text.find("r <= 2"), 6, "r <= 50"));
  check_result(json_of(*this, "svmip solve m.lp"), "optimal", 12);
}

BOOST_AUTO_TEST_CASE(audit_says_what_it_is_and_what_its_m_cuts_off) {
  write("m.lp", three_points(5));
  check_result(json_of(*this, "svmip solve m.lp"), "optimal", 4 + 807 / 11.0);
  const std::string text = shell("svmip audit m.lp").out;
  check_contains(text, "It trains a classifier with the ramp loss and the L1 norm, on 3 examples");
  check_contains(text, "cuts off a rule with the objective 3, which needs an M of 11;");
  write("m.lp", three_points(20, "", " w free\n"));
  check_contains(shell("svmip audit m.lp").out, "the intercept cannot be negative");
}

BOOST_AUTO_TEST_CASE(its_own_exports_are_recognised) {
  for (const char* name :
       {"svmip1", "milpsvm-rl", "linfsvm-rl", "gsvm1-rl", "svm-01", "lpsvm-01"}) {
    const double optimum = json_of(*this, fmt::format("svmip train t.csv -C 2 -f {}", name))
                               .at("objective")
                               .get<double>();
    for (const char* encoding : {"bigm", "indicator"}) {
      BOOST_TEST_CONTEXT(name << " " << encoding) {
        run(fmt::format("svmip export t.csv -C 2 -f {} --encoding {} -o m.mps", name, encoding));
        const auto solved = json_of(*this, "svmip solve m.mps");
        check_result(solved, "optimal", optimum);
        BOOST_CHECK_EQUAL(solved.at("solver"), "spatial");
        BOOST_CHECK(!contains(shell("svmip audit m.mps").out, "big-m-cuts-rule"));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(proves_an_instance_that_miplib_lists_as_open) {
  const std::string model = shared_path("data/miplib/gsvm2rl11.mps.gz");
  if (!have_file(model)) return;
  const auto solved = json_of(*this, shell_command({"svmip", "solve", model}));
  check_result(solved, "optimal", 18121.638);
  BOOST_CHECK_LE(solved.at("bound").get<double>(), 18121.6376);
  BOOST_CHECK_EQUAL(solved.at("recognised").at("features"), 5);
  check_contains(shell(shell_command({"svmip", "audit", model})).out, "objective 17536.5");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
