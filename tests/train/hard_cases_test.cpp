// Problems on which a solver's tolerances, or a stale file, invite a false verdict. The true values
// are closed forms, or come from 120-digit arithmetic or from SCIP and HiGHS in agreement.
#include <random>

#include "support/json.hpp"
#include "svmip/solvers/external/run.hpp"

namespace svmip::test {
namespace {

/// The comparison is relative, however small the objective is.
void check_proved(const nlohmann::json& result, double optimum, const char* proof = "checked") {
  BOOST_REQUIRE_MESSAGE(result.at("status") == "optimal", result.dump());
  BOOST_CHECK_EQUAL(result.at("proof"), proof);
  check_close(result.at("objective").get<double>() / optimum, 1, 2e-4);
  BOOST_CHECK_LE(result.at("bound").get<double>(), optimum + 1e-4 * std::abs(optimum));
}

void check_withheld(const nlohmann::json& result, double optimum, std::string_view cause) {
  BOOST_CHECK_EQUAL(result.at("status"), "feasible");
  BOOST_CHECK(result.at("proof").is_null());
  if (!result.at("bound").is_null())
    BOOST_CHECK_LE(result.at("bound").get<double>(), optimum + 1e-6 * std::abs(optimum));
  check_contains(result.at("warnings").dump(), cause);
}

/// Two general integers that must put a sum into a narrow window, and the optimum by enumeration.
std::pair<std::string, std::optional<double>> narrow_window(std::mt19937_64& random) {
  const auto draw = [&](int least, int most) {
    return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
  };
  const std::array costs{draw(1, 9000), draw(1, 9000)};
  const std::array cents{draw(30, 200), draw(30, 200)};
  const int most = draw(2, 8);
  const int lower = draw(50, 400);
  const int upper = lower + draw(1, 80);
  std::optional<double> optimum;
  for (int p = 0; p <= most; ++p) {
    for (int q = 0; p + q <= most; ++q) {
      const int sum = cents[0] * p + cents[1] * q;
      const double cost = costs[0] * p + costs[1] * q;
      if (sum >= lower && sum <= upper) optimum = std::min(optimum.value_or(cost), cost);
    }
  }
  const std::string terms = fmt::format("{} p + {} q", cents[0] / 100.0, cents[1] / 100.0);
  return {
      fmt::format("min\n {} p + {} q\nst\n p + q <= {}\n {} <= {}\n {} >= {}\ngeneral\n p q\nend\n",
                  costs[0], costs[1], most, terms, upper / 100.0, terms, lower / 100.0),
      optimum};
}

}  // namespace

struct Cases : Scratch {
  /// Starts with the cases that are too long to state here.
  Cases() {
    run(fmt::format("cp {}/* .", shell_command({source_path("tests/fixtures/verdicts")})));
  }
  [[nodiscard]] nlohmann::json svmip(const std::string& words, int exit_code = 0) const {
    return json_of(*this, "svmip " + words + (words.starts_with("train") ? " --scale none" : ""),
                   exit_code);
  }
};

BOOST_FIXTURE_TEST_SUITE(hard_cases, Cases)

BOOST_AUTO_TEST_CASE(tiny_entries_count_in_the_proof) {
  write("p.csv", "x,label\n-0.01,-1\n0.01,1\n");
  check_proved(svmip("train p.csv -f gsvm2 --kernel poly -C 10"), 2);
  for (const char* margin : {"hard", "auto"})
    check_proved(svmip(fmt::format("train p.csv -f svm --kernel poly --margin {}", margin)), 5e11);
  write("t.csv", "x1,x2,label\n-1e-10,1,-1\n1e-10,1,1\n-1e-10,2,-1\n1e-10,0,1\n");
  check_result(svmip("train t.csv -f gsvm2-rl -C 10 --max-outliers 1"), "optimal", 4);
  check_proved(svmip("train t.csv -f lpsvm --margin hard --sign x1=+"), 1e10);
}

BOOST_AUTO_TEST_CASE(a_sign_frees_the_weights_of_svmip2_from_the_span_of_the_data) {
  write("c.csv", "x1,x2,label\n1,-2,1\n-1,2,-1\n");
  for (const char* formulation : {"svmip1", "svmip2"})
    check_result(svmip(fmt::format("train c.csv --sign x1=- -f {}", formulation)), "optimal",
                 0.125);
}

// Any alpha gives w2 = -2 w1, so the sign leaves only rules that point the wrong way. The constant
// rule is then best, and pays 2 C for the one positive example.
BOOST_AUTO_TEST_CASE(a_sign_keeps_the_weights_of_gsvm1_in_the_span_of_large_features) {
  write("c.csv", "x1,x2,label\n2e6,-4e6,1\n-2.1e6,4.2e6,-1\n-1.4e6,2.8e6,-1\n-2.3e6,4.6e6,-1\n");
  check_proved(svmip("train c.csv -f gsvm1 -C 40 --sign x1=-"), 80);
}

// With w = 0 and b = r, the objective is (4 C - 1) r.
BOOST_AUTO_TEST_CASE(a_start_that_comes_back_does_not_hide_an_unbounded_model) {
  if (!have_program("glpsol")) return;
  write("u.csv", "x1,x2,label\n0,2,1\n2,0,1\n-1,0,-1\n2,-2,-1\n-2,1,1\n");
  run("svmip export u.csv -f rsvm -C 0.16 --max-features 1 -o u.mps --target glpk");
  run("glpsol --freemps u.mps -w u.sol --use u.start.sol --nointopt");
  BOOST_CHECK_EQUAL(svmip("decode u.mps u.sol", 3).at("status"), "unbounded");
}

// A cubic in one feature is monotone, so no rule parts 8.6 from 8.3 and 9.3, or 17.1 from itself.
BOOST_AUTO_TEST_CASE(an_ill_conditioned_refit_does_not_abort_in_clp) {
  write("a.csv", "x,label\n8.3,-1\n17.1,1\n8.6,-1\n-3.3,1\n9.3,1\n8.3,1\n");
  write("b.csv", "x,label\n17.1,-1\n");
  run("svmip train a.csv -f gsvm2-rl -C 1000 --kernel poly --gamma 1 --margin auto --threads 1 "
      "--state s.json");
  check_result(svmip("update s.json --threads 1 --remove 1 --add b.csv"), "optimal", 4000);
}

// With each alpha in [-1, 1], f(x) = 2 d x, so the margin r is 2 d^2 at most and misses cost more.
BOOST_AUTO_TEST_CASE(a_tiny_optimum_is_not_taken_for_zero) {
  write("r.csv", "x,label\n-0.00048,-1\n0.00048,1\n");
  check_proved(svmip("train r.csv -f rsvm -C 1"), -2 * 0.00048 * 0.00048);
}

BOOST_AUTO_TEST_CASE(ill_conditioned_kernels_give_the_optimum_or_no_verdict) {
  // The optimal rule has coefficients that no double can evaluate.
  check_withheld(svmip("train rbf20.csv -f gsvm2 --kernel rbf --gamma 0.01 -C 100"), 20, "digits");
  check_proved(svmip("train gsvm1-large.csv -f gsvm1 -C 330000 --weight wt"), 3.303e-11);
  check_proved(svmip("train gsvm1-hard.csv -f gsvm1 --margin hard --weight wt"), 2.18926548e8);
  if (!have_program("glpsol")) return;
  check_proved(svmip("train bound.csv -f gsvm1 -C 21000 --weight wt --kernel poly --gamma 0.5 "
                     "--degree 2 --coef0 1 --solver glpk"),
               4.9076e-6);
}

BOOST_AUTO_TEST_CASE(the_optimum_of_an_earlier_export_is_not_believed) {
  if (!have_program("highs")) return;
  write("s.csv", "x1,x2,label\n0,0,-1\n1,0.25,1\n");
  run("svmip export s.csv -f lpsvm -C 10 --sign x1=- -o m.mps && highs m.mps --solution_file "
      "m.sol");
  check_proved(svmip("decode m.mps m.sol"), 8);
  run("svmip export s.csv -f lpsvm -C 10 -o m.mps");
  check_withheld(svmip("decode m.mps m.sol"), 2, "a better rule exists, with objective 2");
}

BOOST_AUTO_TEST_CASE(only_a_ray_shows_that_classes_are_not_separable) {
  write("s.csv", "x,label\n0,-1\n1,1\n");
  run("svmip export s.csv -f lpsvm --margin hard -o m.lp");
  write("m.sol", "Infeasible - objective value 0\n");
  check_proved(svmip("decode m.lp m.sol"), 2);

  run("sed -i 's/^Subject To/&\\n mine: abs_1 <= 0/' m.lp");
  const nlohmann::json blocked = svmip("decode m.lp m.sol", 3);
  BOOST_CHECK(blocked.at("status") == "infeasible" && blocked.at("proof") == "checked");
  check_contains(blocked.at("warnings").dump(), "constraints that were added");
  BOOST_CHECK(!contains(blocked.dump(), "not separable"));

  if (!have_program("cbc")) return;
  run("svmip export separable.csv -f gsvm1 --margin hard --target cbc -o m.mps && cbc m.mps -solve "
      "-solution m.sol");
  check_proved(svmip("decode m.mps m.sol"), 33.31525);
}

BOOST_AUTO_TEST_CASE(a_stored_bound_does_not_outlive_a_change_to_its_problem) {
  write("t.csv", "x,label\n0,-1\n1,1\n");
  for (const char* formulation : {"lpsvm", "milpsvm-rl"}) {
    check_proved(svmip(fmt::format("train t.csv -f {} -C 10 --state s", formulation)), 2);
    BOOST_CHECK_EQUAL(svmip("update s").at("restart"), "skipped");
    nlohmann::ordered_json state = nlohmann::ordered_json::parse(text_of(path("s")));
    state.at("problem").at("C") = 0.1;
    write("s", state.dump());
    check_proved(svmip("update s"), 0.2);
    run("rm s");
  }
}

BOOST_AUTO_TEST_CASE(the_text_and_the_json_say_whose_proof_it_is) {
  const std::string data = shell_command({source_path("examples/twenty.csv")});
  check_proved(svmip("train -C 2 " + data), 23.71311);
  check_proved(svmip("train -C 2 --solver cbc " + data), 23.71311, "solver");
  check_contains(shell("svmip train -C 2 " + data).out, "proof      checked by svmip");
  check_contains(shell("svmip train -C 2 --solver cbc " + data).out, "rests on the solver's word");
  BOOST_CHECK(svmip("train --solver heuristic " + data).at("proof").is_null());
}

BOOST_AUTO_TEST_CASE(narrow_windows_get_their_true_verdict_from_every_solver) {
  const char* const wanted = std::getenv("SVMIP_WINDOWS");
  for (const char* solver : {"cbc", "cbc-cli", "glpk", "highs", "scip"}) {
    if (std::string_view(solver) != "cbc" && !have_program(profile_of(solver).program)) continue;
    const std::string solve = fmt::format("solve m.lp --solver {}", solver);
    write("m.lp",
          "min\n 8000 p + 350 q\nst\n p + q <= 6\n 0.71 p + 1.43 q <= 1.44\n"
          " 0.71 p + 1.43 q >= 0.75\ngeneral\n p q\nend\n");
    check_result(svmip(solve), "optimal", 350);
    std::mt19937_64 random(1);
    for (int left = wanted == nullptr ? 40 : std::stoi(wanted); left > 0; --left) {
      const auto [text, optimum] = narrow_window(random);
      write("m.lp", text);
      BOOST_TEST_CONTEXT(solver << " on\n" << text) {
        const nlohmann::json result = svmip(solve, optimum ? 0 : 3);
        if (optimum) check_result(result, "optimal", *optimum);
        if (!optimum) BOOST_CHECK_EQUAL(result.at("status"), "infeasible");
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_wrong_integer_optimum_is_challenged) {
  write("m.lp", "min\n 5 p + 3 q\nst\n p + q >= 1\nbinary\n p q\nend\n");
  for (const char* answer :
       {"Optimal - objective value 5\\n 0 p 1 0", "Infeasible - objective value 0"}) {
    script("cbc",
           fmt::format("while [ $1 != -solution ]; do shift; done; printf '{}\\n' > $2", answer));
    const nlohmann::json result = svmip("solve m.lp --solver cbc-cli");
    check_proved(result, 3);
    check_contains(result.at("warnings").dump(), "is wrong");
  }
}

BOOST_AUTO_TEST_CASE(unbounded_models_are_shown_by_a_ray) {
  write("huge.lp", "max\n a\nst\n a >= 1\nbounds\n a <= 1e20\nend\n");
  write("loose.lp", "min\n 3 a - 2 z + b\nst\n 1000 a + 0.01 b >= 5\n a - 300 b <= 40\nend\n");
  for (const auto& [solver, program] :
       {std::pair("clp", "sh"), {"cbc-cli", "cbc"}, {"clp-cli", "clp"}}) {
    if (!have_program(program)) continue;
    for (const char* model : {"huge.lp", "loose.lp"}) {
      const nlohmann::json result = svmip(fmt::format("solve {} --solver {}", model, solver), 3);
      BOOST_CHECK(result.at("status") == "unbounded" && result.at("proof") == "checked");
    }
  }
}

BOOST_AUTO_TEST_CASE(general_integers_are_solved) {
  write("k.lp", "min\n 3 k\nst\n k >= 0\nbounds\n k >= 2.5\ngeneral\n k\nend\n");
  if (have_program("glpsol")) {
    check_result(svmip("solve k.lp --solver glpk"), "optimal", 9);
    run("svmip convert k.lp k.mps --target glpk && glpsol --freemps k.mps -o k.txt");
    check_contains(text_of(path("k.txt")), "= 9 (MINimum)");
  }
  check_result(svmip("solve slow-integers.lp"), "optimal", 2587.5);
}

BOOST_AUTO_TEST_CASE(a_limit_on_outliers_is_proved_within_a_budget) {
  check_result(svmip("train outlier-limit.csv -f milpsvm-rl -C 5 --weight wt --cap 1 --sign x0=- "
                     "--max-features 1 --max-outliers 3"),
               "optimal", 61);
}

// The constant rule costs 200.
BOOST_AUTO_TEST_CASE(a_nearly_singular_kernel_with_free_columns_does_not_abort_cbc) {
  run("(echo x,label; seq 0 19 | awk '{ print $1 \",\" $1 % 2 }') > flat.csv");
  const auto result = svmip(
      "train flat.csv --scale none -f gsvm2-rl --kernel rbf --gamma 1e-6 -C 10 --time-limit 3");
  BOOST_CHECK_LE(result.at("objective").get<double>(), 200);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
