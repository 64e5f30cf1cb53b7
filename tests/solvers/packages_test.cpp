// Against the real gurobipy, cplex, pyscipopt and highspy.
#include "support/json.hpp"
#include "support/oracle.hpp"

namespace svmip::test {
namespace {

constexpr std::array kPackaged{"gurobi", "cplex", "scip", "highs"};

}  // namespace

/// The solvers' own programs are out of sight of this svmip.
struct Packaged : Project {
  Packaged() {
    script("svmip",
           fmt::format(
               R"(SVMIP_PYTHON=$(command -v "${{SVMIP_PYTHON:-python3}}") PATH=/none exec {} "$@")",
               shell_command({program_path()})));
  }

  /// Exports, runs the printed command, and decodes.
  [[nodiscard]] nlohmann::json round_trip(const std::string& flags) const {
    const nlohmann::json made = json_of(*this, "svmip export -o m.mps " + flags);
    run(shell_command(made.at("command").get<std::vector<std::string>>()) + " > m.log");
    return json_of(*this, "svmip decode m.mps " + made.at("solution").get<std::string>());
  }
};

BOOST_FIXTURE_TEST_SUITE(packages, Packaged)

BOOST_AUTO_TEST_CASE(each_package_takes_its_start_its_parameters_and_its_limits) {
  for (const auto& [solver, param, start] :
       {std::tuple("gurobi", "MIPFocus=2", "Loaded user MIP start"),
        {"cplex", "emphasis.mip=2", "1 of 1 MIP starts"},
        {"scip", "separating/maxrounds=1", "feasible solution given"},
        {"highs", "presolve=off", "MIP solution.*: feasible"}}) {
    if (!have_package(solver)) continue;
    BOOST_TEST_CONTEXT(solver) {
      const std::string train = fmt::format("svmip train t.csv -C 2 --solver {} ", solver);
      check_result(
          json_of(*this, train + "--threads 1 --seed 7 --solver-log s.log --param " + param),
          "optimal", 23.71311);
      run(fmt::format("grep -q '{}' s.log", start));
      check_refused(*this, train + "--param nonsense=1", 2, "nonsense");
      check_result(round_trip(fmt::format("t.csv -C 2 --target {} --no-start", solver)), "optimal",
                   23.71311);
      const nlohmann::json cut =
          json_of(*this, fmt::format("svmip generate twonorm -n 150 -o hard.csv && svmip train "
                                     "hard.csv --solver {} --time-limit 2",
                                     solver));
      BOOST_CHECK(cut.at("status") == "feasible" && cut.at("stopped") == "time_limit");
    }
  }
}

BOOST_AUTO_TEST_CASE(each_package_gives_the_verdicts_of_a_model_file) {
  write("no.lp", "min\n obj: x\nst\n a: 2 x + 2 y = 3\ngeneral\n x y\nend\n");
  write("far.lp", "min\n obj: - x + y\nst\n a: x - y >= 1\ngeneral\n y\nend\n");
  for (const char* solver : kPackaged) {
    if (!have_package(solver)) continue;
    BOOST_CHECK_EQUAL(
        json_of(*this, fmt::format("svmip solve no.lp --solver {}", solver), 3).at("status"),
        "infeasible");
    BOOST_CHECK_EQUAL(
        json_of(*this, fmt::format("svmip solve far.lp --solver {}", solver), 3).at("status"),
        "unbounded");
  }
}

BOOST_AUTO_TEST_CASE(gurobi_and_cplex_reach_the_reference_optima) {
  std::size_t turn = 0;
  for (const char* solver : {"gurobi", "cplex"}) {
    if (!have_package(solver)) continue;
    for (const Reference& reference : references()) {
      const Options& options = reference.options;
      if (!reference.objective || reference.data != twenty()) continue;
      const bool switched =
          has_capped_loss(options) && !options.big_m && options.formulation != "rsvm-rl";
      BOOST_TEST_CONTEXT(reference.name() << " by " << solver) {
        check_result(round_trip(fmt::format(
                         "t.csv -f {} -C {} --kernel {} --gamma 0.5 --coef0 1 --degree 2 --target "
                         "{} --encoding {}{}",
                         options.formulation, options.c, name_of(kKernelNames, options.kernel),
                         solver, kEncodingNames[switched ? turn++ % 3 : 0].name,
                         options.big_m ? fmt::format(" --big-m {}", *options.big_m) : "")),
                     "optimal", *reference.objective);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_large_c_does_not_leak_in_gurobi_and_a_leak_is_repaired) {
  if (!have_package("gurobi")) return;
  BOOST_CHECK_EQUAL(
      json_of(*this, "svmip export t.csv -C 1000 --target gurobi -o m.mps").at("indicators"), 0);
  const std::string flags = "t.csv -C 1000 --target gurobi --no-start --encoding indicator";
  check_result(round_trip(flags), "optimal", 10003.7131);
  const nlohmann::json leaked = round_trip(flags + " --param IntegralityFocus=0");
  BOOST_CHECK_GE(leaked.at("objective").get<double>(), 10003.7);
  BOOST_CHECK(leaked.at("status") == "optimal" ||
              contains(leaked.at("warning_codes").dump(), "leak"));
}

BOOST_AUTO_TEST_CASE(a_missing_package_and_a_large_model_get_their_remedies) {
  check_refused(*this, "SVMIP_PYTHON=false svmip train t.csv --solver gurobi", 2,
                "-m pip install gurobipy");
  run("svmip generate twonorm -n 2100 -o large.csv");
  for (const char* solver : {"gurobi", "cplex"}) {
    if (have_package(solver))
      check_refused(*this, fmt::format("svmip train large.csv -f lpsvm --solver {}", solver), 4,
                    "size limit");
  }
}

BOOST_AUTO_TEST_CASE(a_study_keeps_each_solvers_own_figures) {
  if (!std::ranges::all_of(kPackaged, have_package)) return;
  run("svmip export t.csv -C 2 -o s/ --target gurobi,cplex,scip,highs --threads 1 && sh "
      "s/commands.txt");
  const nlohmann::json rows = json_of(*this, "svmip decode s").at("models");
  BOOST_REQUIRE_EQUAL(rows.size(), 4);
  for (const nlohmann::json& row : rows) {
    BOOST_TEST_CONTEXT(row.dump()) {
      check_result(row, "optimal", 23.71311);
      check_close(row.at("solver_bound"), 23.71311);
      check_contains(row.at("solver_status"), "optimal");
      BOOST_CHECK(row.at("root_bound") >= row.at("relaxation").get<double>() - 1e-3 &&
                  row.at("root_bound") <= 23.714);
      BOOST_CHECK(row.at("seconds").is_number() && row.at("nodes").is_number() &&
                  row.at("solver_version") != "");
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
