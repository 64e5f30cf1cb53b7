// What the programs of Gurobi and CPLEX write, as their manuals and published logs show it.
#include "support/json.hpp"
#include "svmip/files/solution_files.hpp"
#include "svmip/sol/log.hpp"

namespace svmip::test {
namespace {

SolverLog log_of(const std::string& text) {
  InputFile input = InputFile::from_text("log", text);
  return read_log(input, Sense::Minimise);
}

/// A solution of the columns x and y, with these attributes in its header.
std::string cplex_solution(std::string_view header, double x, double y) {
  return fmt::format(R"(<CPLEXSolution><header {}/><variables><variable name="x" value="{}"/>)"
                     R"(<variable name="y" value="{}"/></variables></CPLEXSolution>)",
                     header, x, y);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(vendor_logs, Project)

BOOST_AUTO_TEST_CASE(gurobis_closing_lines_are_understood) {
  for (const auto& [line, claim] : {std::pair("Optimal objective 2.80000000e+01", Claim::Optimal),
                                    {"Optimal objective  2.800000000e+01", Claim::Optimal},
                                    {"Infeasible model", Claim::Infeasible},
                                    {"Unbounded model", Claim::Unbounded},
                                    {"Optimal objective 28 - 9 iterations time 0", Claim::None}})
    BOOST_CHECK_MESSAGE(log_of(line).claim == claim, line);
}

BOOST_AUTO_TEST_CASE(only_the_last_run_in_a_log_counts) {
  const SolverLog gurobi = log_of(
      "Optimize a model with 2 rows\nOptimal solution found (tolerance 1.00e-04)\n"
      "Best objective 5.0e+00, best bound 5.0e+00, gap 0.0%\n"
      "Optimize a model with 3 rows\nOptimal objective 2.80000000e+01\n");
  BOOST_CHECK(gurobi.claim == Claim::Optimal && gurobi.objective == 28.0 && !gurobi.bound);
  const SolverLog cplex = log_of(
      "Problem 'a.mps' read.\nCurrent MIP best bound =  2.0e+01 (gap = 3.7, 15%)\n"
      "Problem 'b.mps' read.\nMIP - Integer optimal solution:  Objective =  7.0e+00\n");
  BOOST_CHECK(cplex.objective == 7.0 && !cplex.bound);
}

BOOST_AUTO_TEST_CASE(gurobis_json_without_variables_is_not_read_as_zeros) {
  write("g.json", R"({"SolutionInfo": {"Status": 2, "ObjVal": 4, "SolCount": 1}})");
  check_contains(error_of([&] { read_solution(path("g.json")); }), "write a .sol file");
}

BOOST_AUTO_TEST_CASE(cplex_gives_the_best_of_a_pool_and_may_give_no_point) {
  write("m.lp", "min\n 5 x + 3 y\nst\n x + y >= 1\nbinary\n x y\nend\n");
  script("cplex", fmt::format("cp {} solution.sol", shell_command({path("answer")})));
  write("answer", "<CPLEXSolutions>" +
                      cplex_solution(R"(objectiveValue="5" solutionStatusValue="107")", 1, 0) +
                      cplex_solution(R"(objectiveValue="3" solutionStatusValue="107")", 0, 1) +
                      "</CPLEXSolutions>");
  check_result(json_of(*this, "svmip solve m.lp --solver cplex"), "feasible", 3);
  write("answer",
        cplex_solution(R"(objectiveValue="0" solutionStatusValue="11" primalFeasible="0")", 0, 0));
  // Its point is not taken, so all that is left is the one with each column at its upper bound.
  check_result(json_of(*this, "svmip solve m.lp --solver cplex"), "feasible", 8);
}

// CPLEX's default absolute gap of 1e-6 lets it stop here, 0.045% above the optimum.
BOOST_AUTO_TEST_CASE(no_bound_is_above_the_one_that_the_solver_logged) {
  write("m.lp", "min\n 0.0020009 x + 0.002 y\nst\n x + y >= 1\nbinary\n x y\nend\n");
  write("answer", cplex_solution(R"(objectiveValue="0.0020009" solutionStatusValue="102")", 1, 0));
  script("cplex", fmt::format("cp {} solution.sol; echo 'Current MIP best bound =  "
                              "2.0000000000e-03 (gap = 9e-07, 0.04%)'",
                              shell_command({path("answer")})));
  const nlohmann::json result = json_of(*this, "svmip solve m.lp --solver cplex");
  check_result(result, "feasible", 0.0020009);
  BOOST_CHECK_LE(result.at("bound").get<double>(), 0.002);
}

BOOST_AUTO_TEST_CASE(no_indicator_rests_on_a_fixed_column) {
  run("svmip export t.csv -C 2 --tighten 60 --encoding indicator --target cplex -o m.lp");
  const Model model = model_of(text_of(path("m.lp")));
  BOOST_CHECK(std::ranges::any_of(model.columns(), [](const Column& column) {
    return column.name.starts_with("z_") && column.lower == column.upper;
  }));
  for (const Indicator& indicator : model.indicators())
    BOOST_CHECK_LT(model.column(indicator.binary).lower, model.column(indicator.binary).upper);
}

BOOST_AUTO_TEST_CASE(the_time_of_a_decode_is_not_given_as_the_solvers) {
  run("svmip export t.csv -o m.mps && svmip solve m.mps -o m.sol");
  check_contains(shell("svmip decode m.mps m.sol").out, "svmip's check took");
}

BOOST_AUTO_TEST_CASE(a_bound_does_not_outlive_a_breakdown_of_glpk) {
  const std::string search =
      "GLPK LP/MIP Solver 5.0\n+ 64: mip = 4.0e+03 >= 2.0e+01 99.5% (5; 1)\n";
  BOOST_CHECK(log_of(search).bound);
  BOOST_CHECK(!log_of(search + "glp_intopt: cannot solve current LP relaxation\n").bound);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
