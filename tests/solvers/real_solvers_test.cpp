// Against the real cbc, clp, glpsol, scip and highs.
#include "support/json.hpp"
#include "support/oracle.hpp"
#include "svmip/files/solution_files.hpp"
#include "svmip/solvers/external/run.hpp"

namespace svmip::test {
namespace {

constexpr std::array kSolvers{"cbc-cli", "glpk", "highs", "scip"};

std::string flags_of(const Reference& reference) {
  const Options& options = reference.options;
  return fmt::format("{} -f {} -C {} --kernel {} --gamma 0.5 --coef0 1 --degree 2{}",
                     shell_command({reference.data}), options.formulation, options.c,
                     name_of(kKernelNames, options.kernel),
                     options.big_m ? fmt::format(" --big-m {}", *options.big_m) : "");
}

/// The command for a job with no start, so that the solver has to find the optimum itself.
std::string plain_command(const Profile& driver, const std::string& kind, const std::string& model,
                          std::optional<double> seconds = {}) {
  const Job job{{.seconds = seconds},
                kind,
                model,
                "m.sol",
                {},
                "",
                seconds ? std::optional<std::string>(".") : std::nullopt};
  const Invocation invocation = driver.invoke(job, driver.parameters(job));
  std::string command = "rm -f m.sol; ";
  for (const auto& [path, text] : invocation.files)
    command += fmt::format("printf %s {} > {}; ", shell_command({text}), path);
  return fmt::format("{}{} {} > m.log; true", command, driver.program,
                     shell_command(invocation.arguments));
}

bool installed(const char* solver) { return have_program(profile_of(solver).program); }

void check_round_trip(const Scratch& scratch, const Reference& reference, const Profile& driver,
                      const std::string& model, const std::string& flags) {
  const nlohmann::json exported =
      json_of(scratch, fmt::format("svmip export {} -o {} {}", flags_of(reference), model, flags));
  scratch.run(plain_command(driver, exported.at("kind"), model));
  const std::string decode = fmt::format("svmip decode {} m.sol --log m.log", model);
  if (reference.objective) {
    check_result(json_of(scratch, decode), "optimal", *reference.objective);
  } else {
    BOOST_CHECK_EQUAL(json_of(scratch, decode, 3).at("status"), "unbounded");
  }
}

/// Each takes SCIP a minute or so, so they are run through train alone, with a time limit.
bool slow_in_scip(const Reference& reference, const Profile& driver) {
  return driver.name == "scip" && reference.options.kernel == KernelType::Rbf &&
         (reference.options.formulation == "svmip2" ||
          (reference.options.formulation == "svm" && reference.data != twenty()));
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(real_solvers, Project)

BOOST_AUTO_TEST_CASE(reference_optima_survive_every_round_trip) {
  for (const char* solver : kSolvers) {
    if (!installed(solver)) continue;
    const Profile& driver = profile_of(solver);
    for (const Reference& reference : references()) {
      const Problem problem = problem_of(reference.data, reference.options);
      if (!driver.capabilities.covers(problem.kind())) continue;
      BOOST_TEST_CONTEXT(reference.name() << " by " << solver) {
        const std::string train =
            fmt::format("svmip train {} --solver {}", flags_of(reference), solver);
        if (slow_in_scip(reference, driver)) {
          check_close(json_of(*this, train + " --time-limit 3").at("objective"),
                      reference.objective.value());
          continue;
        }
        if (reference.objective)
          check_result(json_of(*this, train + " --time-limit 300"), "optimal",
                       *reference.objective);
        check_round_trip(*this, reference, driver, "m.mps", "");
        if (!problem.quadratic() || driver.reads("lp-quadratic"))
          check_round_trip(*this, reference, driver, "m.lp", "");
        if (driver.capabilities.indicators && problem.loss().is_capped() &&
            !problem.fixed_big_m()) {
          for (const char* model : {"m.mps.gz", "m.lp"})
            check_round_trip(*this, reference, driver, model, "--encoding indicator");
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_printed_commands_work_and_the_start_is_taken) {
  for (const auto& [solver, accepted] :
       {std::pair("cbc-cli", "MIPStart provided solution"),
        {"glpk", "Reading MIP solution"},
        {"highs", "MIP start solution is feasible"},
        {"scip", "feasible solution given|(complete|try)sol heuristic"}}) {
    if (!installed(solver)) continue;
    const Capabilities& can = profile_of(solver).capabilities;
    for (const auto& [formulation, optimum] :
         {std::pair("milpsvm-rl", "23.7131"), {"svmip1", "22.8948"}}) {
      if (formulation == std::string_view("svmip1") && !can.miqp) continue;
      run(
          fmt::format("rm -rf svmip-*; svmip train t.csv -C 2 -f {} --solver {} --keep-files && "
                      "grep -E '{}' svmip-*/solver.log",
                      formulation, solver, accepted));
      for (const std::string_view encoding : {"bigm", "indicator"}) {
        if (encoding == "indicator" && !can.indicators) continue;
        const std::string flags =
            fmt::format("t.csv -C 2 -f {} --encoding {}", formulation, encoding);
        BOOST_TEST_CONTEXT(solver << " " << flags) {
          for (const char* model : {"'my model.mps'", "m.lp"}) {
            run(
                fmt::format("svmip export {} -o {} --target {} | sed '1,/^next:/d' | "
                            "sh -c 'sh /dev/stdin' > printed.log",
                            flags, model, solver));
            check_contains(text_of(path("printed.log")), fmt::format("objective  {}", optimum));
            run(fmt::format("grep -E '{}' printed.log", accepted));
          }
        }
      }
    }
  }
}

// With w free, the cbc program gets nearly all of these wrong.
BOOST_AUTO_TEST_CASE(cbc_is_kept_from_free_columns) {
  if (!installed("cbc-cli")) return;
  for (int seed = 1; seed <= 3; ++seed) {
    run(fmt::format(
        "svmip generate twonorm -n 18 --seed {} -o g.csv && svmip export g.csv -C 2 -o m.mps",
        seed));
    const double optimum = json_of(*this, "svmip train g.csv -C 2").at("objective");
    run("cbc m.mps -solve -solution m.sol -saveSolution m.bin");
    check_result(json_of(*this, "svmip decode m.mps m.sol"), "optimal", optimum);
    check_result(json_of(*this, "svmip decode m.mps m.bin"), "feasible", optimum);
    run(R"(sed -E '/ UP BND (w_|b)/d; s/ LO BND (w_.|b) .*/ FR BND \1/' m.mps > free.mps)");
    check_result(json_of(*this, "svmip solve free.mps --solver cbc-cli"), "optimal", optimum);
  }
}

BOOST_AUTO_TEST_CASE(infeasible_and_unbounded_files_are_read) {
  write("u.lp", "min\n -x\nst\n c: x - y >= 1\nend\n");
  for (const char* solver : kSolvers) {
    if (!installed(solver)) continue;
    BOOST_TEST_CONTEXT(solver) {
      run("svmip export t.csv -f lpsvm --margin hard -o m.mps; " +
          plain_command(profile_of(solver), "LP", "m.mps"));
      BOOST_CHECK_EQUAL(json_of(*this, "svmip decode m.mps m.sol --log m.log", 3).at("status"),
                        "infeasible");
      BOOST_CHECK_EQUAL(
          json_of(*this, fmt::format("svmip solve m.mps --solver {}", solver), 3).at("status"),
          "infeasible");
      BOOST_CHECK_EQUAL(
          json_of(*this, fmt::format("svmip solve u.lp --solver {}", solver), 3).at("status"),
          "unbounded");
    }
  }
}

BOOST_AUTO_TEST_CASE(time_limits_with_and_without_an_incumbent) {
  // A market split problem, whose feasibility no solver settles in a second.
  std::mt19937_64 random(7);
  std::string split = "min\n x0\nst\n";
  std::string binaries;
  for (int i = 0; i < 8; ++i) {
    for (int j = 0; j < 70; ++j) split += fmt::format(" + {} x{}\n", 1 + random() % 99, j);
    split += " = 1750\n";
  }
  for (int j = 0; j < 70; ++j) binaries += fmt::format(" x{}\n", j);
  write("split.lp", split + "binaries\n" + binaries + "end\n");
  run("svmip convert split.lp split.mps && svmip generate twonorm -n 150 -d 5 -o g.csv && svmip "
      "export g.csv -o m.mps");
  for (const char* solver : kSolvers) {
    if (!installed(solver)) continue;
    BOOST_TEST_CONTEXT(solver) {
      run(plain_command(profile_of(solver), "MILP", "m.mps", 2));
      const nlohmann::json result = json_of(*this, "svmip decode m.mps m.sol --log m.log");
      BOOST_CHECK_EQUAL(result.at("status"), "feasible");
      BOOST_CHECK_LT(result.at("bound").get<double>(), result.at("objective").get<double>());
      run(plain_command(profile_of(solver), "MILP", "split.mps", 1));
      BOOST_CHECK(read_solution(path("m.sol")).claim == Claim::NoSolution);
    }
  }
}

BOOST_AUTO_TEST_CASE(files_that_solvers_rewrite_keep_their_optimum) {
  write("a.lp",
        "max\n 3 x + 2 y - z + 4\nst\n c: 1 <= x + y <= 4.5\n d: x - z = 1\nbounds\n -1 <= x <= "
        "3.2\n z free\ngeneral\n y\nend\n");
  run("svmip convert a.lp b.lp && svmip export t.csv -C 2 -o m.mps && svmip export t.csv -C 2 -f "
      "svmip1 --encoding indicator -o q.lp && svmip export t.csv -C 2 -f svm -o s.mps");
  const std::vector<std::tuple<std::string, std::string, double>> cases{
      {"glpsol", "glpsol --check --freemps m.mps --wlp OUT.lp --wfreemps OUT.mps", 23.71311},
      {"glpsol", "glpsol --check --freemps m.mps --wlp OUT.lp --wmps OUT.mps", 23.71311},
      {"highs",
       "highs m.mps --write_model_file OUT.lp --time_limit 0; highs m.mps --write_model_file "
       "OUT.mps --time_limit 0",
       23.71311},
      {"highs", "highs b.lp --write_model_file OUT.lp; highs b.lp --write_model_file OUT.mps", 14},
      {"highs", "highs s.mps --write_model_file OUT.lp; highs s.mps --write_model_file OUT.mps",
       28},
      {"scip", "scip -c 'read m.mps' -c 'write problem OUT.lp' -c 'write problem OUT.mps' -c quit",
       23.71311},
      {"scip", "scip -c 'read b.lp' -c 'write problem OUT.lp' -c 'write problem OUT.mps' -c quit",
       14}};
  for (const auto& [program, command, optimum] : cases) {
    if (!have_program(program)) continue;
    run("rm -f OUT.*; " + command + "; true");
    for (const char* file : {"OUT.lp", "OUT.mps"}) {
      BOOST_TEST_CONTEXT(command << ": " << file) {
        check_result(json_of(*this, fmt::format("svmip solve {}", file)), "optimal", optimum);
      }
    }
  }
  check_result(json_of(*this, "svmip solve q.lp"), "optimal", 22.89483);
}

BOOST_AUTO_TEST_CASE(conversion_keeps_a_maximum_for_every_solver) {
  write(
      "a.lp",
      "max\n 3 x + 2 inflow + 4\nst\n c: 1 <= x + inflow <= 4.5\n i: z = 1 -> x <= 1\n"
      " k: z + inflow >= 3\nbounds\n x <= 3.2\n inflow <= 2\ngeneral\n inflow\nbinary\n z\nend\n");
  for (const char* solver : kSolvers) {
    if (!installed(solver)) continue;
    check_result(json_of(*this, fmt::format("svmip solve a.lp --solver {}", solver)), "optimal",
                 11);
    for (const char* model : {"m.lp", "m.mps"}) {
      run(fmt::format("svmip convert a.lp {0} --target {1} && svmip audit {0} --target {1}", model,
                      solver));
      run(plain_command(profile_of(solver), "MILP", model));
      check_close(std::abs(read_solution(path("m.sol")).objective.value()), 11);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_tightened_export_is_solved_by_anyone) {
  run("svmip generate twonorm -n 200 -o g.csv");
  const double optimum = json_of(*this, "svmip train g.csv").at("objective");
  BOOST_CHECK_GT(json_of(*this, "svmip export g.csv --tighten 60 -o m.mps")
                     .at("tightening")
                     .at("fixed_binaries"),
                 190);
  for (const char* solver : kSolvers) {
    if (!installed(solver)) continue;
    run(plain_command(profile_of(solver), "MILP", "m.mps"));
    check_result(json_of(*this, "svmip decode m.mps m.sol --log m.log"), "optimal", optimum);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
