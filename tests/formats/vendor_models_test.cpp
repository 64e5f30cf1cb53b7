// What Gurobi and CPLEX write beyond plain rows. tests/testers/vendors.py runs the real ones.
#include "support/json.hpp"

namespace svmip::test {

BOOST_FIXTURE_TEST_SUITE(vendor_models, Scratch)

BOOST_AUTO_TEST_CASE(general_constraints_have_their_closed_forms) {
  for (const auto& [constraint, value] : {std::pair("MAX ( x , y , 1.5 )", 3.0),
                                          {"MIN ( x , y )", -4.0},
                                          {"ABS ( x )", 4.0},
                                          {"AND ( a , b )", 0.0},
                                          {"OR ( a , b )", 1.0},
                                          {"NORM ( 1 ) ( x , y )", 7.0},
                                          {"NORM ( Inf ) ( x , y )", 4.0},
                                          {"PWL ( x ) : (-1, 1) (0, 0) (2, 5)", 4.0}}) {
    for (const char* sense : {"Minimize", "Maximize"}) {
      write("m.lp", fmt::format("{}\n r\nSubject To\nBounds\n x = -4\n y = 3\n a = 1\n b = 0\n r "
                                "free\nGeneral Constraints\n g: r = {}\nEnd\n",
                                sense, constraint));
      BOOST_TEST_CONTEXT(constraint) {
        check_result(json_of(*this, "svmip solve m.lp"), "optimal", value);
      }
    }
    const std::string audit =
        "printf 'x -4\\ny 3\\na 1\\nr {}\\n' > s.sol; svmip audit m.lp --solution s.sol | grep -c "
        "solution-ok";
    BOOST_CHECK_EQUAL(shell(fmt::format(fmt::runtime(audit), value)).out, "1\n");
    BOOST_CHECK_EQUAL(shell(fmt::format(fmt::runtime(audit), value + 1)).out, "0\n");
  }
  write("m.lp",
        "Maximize\n r\nSubject To\nBounds\n x = 1\n r <= 3\nGeneral Constraints\n jump: r = PWL ( "
        "x ) : (0, 0) (1, 1) (1, 5) (2, 5)\nEnd\n");
  check_result(json_of(*this, "svmip solve m.lp"), "optimal", 1);
  write("m.lp", "Minimize\n r\nSubject To\nGeneral Constraints\n wave: r = SIN ( x )\nEnd\n");
  check_refused(*this, "svmip solve m.lp", 2, "'wave', of the kind SIN");
}

BOOST_AUTO_TEST_CASE(an_indicator_can_hold_the_other_way) {
  for (const auto& [arrow, cost, optimum] :
       {std::tuple("<->", 7, -3.0), {"<-", 7, -3.0}, {"->", 7, -9.0}, {"<->", 3, -6.0}}) {
    write("m.lp", fmt::format("min\n - x + {} z\nst\n h: z = 1 {} x >= 4\nbounds\n x <= "
                              "9\nbinary\n z\ngeneral\n x\nend\n",
                              cost, arrow));
    check_result(json_of(*this, "svmip solve m.lp"), "optimal", optimum);
  }
}

BOOST_AUTO_TEST_CASE(lazy_rows_and_user_cuts_keep_their_roles_for_those_who_read_them) {
  write("m.lp",
        "min\n x\nst\n a: x >= 1\nuser cuts\n u: x >= 0.5\nlazy constraints 3\n l: x >= "
        "2\ngeneral\n x\nend\n");
  const auto roles = [&](const std::string& flags) {
    run(fmt::format("svmip convert m.lp a.mps {0} && svmip convert a.mps b.lp {0}", flags));
    const Model model = model_of(text_of(path("b.lp")));
    return std::pair(model.rows().at(1).role, model.rows().at(2).role);
  };
  BOOST_CHECK(roles("") == std::pair(RowRole::UserCut, RowRole::Lazy3));
  BOOST_CHECK(roles("--target cplex") == std::pair(RowRole::UserCut, RowRole::Lazy));
  BOOST_CHECK(roles("--target highs") == std::pair(RowRole::Ordinary, RowRole::Ordinary));
}

BOOST_AUTO_TEST_CASE(bounds_and_names_mean_what_their_writers_meant) {
  const Model fixed =
      model_of("NAME m\nROWS\n N c\nCOLUMNS\n a c -3\nRHS\nBOUNDS\n FX B a 0\n BV B a\nENDATA\n");
  BOOST_CHECK(fixed.columns().at(0).upper == 0 && fixed.columns()[0].is_integer());
  const Model gurobi = model_of(
      "\\ LP format - for model browsing.\nMinimize\n x_-1\nSubject To\n t=1: x_-1 >= 2\n t=1: "
      "x_-1 <= 5\nEnd\n");
  BOOST_CHECK(gurobi.columns().size() == 1 && gurobi.rows().size() == 2 &&
              gurobi.rows()[0].name == "t=1");
  write("bin.lp", "min\n a + bin + c\nst\n c >= 3\ngenerals\na\nbin\nc\nend\n");
  check_refused(*this, "svmip solve bin.lp", 2, "both a heading and a column");
}

BOOST_AUTO_TEST_CASE(a_solution_is_taken_under_the_names_that_its_solver_gave) {
  write("m.mps",
        "NAME\nROWS\n N  cost\nCOLUMNS\n    first crate  cost   2\n    second crate  cost   "
        "5\nRHS\nBOUNDS\n LO bnd  first crate  4\nENDATA\n");
  for (const char* values : {"first_crate 4\nsecond_crate 0\n", "C0(1) 4\nC1(1) 0\n",
                             "first_crate#0 4\nsecond_crate#1 0\n"}) {
    write("s.sol", values);
    check_contains(shell("svmip audit m.mps --solution s.sol").out, "the objective is 8");
  }
  write("s.sol", "barrel 4\n");
  check_contains(shell("svmip audit m.mps --solution s.sol").out, "no column 'barrel'");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
