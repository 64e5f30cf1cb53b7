// A folder of models, through real solvers and back into one table.
#include "svmip/api/study.hpp"
#include "support/json.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/sol/log.hpp"
#include "svmip/solvers/external/run.hpp"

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
    const Profile& driver = profile_of(solver);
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
  check_refused(
      *this,
      "touch moved/lpsvm_C9_bigm.sol; svmip export t.csv -o moved/ -f lpsvm -C 9 --target clp", 2,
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

BOOST_AUTO_TEST_CASE(stored_studies_open_and_grow) {
  for (const char* version : {"v1", "v2"}) {
    run(fmt::format(
        "rm -rf s; cp -r {}/{}/study s && svmip export t.csv -f lpsvm --target clp --seed 5 -o s/",
        shell_command({source_path("tests/fixtures")}), version));
    const nlohmann::json rows = json_of(*this, "svmip decode s").at("models");
    BOOST_CHECK_GE(rows.size(), 2);
    check_result(rows.at(0), "optimal", 14);
  }
}

BOOST_AUTO_TEST_CASE(every_axis_multiplies_the_runs_and_a_copy_keeps_its_own_results) {
  if (!have_program("cbc") || !have_program("glpsol")) return;
  run("head -15 t.csv > 007.csv; svmip export t.csv 007.csv -o s/ --target cbc,glpk --seed 1,2 "
      "--starts yes,no --threads 1 && "
      "svmip export t.csv 007.csv -o s/ --target cbc --big-m 100 --param-sets 'none,cuts=off "
      "heur=off' && "
      "svmip export t.csv -o s/ --target cbc --tighten 1 && cp -r s copy && sh copy/commands.txt");
  BOOST_CHECK_EQUAL(shell("ls s | grep -c 'log$'").out, "0\n");
  const nlohmann::json rows = json_of(*this, "svmip decode copy --report r.html").at("models");
  BOOST_REQUIRE_EQUAL(rows.size(), 21);
  for (const nlohmann::json& row : rows) {
    BOOST_TEST_CONTEXT(row.dump()) {
      check_result(
          row, "optimal",
          json_of(*this, fmt::format("svmip train {}.csv", row.at("data").get<std::string>()))
              .at("objective"));
      check_close(row.at("solver_objective"), row.at("objective"));
      BOOST_CHECK(row.at("fixed_binaries").is_number() == row.at("tighten").is_number());
    }
  }
  for (const char* part :
       {"\ncbc-cli,4,4,0,", "\nglpk no start,4,4,0,", "\ncbc-cli M=100 cuts=off heur=off,2,2,0,"})
    check_contains(text_of(path("copy/summary.csv")), part);
  check_contains(text_of(path("r.html")), "Performance profiles");
}

BOOST_AUTO_TEST_CASE(a_run_that_ended_with_no_point_is_not_missing) {
  script("gives-up", "echo no luck; exit 3");
  write("c.json", R"({"program": "gives-up", "arguments": ["{model}", "{solution}"]})");
  run("svmip export t.csv -o s/ --solver-config c.json; sh s/commands.txt; true");
  BOOST_CHECK_EQUAL(json_of(*this, "svmip decode s").at("models").at(0).at("status"),
                    "no_solution");
}

BOOST_AUTO_TEST_CASE(the_summary_follows_its_definitions) {
  std::vector<StudyRow> rows;
  for (const auto& [solver, c, seconds, status] : {std::tuple("a", 1.0, 1.0, Status::Optimal),
                                                   {"a", 2.0, 7.0, Status::Optimal},
                                                   {"b", 1.0, 3.0, Status::Optimal},
                                                   {"b", 2.0, 0.5, Status::Feasible}}) {
    StudyRow& row = rows.emplace_back();
    row.entry.solver = solver;
    row.entry.c = c;
    row.seconds = seconds;
    row.summary = Summary{.status = status, .objective = 10, .bound = 8};
  }
  const std::vector<Configuration> summary = summarise(rows);
  BOOST_REQUIRE_EQUAL(summary.size(), 2);
  check_close(summary[0].seconds.value(), 3);  // The root of 2 times 8, less 1.
  BOOST_CHECK(summary[0].ratios == std::vector({1.0, 1.0}) &&
              summary[1].ratios == std::vector({3.0}));
  BOOST_CHECK(summary[1].solved == 1 && summary[1].instances == 2);
  check_close(summary[1].open_gap.value(), 0.2);
}

// Neither program was run. The lines are as their manuals show them.
BOOST_AUTO_TEST_CASE(the_logs_of_gurobi_and_cplex_give_time_and_nodes) {
  const SolverLog gurobi =
      log_of(*this,
             "Root relaxation: objective 1.0e+00, 9 iterations, 0.01 seconds\n"
             "Explored 5135 nodes (36786 simplex iterations) in 1.92 seconds (2.1 work units)\n");
  BOOST_CHECK(gurobi.facts.seconds == 1.92 && gurobi.facts.nodes == 5135);
  BOOST_CHECK(
      log_of(*this, "Solved in 14 iterations and 0.25 seconds\nOptimal objective  1.4e+01\n")
          .facts.seconds == 0.25);
  const SolverLog cplex =
      log_of(*this,
             "Root relaxation solution time = 0.08 sec.\nMIP - Integer optimal solution:  "
             "Objective =  5.6e+01\n"
             "Solution time =    0.07 sec.  Iterations = 112  Nodes = 44 (3)\n");
  BOOST_CHECK(cplex.facts.seconds == 0.07 && cplex.facts.nodes == 44);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
