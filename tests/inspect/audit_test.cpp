#include <random>

#include "svmip/inspect/audit/audit.hpp"

#include "support/json.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/files/solution_files.hpp"

namespace svmip::test {
namespace {

std::string lp(const std::string& rows, const std::string& rest = "",
               const std::string& objective = "x + y") {
  return fmt::format("min\n obj: {}\nst\n{}\n{}\nend\n", objective, rows, rest);
}

std::string mps(const std::string& columns = "", const std::string& sections = "",
                const std::string& head = "") {
  return fmt::format(
      "NAME m FREE\n{}ROWS\n N obj\n G c\nCOLUMNS\n x obj 1 c 1\n y obj 1 c 2\n{}RHS\n RHS c "
      "1\n{}ENDATA\n",
      head, columns, sections);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

/// A file that has the finding, and one like it that has not.
struct Pair {
  std::string code;
  std::string bad;
  std::string good;
};

}  // namespace

struct Audits : Project {
  [[nodiscard]] std::size_t count(const std::string& code, const std::string& text,
                                  const AuditInputs& options = {}) const {
    const ModelFile file = read_model(
        write(text.starts_with("NAME") || text.starts_with('*') ? "a.mps" : "a.lp", text));
    std::size_t all = 0;
    for (const Finding& each : run_checks(file, FamilyMatrix(file.model), options))
      all += each.check.code == code ? each.leads : 0;
    return all;
  }
};

BOOST_FIXTURE_TEST_SUITE(audit, Audits)

BOOST_AUTO_TEST_CASE(each_finding_has_a_trigger_and_a_near_miss) {
  const std::string row = "c: x + y >= 1";
  const std::string integer = " M 'MARKER' 'INTORG'\n z c 1\n M 'MARKER' 'INTEND'\n";
  const auto switched = [](const char* m, const char* bound) {
    return lp(fmt::format("c: x - {} z <= 0", m),
              fmt::format("bounds\n x <= {}\nbinary\n z", bound));
  };
  std::string web = "[ x0^2";
  std::mt19937_64 random(1);  // Random links fill the factors in.
  for (int k = 0; k < 100'000; ++k) web += fmt::format("\n + x{} * x{}", k / 6, random() % 16'000);
  const std::vector<Pair> pairs{
      {"crossed-bounds", lp(row, "bounds\n 2 <= x <= 1"), lp(row, "bounds\n 1 <= x <= 1")},
      {"no-integer-in-bounds", lp(row, "bounds\n .2 <= x <= .8\ngeneral\n x"),
       lp(row, "bounds\n .2 <= x <= 1\ngeneral\n x")},
      {"unreachable-row", lp(row, "bounds\n x <= .4\n y <= .5"),
       lp(row, "bounds\n x <= .5\n y <= .5")},
      {"empty-row", lp("c: 0 x >= -1"), lp(row)},
      {"duplicate-row", lp(row + "\nd: y + x >= 1"), lp(row + "\nd: x + y >= 2")},
      {"parallel-rows", lp(row + "\nd: -3 x - 3 y <= -2"), lp(row + "\nd: 3 x + 3 y <= 9")},
      {"conflicting-rows", lp(row + "\nd: 3 x + 3 y <= 2"), lp(row + "\nd: 3 x + 3 y <= 3")},
      {"unused-column", lp(row, "bounds\n z <= 1"), lp(row, "", "x + z")},
      {"duplicate-name", lp(row + "\nc: x >= 0"), lp(row + "\nd: x >= 0")},
      {"duplicate-name", mps(" x c 1\n"), mps()},
      {"duplicate-entry", mps(" y c 1\n"), mps(" z c 1\n")},
      {"duplicate-entry", lp("c: x + x >= 1"), lp(row)},
      {"indicator-not-binary", lp("c: y = 1 -> x >= 1"), lp("c: y = 1 -> x >= 1", "binary\n y")},
      {"nonconvex-objective", lp(row, "", "[ 1e8 x^2 + 2.1 x * y + 1e-8 y^2 ] / 2"),
       lp(row, "", "[ x^2 + 4 x * y + 4 y^2 ] / 2")},
      {"convexity-unchecked", lp(row, "", web + " ] / 2"), lp(row, "", "[ x^2 ] / 2")},
      {"quadratic-triangles", mps("", "QUADOBJ\n x y 1\n y x 1\n"),
       mps("", "QMATRIX\n x y 1\n y x 1\n")},
      {"unsupported", lp(row, "general constraints\n g: z = EXP ( x )"), lp(row, "semi\nsos")},
      {"infeasible-bounds", lp("a: x <= 2\nb: y <= 3\nc: x + y >= 10"),
       lp("a: x <= 2\nb: y <= 3\nc: x + y >= 5.0000001")},
      {"within-tolerance", lp("a: x <= 2\nb: y <= 3\nc: x + y >= 5.0000001"),
       lp("a: x <= 2\nb: y <= 3\nc: x + y >= 5")},
      {"infeasible-bounds", lp("c: 2 x - 4 y = 7000001", "general\n x y"),
       lp("c: 2 x - 4 y = 7", "general\n x")},
      {"unbounded-column", lp(row, "", "y - x"), lp(row, "", "y - x + [ x^2 ]")},
      {"unbounded-column", lp("c: x + y <= 1", "bounds\n x free"), lp(row, "bounds\n x free")},
      {"nearly-parallel-rows", lp(row + "\nd: 3 x + 3.00000003 y <= 9"),
       lp(row + "\nd: 3 x + 3.0003 y <= 9")},
      {"tied-weights", lp(row, "sos\n s: S2:: x:1 y:1"), lp(row, "sos\n s: S1:: x:1 y:1")},
      {"unreachable-row", lp("c: x >= 4", "bounds\n x <= 1"),
       lp("c: x + [ x * y ] >= 4", "bounds\n x <= 1")},
      {"unreachable-row", lp("c: x <= 3", "bounds\n x >= 5"),
       lp("c: x <= 3", "bounds\n x >= 5\nsemi\n x")},
      {"unused-column", lp(row, "bounds\n z <= 1"),
       lp(row, "bounds\n z <= 1\ngencons\n g: z = EXP ( x )")},
      {"after-end", mps() + "QUADOBJ\n", mps() + "* the end\n"},
      {"open-marker", mps(" M 'MARKER' 'INTORG'\n z c 1\n"), mps(integer)},
      {"fortran-number", mps(" z c 1d1\n"), mps(" z c 1e1\n")},
      {"undeclared-column", mps("", "QUADOBJ\n z z 1\n"), mps("", "QUADOBJ\n y y 1\n")},
      {"semicontinuous-bound", mps("", "BOUNDS\n SC B x\n"), mps("", "BOUNDS\n SC B x 3\n")},
      {"redundant-row", switched("25", "0"), switched("25", "1")},
      {"missing-end", "min\n x\nst\n c: x >= 1\n", lp(row)},
      {"negative-upper-bound", mps("", "BOUNDS\n UP B x -1\n"),
       mps("", "BOUNDS\n MI B x\n UP B x -1\n")},
      {"implicit-binary", mps(integer), mps(integer, "BOUNDS\n UP B z 1\n")},
      {"free-row", replaced(mps(), " G c", " N other\n G c"), mps()},
      {"sense-in-comment", "*SENSE:Maximize\n" + mps(), "*SENSE:Minimize\n" + mps()},
      {"tiny-entry", lp("c: 1e-10 x >= 0"), lp("c: 1e-8 x >= 0")},
      {"huge-entry", lp("c: 1e15 x >= 1"), lp("c: 1e14 x >= 1")},
      {"huge-bound", lp(row, "bounds\n x <= 1e21"), lp(row, "bounds\n x <= 1e30")},
      {"row-range", lp("c: x + 2e6 y >= 1"), lp("c: x + 1e6 y >= 1")},
      {"matrix-range", lp("c: 1e-4 x >= 1\nd: 1e5 y >= 1"), lp("c: 1e-3 x >= 1\nd: 1e4 y >= 1")},
      {"big-m", switched("100", "100"), lp("c: 5 x + 100 z <= 100", "binary\n x z")},
      {"big-m-leak", switched("1e6", "1e6"), switched("1e3", "1e3")},
      {"big-m-loose", switched("1000", "10"), switched("1000", "inf")}};
  for (const Pair& each : pairs) {
    BOOST_CHECK_MESSAGE(count(each.code, each.bad) > 0, each.code << " is missing");
    BOOST_CHECK_MESSAGE(count(each.code, each.good) == 0, each.code << " is noise");
  }
}

BOOST_AUTO_TEST_CASE(each_hazard_is_for_the_solvers_that_have_it) {
  const std::string row = "c: x + y >= 1";
  const std::string square = "QUADOBJ\n x x 1\n";
  const std::string binary = "BOUNDS\n BV B y\n";
  const std::vector<std::array<std::string, 4>> cases{
      {"unsupported", lp(row, "gencons\n g: x = EXP ( y )"), "glpk", "gurobi"},
      {"sos", lp(row, "sos\n s: S1:: x:1"), "highs", "scip"},
      {"semicontinuous", lp(row, "bounds\n 2 <= x <= 3\nsemi\n x"), "clp", "highs"},
      {"semicontinuous", lp(row, "bounds\n -3 <= x <= -2\nsemi\n x"), "scip", "gurobi"},
      {"quadratic-row", lp("c: [ x^2 ] <= 1"), "highs", "scip"},
      {"syntax", lp(row, "bounds\n -infinity <= x <= +infinity"), "cbc", "scip"},
      {"syntax", lp("lazy constraints 2\n" + row), "scip", "gurobi"},
      {"syntax", mps(" z c 1 $ note\n"), "highs", "scip"},
      {"syntax", mps(" z c 1D1\n"), "scip", "highs"},
      {"name", mps(" OBJSENSE c 1\n"), "highs", "scip"},
      {"free-mps", replaced(mps("", binary), " FREE", ""), "cbc", "scip"},
      {"integer-bounds", mps(" M 'MARKER' 'INTORG'\n z c 1\n", "BOUNDS\n LO B z 0\n"), "glpk",
       "cbc"},
      {"negative-upper", mps("", "BOUNDS\n UP B x -1\n"), "scip", "cplex"},
      {"objsense", mps("", "", "OBJSENSE\n MAX\n"), "cbc", "highs"},
      {"objsense", mps("", "", "OBJSENSE MIN\n"), "clp", "scip"},
      {"duplicate-entry", mps(" y c 1\n"), "highs", "scip"},
      {"undeclared-column", mps("", "BOUNDS\n UP B z 1\n"), "glpk", "highs"},
      {"missing-rhs", replaced(mps(), "RHS\n RHS c 1\n", ""), "scip", "glpk"},
      {"long-line", "*" + std::string(1600, '-') + "\n" + mps(), "cbc", "highs"},
      {"quadratic-section", mps("", "QMATRIX\n x x 1\n"), "clp", "scip"},
      {"quadratic-section", mps("", "QSECTION obj\n x x 1\n"), "scip", "highs"},
      {"section-order", mps("", binary + "INDICATORS\n IF c y 0\n" + square), "scip", "gurobi"},
      {"second-bound", mps("", "BOUNDS\n FX B y 0\n BV B y\n"), "cplex", "gurobi"},
      {"syntax", lp("c: x + y <= +inf"), "cplex", "gurobi"},
      {"name", lp("c[1]: x >= 1"), "cplex", "gurobi"},

      {"two-sided-row", lp("c: 1 <= x + y <= 2"), "cbc", "cplex"},
      {"syntax", lp("c: 2x >= 1"), "cbc", "scip"},
      {"syntax", lp("c: x + -1 y >= 1"), "glpk", "cbc"},
      {"syntax", lp(row, "", "[ x ^ 2 ] / 2"), "scip", "highs"},
      {"bound-after-free", lp(row, "bounds\n x free\n x >= 0"), "scip", "highs"},
      {"missing-end", "min\n x\nst\n c: x >= 1\n", "cbc", "scip"},
      {"objective-constant", lp(row, "", "x + 10"), "cbc", "scip"},
      {"objective-constant", mps("", " RHS obj 10\n"), "glpk", "cbc"},
      {"quadratic", lp(row, "", "[ x^2 ] / 2"), "cbc", "highs"},
      {"quadratic", mps("", square), "glpk", "cbc"},
      {"miqp", mps("", binary + square), "cbc", "scip"},
      {"integers", mps("", binary), "clp", "cbc"},
      {"indicator", lp("c: y = 1 -> x >= 1", "binary\n y"), "cbc", "scip"},
      {"free-column", mps("", binary + " FR B x\n"), "cbc", "highs"},
      {"name", lp("c: x[1] >= 1"), "cbc", "gurobi"},
      {"name", lp("c: inflow >= 1"), "highs", "cbc"},
      {"name", mps(" $a c 1\n"), "scip", "highs"},
      {"entry", lp("c: 1e-10 x >= 1"), "scip", "cbc"}};
  for (const auto& [code, text, victim, other] : cases) {
    BOOST_CHECK_MESSAGE(count("target-" + code, text, {victim}) > 0,
                        code << " is missing for " << victim);
    BOOST_CHECK_MESSAGE(count("target-" + code, text, {other}) == 0,
                        code << " is noise for " << other);
  }
  for (const char* victim : {"cbc", "scip", "highs", "glpk", "gurobi", "cplex"})
    BOOST_CHECK_GT(count("target-left-constant", lp("c: x + 1 >= 2"), {victim}), 0);
  write("a.mps.gz", mps());
  check_contains(json_of(*this, "svmip audit a.mps.gz --target highs", 1).dump(), "target-gzip");
  run("svmip audit a.mps.gz --target scip");
}

BOOST_AUTO_TEST_CASE(solutions_are_checked_kind_by_kind) {
  const std::string model =
      lp("c: x + 1e6 z >= 1\n d: u = 1 -> y >= 2", "bounds\n x <= 5\nbinary\n z u");
  const auto with = [&](const std::string& code, const std::string& values) {
    return count(code, model, {.solution = read_solution(write("a.sol", values))});
  };
  BOOST_CHECK_EQUAL(with("solution-ok", "=obj= 1\nx 1\n"), 1);
  for (const auto& [code, values] :
       {std::pair("bound-violation", "x 5.001\n"),
        {"integrality-violation", "z 0.5\n"},
        {"row-violation", "x 0.5\n"},
        {"indicator-violation", "x 1\nu 1\n"},
        {"solution-leak", "z 1e-6\n"},
        {"rounded-violation", "z 1e-6\n"},
        {"objective-mismatch", "=obj= 2\nx 1\n"},
        {"solution-mismatch", "w 1\n"},
        {"no-solution", "solution status: infeasible\nno solution available\n"}}) {
    BOOST_CHECK_MESSAGE(with(code, values) == 1 && with("solution-ok", values) == 0 &&
                            with(code, "=obj= 1\nx 1\n") == 0,
                        code);
  }
}

BOOST_AUTO_TEST_CASE(solutions_are_checked_against_sets_semis_and_quadratic_rows) {
  const std::string rest =
      "bounds\n 2 <= v <= 3\nsemi\n v\nsos\n one: S1:: x:1 y:2\n two: S2:: a:1 b:2 c:3";
  const auto with = [&](const std::string& code, const std::string& more,
                        const std::string& values) {
    return count(code, lp("q: [ y * y + c^2 ] <= 4", rest + more),
                 {.solution = read_solution(write("a.sol", values))});
  };
  BOOST_CHECK_EQUAL(with("solution-ok", "", "y 1\nb 5\nc 1\nv 2\n"), 1);
  BOOST_CHECK_EQUAL(with("set-violation", "", "x 1\ny 1\na 1\nc 1\n"), 2);
  BOOST_CHECK_EQUAL(with("semicontinuous-violation", "", "v 1.9\n"), 1);
  BOOST_CHECK_EQUAL(with("row-violation", "", "y 2\nc 0.1\n"), 1);
  const std::string more = "\ngencons\n g: x = EXP ( y )";
  BOOST_CHECK(with("solution-unchecked", more, "y 1\n") == 1 &&
              with("solution-ok", more, "y 1\n") == 0);
}

BOOST_AUTO_TEST_CASE(manifests_are_compared) {
  run("svmip export t.csv -C 2 --big-m 10 -o small.mps; svmip export t.csv -C 2 --big-m 500 -o "
      "valid.lp");
  const std::string small = json_of(*this, "svmip audit small.mps").dump();
  BOOST_CHECK(contains(small, "big-m-too-small") && !contains(small, "manifest-mismatch"));
  const std::string edited =
      json_of(*this, "sed -i 's/xi_3 <= 2/xi_3 <= 1/' valid.lp; svmip audit valid.lp").dump();
  BOOST_CHECK(!contains(edited, "big-m-too-small") && contains(edited, "manifest-mismatch"));
}

BOOST_AUTO_TEST_CASE(clean_models_get_no_noise_and_long_lists_are_cut) {
  for (const char* flags : {"-f svm", "-f svm --kernel poly --degree 2 --coef0 1", "-f gsvm1",
                            "-f gsvm2 -C 10", "-f svmip1 --encoding indicator"}) {
    BOOST_CHECK_MESSAGE(
        json_of(*this,
                fmt::format("svmip export t.csv {} -o m.mps >&2; svmip audit m.mps --target scip",
                            flags))
            .at("findings")
            .empty(),
        flags);
  }
  const nlohmann::json report =
      json_of(*this, "svmip export t.csv -o m.mps >&2; svmip audit m.mps --target cbc");
  BOOST_CHECK(report.at("rows") == 24 && report.at("columns") == 45 &&
              report.at("integers") == 20 && report.at("indicators") == 0);
  BOOST_CHECK(report.at("findings").size() == 1 &&
              report.at("counts") == nlohmann::json({{"big-m", 20}}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
