// Special ordered sets, semi-continuous columns and quadratic rows, from files to optima.
#include "svmip/model/sets.hpp"

#include <filesystem>

#include "support/json.hpp"
#include "support/peers.hpp"
#include "svmip/api/files.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/model/check.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/solvers/solve_model.hpp"

namespace svmip::test {

BOOST_FIXTURE_TEST_SUITE(sets, Project)

BOOST_AUTO_TEST_CASE(random_models_solve_to_scips_optimum) {
  if (!have_program("scip")) return;
  std::mt19937_64 random(18);
  std::vector<Model> models(120);
  for (std::size_t k = 0; k < models.size(); ++k)
    models[k] = small_model(
        random, {.rows = 3, .integers = k % 2 == 0, .sets = true, .bounded = k % 4 != 1});
  const std::vector<PeerAnswer> answers = ask_scip(*this, models);
  std::size_t optima = 0;
  for (std::size_t k = 0; k < models.size(); ++k) {
    for (const Model& model : {models[k], SetEncoding(models[k]).model()}) {
      const SolveResult result = solve_model(model, cbc_solver(), {.deadline = Deadline(60)});
      BOOST_TEST_CONTEXT(text_of(path(fmt::format("peer{}.lp", k)))) {
        BOOST_CHECK(answers[k].status.starts_with(name_of(kStatusNames, result.status)));
        if (!result.objective) continue;
        check_close(*result.objective, answers[k].objective.value_or(kInfinity), 1e-3);
        BOOST_CHECK(find_violations(model, result.point).empty());
        ++optima;
      }
    }
  }
  BOOST_CHECK_GT(optima, 80);
}

BOOST_AUTO_TEST_CASE(every_solver_gets_them_in_a_form_that_it_reads_right) {
  // y = 4 is the best of the set. v must be 0 or 5.5, n 0 or 3, and m can only be 0.
  write("m.lp",
        "max\n x + 2 y + 3 z - v - n + m\nst\n room: x + y + 4 z <= 9\n a: v >= 0.1\n b: n >= "
        "1\nbounds\n"
        " y <= 4\n 5.5 <= v <= 10\n 2.5 <= n <= 7\n -8 <= m <= -3\n x <= 4\ngeneral\n n\nsemi\n v "
        "n m\nsos\n one: S1:: x:1 y:2 z:3\nend\n");
  check_result(json_of(*this, "svmip solve m.lp"), "optimal", 8 - 5.5 - 3);
  for (const auto& [solver, program] :
       {std::pair("scip", "scip"), {"highs", "highs"}, {"glpk", "glpsol"}, {"cbc-cli", "cbc"}}) {
    if (!have_program(program)) continue;
    check_result(json_of(*this, fmt::format("svmip solve m.lp --solver {}", solver)), "optimal",
                 -0.5);
    run(fmt::format("svmip convert m.lp c.mps --target {0} && svmip audit c.mps --target {0}",
                    solver));
  }
  run("svmip convert m.lp lowered.lp --encoding bigm");
  BOOST_CHECK_EQUAL(json_of(*this, "svmip audit lowered.lp").at("sets"), 0);
  check_result(json_of(*this, "svmip solve lowered.lp"), "optimal", -0.5);
  check_result(json_of(*this, "svmip solve m.lp --relax"), "optimal", 4 + 8 + 0.75 - 0.1 - 1);
}

BOOST_AUTO_TEST_CASE(unbounded_integers_do_not_hide_the_optimum_of_a_set) {
  write("m.lp",
        "min\n - v - 2 y - 2 w + 3 m\nst\n 250 x + 250 v + 250 y <= -2\nbounds\n 0.001 <= v <= 5\n "
        "y free\n 1 <= w <= 6\n"
        " -6 <= m <= -2\ngeneral\n x y\nsemi\n v w m\nsos\n S1:: w:1 v:2 m:3 y:4\nend\n");
  check_result(json_of(*this, "svmip solve m.lp"), "optimal", 2);
}

BOOST_AUTO_TEST_CASE(quadratic_rows_go_to_a_solver_that_takes_them) {
  write("q.lp", "min\n x + y\nst\n area: [ x * y ] >= 4\nbounds\n x <= 10\n y <= 10\nend\n");
  check_refused(*this, "svmip solve q.lp", 2, "quadratic rows");
  check_refused(*this, "svmip convert q.lp q.mps --target highs", 2, "quadratic rows");
  BOOST_CHECK_EQUAL(json_of(*this, "svmip audit q.lp").at("class"), "QCP");
  if (have_program("scip"))
    check_result(json_of(*this, "svmip solve q.lp --solver scip"), "optimal", 4);
}

BOOST_AUTO_TEST_CASE(files_from_pyomo_and_pulp_solve_to_known_optima) {
  if (!have_program("pyomo") || !have_program("scip")) return;
  const std::filesystem::path python =
      std::filesystem::path(find_program("pyomo").value_or("")).replace_filename("python");
  run("mkdir written && " +
      shell_command({python, source_path("tests/modellers/write_models.py"), "written"}));
  const std::map<std::string, double> optima{{"sos1", 8}, {"piecewise", 9}, {"disc", -2}};
  std::size_t files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(path("written"))) {
    const std::string name = entry.path().filename();
    const std::string model = name.substr(0, name.find('-'));
    BOOST_TEST_CONTEXT(name) {
      const ModelSolution solution =
          svmip::solve(entry.path(), {.solver = model == "disc" ? "scip" : "auto"});
      BOOST_CHECK(solution.summary.status == Status::Optimal);
      check_close(solution.summary.objective.value_or(0), optima.at(model));
      convert(entry.path(), path("c.mps"));
      check_close(ask_scip(*this, std::vector<std::string>{"c.mps"})[0].objective.value_or(0),
                  optima.at(model));
    }
    ++files;
  }
  BOOST_CHECK_EQUAL(files, 14);
  run("cd written && for m in sos1 disc; do svmip diff $m-pyomo-1.lp $m-pyomo-1.mps || "
      "exit 1; done");
}

BOOST_AUTO_TEST_CASE(the_sos1_export_decodes_to_the_optimum) {
  for (const std::string flags :
       {"-C 2", "-f svmip1", "-f lpsvm-01", "--max-features 1 --sign x1=+"}) {
    const double optimum = json_of(*this, "svmip train t.csv " + flags).at("objective");
    const nlohmann::json exported =
        json_of(*this, "svmip export t.csv --encoding sos1 --target scip -o m.mps " + flags);
    BOOST_CHECK(exported.at("sets") >= 15 && exported.at("indicators") == 0);
    run("svmip audit m.mps --target scip --solution " + exported.at("start").get<std::string>());
    if (!have_program("scip")) continue;
    run(shell_command(exported.at("command")));
    check_result(json_of(*this, "svmip decode m.mps m.sol"), "optimal", optimum);
  }
  run("svmip export t.csv -C 2 --encoding sos1 -o m.lp && svmip solve m.lp -o m.sol");
  check_close(json_of(*this, "svmip decode m.lp m.sol").at("objective"), 23.71311);
  check_refused(*this, "svmip export t.csv --encoding sos1 --target highs -o h.mps", 2,
                "--encoding bigm");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
