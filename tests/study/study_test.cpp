// A folder of models, through real solvers and back into one table.
#include "support/json.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/sol/log.hpp"
#include "svmip/solvers/external/driver.hpp"

namespace svmip::test {
namespace {

SolverLog log_of(const Scratch& scratch, std::string_view text) {
  InputFile input(scratch.write("solver.log", text));
  return read_log(input, Sense::Minimise);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(study, Project)

BOOST_AUTO_TEST_CASE(every_solver_runs_a_study) {
  for (const char* solver : {"cbc", "glpk", "highs", "scip"}) {
    const Driver& driver = target_driver(solver);
    if (!have_program(driver.program)) continue;
    const bool both = driver.capabilities.indicators;
    run(fmt::format(
        "rm -rf \"it's here\"; svmip export t.csv -o \"it's here/\" -f lpsvm-01,milpsvm-rl --cap 3 "
        "--grid 1,10 "
        "--encoding {} --target {} --solver-seconds 200 && sh \"it's here/commands.txt\"",
        both ? "bigm,indicator" : "bigm", solver));
    const nlohmann::json rows =
        json_of(*this, "svmip decode \"it's here\" --test t.csv").at("models");
    BOOST_REQUIRE_EQUAL(rows.size(), both ? 8U : 4U);
    BOOST_CHECK_EQUAL(read_table(path("it's here/results.csv")).rows(), rows.size());
    for (const nlohmann::json& row : rows) {
      BOOST_TEST_CONTEXT(solver << " " << row.dump()) {
        const std::string name = row.at("formulation");
        const double optimum =
            json_of(*this, fmt::format("svmip train t.csv -f {} -C {} {}", name, row.at("C").dump(),
                                       name == "milpsvm-rl" ? "--cap 3" : ""))
                .at("objective");
        check_result(row, "optimal", optimum);
        BOOST_CHECK(row.at("seconds").is_number() && row.at("nodes").is_number());
        BOOST_CHECK(exists("it's here/" + row.at("start").get<std::string>()));
        BOOST_CHECK_EQUAL(row.at("test_accuracy"), row.at("accuracy"));
        if (row.at("encoding") == "indicator")
          BOOST_CHECK_SMALL(row.at("relaxation").get<double>(), 1e-9);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(two_studies_with_the_same_names_keep_apart) {
  if (!have_program("clp")) return;
  run("svmip export t.csv -o a/ -f lpsvm --target clp && head -12 t.csv | svmip export - -o b/ -f "
      "lpsvm --target clp && "
      "mv b c && cd c && cat ../a/commands.txt commands.txt | sh");
  for (const char* folder : {"a", "c"})
    BOOST_CHECK_EQUAL(
        json_of(*this, fmt::format("svmip decode {}", folder)).at("models").at(0).at("status"),
        "optimal");
}

BOOST_AUTO_TEST_CASE(the_relaxation_is_the_one_that_glpk_finds) {
  if (!have_program("glpsol")) return;
  run("svmip export t.csv -o s/ -f lpsvm-01 -C 10");
  const nlohmann::json row = json_of(*this, "svmip decode s").at("models").at(0);
  const Output glpk =
      shell("glpsol --freemps s/*.mps --nomip -w lp.sol > log && awk '/^s / { print $NF }' lp.sol");
  check_close(row.at("relaxation"), std::stod(glpk.out));
}

BOOST_AUTO_TEST_CASE(a_missing_or_bad_solution_is_a_row) {
  run("svmip export t.csv -o s/ -f lpsvm --grid 1,2,3,4 --target clp && mv s moved && cd moved && "
      "svmip solve lpsvm_C1_bigm.mps -o lpsvm_C1_bigm.sol && echo nonsense > lpsvm_C2_bigm.sol && "
      "rm lpsvm_C4_bigm.mps");
  const Output output = shell("svmip decode moved");
  BOOST_CHECK_EQUAL(output.exit_code, 0);
  BOOST_CHECK_EQUAL(output.out, text_of(path("moved/results.csv")));
  for (const char* part :
       {"formulation,C,encoding,model,status,objective,bound,gap,seconds,nodes,relaxation,",
        "C2_bigm.mps,bad_solution,", "C3_bigm.mps,missing,", "run its command",
        "C4_bigm.mps,missing,"})
    check_contains(output.out, part);
  check_close(json_of(*this, "svmip decode moved").at("models").at(0).at("objective"), 14);
  check_refused(*this, "svmip decode moved --test absent.csv", 2, "absent.csv");
  check_refused(*this, "svmip decode moved -o moved/index.csv", 2, "is not a study's table");
  check_refused(*this, "svmip export t.csv -o moved/ -f lpsvm --target clp", 2,
                "from an earlier study");
}

BOOST_AUTO_TEST_CASE(a_bad_combination_writes_nothing) {
  check_refused(*this, "svmip export t.csv -o s/ -f lpsvm,nonsense", 2, "nonsense");
  check_refused(*this, "svmip export t.csv -o s/ -f lpsvm,svmip1 --target highs", 2, "MIQP");
  check_refused(*this, "svmip export t.csv -o s/ --encoding bigm,indicator --target cbc", 2,
                "--encoding bigm");
  check_refused(*this, "svmip export t.csv -o s.mps --grid 1,2", 2, "give -o a folder");
  BOOST_CHECK(!exists("s") && !exists("s.mps"));
  check_refused(*this, "svmip decode .", 2, "has no index.csv");
}

BOOST_AUTO_TEST_CASE(a_stored_study_opens) {
  const nlohmann::json rows =
      json_of(*this, fmt::format("svmip decode {} -o r.csv",
                                 shell_command({source_path("tests/fixtures/v1/study")})))
          .at("models");
  check_result(rows.at(0), "optimal", 14);
}

// Neither program was run. The lines are as their manuals show them.
BOOST_AUTO_TEST_CASE(the_logs_of_gurobi_and_cplex_give_time_and_nodes) {
  const SolverLog gurobi =
      log_of(*this,
             "Root relaxation: objective 1.0e+00, 9 iterations, 0.01 seconds\n"
             "Explored 5135 nodes (36786 simplex iterations) in 1.92 seconds (2.1 work units)\n");
  BOOST_CHECK(gurobi.seconds == 1.92 && gurobi.nodes == 5135);
  BOOST_CHECK(
      log_of(*this, "Solved in 14 iterations and 0.25 seconds\nOptimal objective  1.4e+01\n")
          .seconds == 0.25);
  const SolverLog cplex =
      log_of(*this,
             "Root relaxation solution time = 0.08 sec.\nMIP - Integer optimal solution:  "
             "Objective =  5.6e+01\n"
             "Solution time =    0.07 sec.  Iterations = 112  Nodes = 44 (3)\n");
  BOOST_CHECK(cplex.seconds == 0.07 && cplex.nodes == 44);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
