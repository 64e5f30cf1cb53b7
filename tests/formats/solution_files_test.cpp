// Solution files, decode, and drivers with stand-in programs.
#include "svmip/files/solution_files.hpp"
#include "support/json.hpp"

namespace svmip::test {
namespace {

constexpr double kOptimum = 23.71311;

}  // namespace

/// m.mps for t.csv at C = 2, and its optimum as name-value lines in m.sol.
struct Solved : Project {
  Solved() { run("svmip export t.csv -C 2 -o m.mps && svmip solve m.mps -o m.sol"); }

  [[nodiscard]] std::string values_as(const char* pattern, const char* separator = "") const {
    std::vector<std::string> lines;
    for (const SolutionValue& each : read_solution(path("m.sol")).values) {
      lines.push_back(fmt::format(fmt::runtime(pattern), each.name, each.value, lines.size()));
    }
    return join(lines, separator);
  }
};

BOOST_FIXTURE_TEST_SUITE(solution_files, Solved)

BOOST_AUTO_TEST_CASE(vendors_samples_read_right) {
  if (!have_file(shared_path("solution-samples"))) return;
  struct Sample {
    std::string file;
    Claim claim;
    std::optional<double> objective;
    std::string first_name;
    double first_value;
  };
  const std::vector<Sample> samples{
      {"gurobi-mip.sol", Claim::None, 122.5, "x1", 40},
      {"gurobi-named-model.sol", Claim::None, 26596445.27, "vessel1", 45.3186105},
      {"gurobi-tiny-values.sol", Claim::None, 0.2078933385, "v_0", 1.168332878e-08},
      {"gurobi-unnamed-model.sol", Claim::None, 3984633.825, "F_enero", 4073118.621},
      {"gurobi-optimal.json", Claim::Optimal, 13000, "x_pat[1,3]", 1},
      {"gurobi-optimal-indented.json", Claim::Optimal, 42100, "*", 1},
      {"gurobi-start-1.mst", Claim::None, {}, "vessel1", 73},
      {"gurobi-start-2.mst", Claim::None, {}, "total_workers[0]", 171},
      {"cplex-mip-optimal.sol", Claim::Optimal, 122.5, "x1", 40},
      {"cplex-mip-time-limit.sol", Claim::Feasible, 46, "*", 1},
      {"cplex-mip-unbounded.sol", Claim::Unbounded, 3, "x", 1},
      {"cplex-lp-optimal.sol", Claim::Optimal, 3, "X11", 1},
      {"cplex-start.mst", Claim::None, {}, "", 1}};
  for (const Sample& sample : samples) {
    BOOST_TEST_CONTEXT(sample.file) {
      const Solution solution = read_solution(shared_path("solution-samples/" + sample.file));
      BOOST_CHECK(solution.claim == sample.claim);
      check_close(solution.objective.value_or(-1), sample.objective.value_or(-1), 1e-8);
      if (sample.first_name != "*")
        BOOST_CHECK_EQUAL(solution.values.at(0).name, sample.first_name);
      check_close(solution.values.at(0).value, sample.first_value, 1e-8);
    }
  }
}

BOOST_AUTO_TEST_CASE(no_status_is_feasible_until_a_log_proves_it) {
  run("rm t.csv");
  check_result(json_of(*this, "svmip decode m.mps m.sol"), "feasible", kOptimum);
  write("g.log",
        "Optimal solution found (tolerance 1.00e-04)\nBest objective 2.371310729221e+01, best "
        "bound 2.371310729221e+01, gap 0.0000%\n");
  check_result(json_of(*this, "svmip decode m.mps m.sol --log g.log"), "optimal", kOptimum);
  write("g.log",
        "Optimal solution found (tolerance 1.00e-01)\nBest objective 2.371310729221e+01, best "
        "bound 2.2e+01, gap 7.2%\n");
  check_result(json_of(*this, "svmip decode m.mps m.sol --log g.log"), "feasible", kOptimum);
  write("g.log", "Best objective 3.0e+01, best bound 3.0e+01, gap 0.0%\n");
  check_refused(*this, "svmip decode m.mps m.sol --log g.log", 1, "log of the same run");
}

BOOST_AUTO_TEST_CASE(few_digits_are_polished) {
  write("short.sol", values_as("{0} {1:.5g}\r\n"));
  check_close(json_of(*this, "svmip decode m.mps short.sol").at("objective"),
              read_solution(path("m.sol")).objective.value(), 1e-9);
}

BOOST_AUTO_TEST_CASE(cbc_marks_and_rows_are_passed_over) {
  write("c.sol", "Optimal - objective value 23.713107\n 0 m_1 1 0\n 1 m_2 1 0\n" +
                     values_as("** {2} {0} {1:.8g} 0\n"));
  check_result(json_of(*this, "svmip decode m.mps c.sol"), "optimal", kOptimum);
  write("c.sol",
        "Stopped on time (no integer solution - continuous used) - objective value 2\n 0 z_1 0.5 "
        "0\n");
  BOOST_CHECK_EQUAL(json_of(*this, "svmip decode m.mps c.sol", 4).at("status"), "no_solution");
}

BOOST_AUTO_TEST_CASE(wrong_solutions_are_refused) {
  run("svmip export t.csv -C 3 -o c3.mps; svmip export t.csv -C 2 -f linfsvm-rl -o other.mps; head "
      "-n 20 m.sol > cut.sol; sed 's/^b .*/b 9/' m.sol > bad.sol");
  check_refused(*this, "svmip decode c3.mps m.sol -o r.json", 1, "claims objective");
  check_refused(*this, "svmip decode other.mps m.sol -o r.json", 1, "another model");
  check_refused(*this, "svmip decode m.mps cut.sol -o r.json", 1, "truncated");
  check_refused(*this, "svmip decode m.mps bad.sol -o r.json", 1, "is violated by");
  write("cut.xml", "<?xml version=\"1.0\"?>\n<CPLEXSolution>\n<header");
  check_refused(*this, "svmip decode m.mps cut.xml -o r.json", 2, "truncated");
  check_refused(*this, "rm m.mps.svmip.json; svmip decode m.mps m.sol", 2, "--manifest");
  BOOST_CHECK(!exists("r.json"));
}

BOOST_AUTO_TEST_CASE(a_false_optimum_is_not_repeated) {
  run("sed 's/^ UP BND z_19 1/ UP BND z_19 0/' m.mps > worse.mps && svmip solve worse.mps -o "
      "m.sol");
  const double worse = read_solution(path("m.sol")).objective.value();
  write(
      "s.sol",
      fmt::format("solution status: optimal solution found\nobjective value: {}\nquadobjvar 0\n{}",
                  worse, values_as("{0} {1} (obj:0)\n")));
  check_result(json_of(*this, "svmip decode m.mps s.sol"), "feasible", worse);
}

BOOST_AUTO_TEST_CASE(an_edited_model_is_decoded_as_it_stands) {
  run("svmip export t.csv -C 2 -o e.lp && sed -i 's/^Subject To/&\\n mine: w_1 + w_2 >= -1/' "
      "e.lp "
      "&& svmip solve e.lp -o e.sol");
  const nlohmann::json result = json_of(*this, "svmip decode e.lp e.sol");
  check_contains(result.at("warnings").dump(), "25 rows where the export had 24");
  BOOST_CHECK_GE(
      result.at("weights").at(0).get<double>() + result.at("weights").at(1).get<double>(),
      -1 - 1e-9);
  check_refused(*this, "svmip decode e.lp m.sol", 1, "row 'mine'");
}

BOOST_AUTO_TEST_CASE(targets_refuse_what_they_would_misread) {
  check_refused(*this, "svmip export t.csv -o x.mps --target cbc --encoding indicator", 2,
                "indicator");
  check_refused(*this, "svmip export t.csv -o x.lp --target cbc -f svm", 2, "misreads a quadratic");
  check_refused(*this, "svmip export t.csv -o x.mps --target highs -f svmip1", 2, "MIQP");
  check_refused(*this, "svmip export t.csv -o x.mps -f rsvm-rl --encoding indicator", 2,
                "bounded only by its M");
  BOOST_CHECK_EQUAL(shell("ls | grep -c '^x'").out, "0\n");
}

BOOST_AUTO_TEST_CASE(gurobi_stand_in) {
  write(
      "answer.json",
      R"({"SolutionInfo": {"Status": 2, "ObjVal": "23.7131072922", "ObjBound": 23.7131, "SolCount": 1}, "Vars": [)" +
          values_as(R"({{"VarName": "{0}", "X": {1}}})", ",") + "]}");
  script(
      "gurobi_cl",
      fmt::format(
          R"(echo "$@" > {0}/words; cp start.mst {0}; for word; do case $word in ResultFile=*) cp {0}/answer.json "${{word#*=}}";; esac; done)",
          shell_command({path("")})));
  check_result(
      json_of(*this, "svmip train t.csv -C 2 --solver gurobi --threads 3 --seed 7 --gap 0.001"),
      "optimal", kOptimum);
  for (const char* part :
       {"TimeLimit=", "MIPGap=0.0005 Threads=3 Seed=7 InputFile=", "solution.json", "model.mps\n"})
    check_contains(text_of(path("words")), part);
  check_result(json_of(*this, "svmip decode m.mps start.mst"), "feasible", kOptimum);
  BOOST_CHECK_EQUAL(shell("ls | grep -c svmip-").out, "0\n");
  script("gurobi_cl", "echo 'Error 10009: No Gurobi license found'; exit 1");
  check_refused(*this, "svmip train t.csv --solver gurobi", 4, "check its licence");
}

BOOST_AUTO_TEST_CASE(cplex_stand_in) {
  write(
      "answer.xml",
      R"(<CPLEXSolution><header objectiveValue="23.7131072922" solutionStatusValue="107"/><variables>)" +
          values_as(R"(<variable name="{0}" index="{2}" value="{1}"/>)") +
          "</variables></CPLEXSolution>");
  script(
      "cplex",
      fmt::format(
          R"(printf '%s\n' "$@" > {0}/words; cp start.mst {0}; cp {0}/answer.xml solution.sol; echo 'Current MIP best bound =  2.0000000000e+01 (gap = 3.7, 15%)')",
          shell_command({path("")})));
  const nlohmann::json result = json_of(*this, "svmip train t.csv -C 2 --solver cplex --threads 3");
  check_result(result, "feasible", kOptimum);
  check_close(result.at("bound"), 20);
  for (const char* part : {"-c\nread ", "\nset timelimit ",
                           "\nset mip tolerances mipgap 5e-05\nset threads 3\nset randomseed 1\n",
                           "\nset mip tolerances absmipgap 0\noptimize\nwrite "}) {
    check_contains(text_of(path("words")), part);
  }
  check_result(json_of(*this, "svmip decode m.mps start.mst"), "feasible", kOptimum);
}

BOOST_AUTO_TEST_CASE(a_status_stands_for_a_bound_only_if_it_means_a_closed_gap) {
  const auto highs = [&](std::string_view extra) {
    write("h.sol", fmt::format("Model status\nOptimal\n\n# Primal solution "
                               "values\nFeasible\nObjective 23.7131072922\n{}# Columns 45\n{}",
                               extra, values_as("{0} {1}\n")));
    return json_of(*this, "svmip decode m.mps h.sol");
  };
  check_result(highs(""), "feasible", kOptimum);
  check_result(highs("Objective_bound 20\nMIP_rel_gap 0.16\n"), "feasible", kOptimum);
  check_result(highs("Objective_bound 23.7131\nA_line_of_next_year 1\n"), "optimal", kOptimum);

  // A script with a gap of its own, which svmip cannot know.
  write(
      "x.xml",
      R"(<CPLEXSolution><header objectiveValue="23.7131072922" solutionStatusValue="102"/><variables>)" +
          values_as(R"(<variable name="{0}" index="{2}" value="{1}"/>)") +
          "</variables></CPLEXSolution>");
  script("mine", R"(cp x.xml "$2")");
  write("mine.json", R"({"program": "mine", "arguments": ["{model}", "{solution}"]})");
  check_result(json_of(*this, "svmip train t.csv -C 2 --solver-config mine.json"), "feasible",
               kOptimum);
  check_refused(*this, "svmip train t.csv --solver-config mine.json --param a=1", 2, "{params}");
}

BOOST_AUTO_TEST_CASE(a_huge_log_costs_neither_the_time_nor_the_solution) {
  script("mine", R"(head -c 120000000 /dev/zero | tr '\0' x; echo; cp m.sol "$2")");
  write("mine.json", R"({"program": "mine", "arguments": ["{model}", "{solution}"]})");
  check_result(json_of(*this, "svmip solve m.mps --solver-config mine.json"), "feasible", kOptimum);
}

BOOST_AUTO_TEST_CASE(a_start_may_be_partial) {
  run("(echo '# MIP start'; grep '^z_' m.sol) > z.mst; sed 's/^b .*/b 1e9/' m.sol > wrong-b.sol; "
      "echo 'z_1 7' > bad.sol");
  check_result(json_of(*this, "svmip decode m.mps z.mst"), "feasible", kOptimum);
  script("idle", R"(echo '{"format": "svmip-run", "status": "no_solution"}' > "$2")");
  write("idle.json", R"({"program": "idle", "arguments": ["{model}", "{solution}"]})");
  for (const char* start : {"m.sol", "z.mst", "wrong-b.sol"})
    check_result(
        json_of(*this,
                fmt::format("svmip solve m.mps --solver-config idle.json --start {}", start)),
        "feasible", kOptimum);
  check_contains(json_of(*this, "svmip solve m.mps --start bad.sol").at("warning_codes").dump(),
                 "start-unused");
}

BOOST_AUTO_TEST_CASE(cbc_in_process_has_a_log_and_no_parameters) {
  const std::string solve = "svmip solve m.mps --no-recognise --solver-log";
  run(fmt::format("{0} c.log && {0} c.log && grep -q '^Cbc0001I' c.log", solve));
  check_contains(shell(solve + " -").err, "Cbc0001I");
  check_refused(*this, "svmip solve m.mps --solver-log t.csv", 2, "would lose");
  check_refused(*this, "svmip solve m.mps --param a=1", 2, "for an external solver");
}

BOOST_AUTO_TEST_CASE(failures_show_the_end_of_the_log) {
  script("scip", "echo last words; kill -SEGV $$");
  check_refused(*this, "svmip train t.csv --solver scip", 4, "crashed");
  BOOST_CHECK_EQUAL(shell("stat -c %a svmip-*").out, "700\n");
  script("scip", "echo last words");
  check_refused(*this, "svmip train t.csv --solver scip", 4, "| last words");
  check_refused(
      *this,
      "SVMIP_PYTHON= PATH=bin " + shell_command({program_path()}) + " train t.csv --solver cplex",
      2, "not installed");
}

BOOST_AUTO_TEST_CASE(a_deadline_or_a_signal_ends_the_whole_group) {
  script("scip", fmt::format("trap '' INT; sleep 500 & echo $! > {}; wait",
                             shell_command({path("child")})));
  for (const char* command : {"svmip train t.csv -C 2 --solver scip --time-limit 2 --json",
                              "svmip train t.csv -C 2 --solver scip --time-limit 500 --json & "
                              "until [ -s child ]; do sleep 0.1; done; kill -INT $!; wait $!"}) {
    const Output output = shell(fmt::format("rm -f child; {}", command));
    check_result(nlohmann::json::parse(output.out), "feasible", kOptimum);
    run("for try in 1 2 3 4 5; do grep -qs '^State:.S' /proc/$(cat child)/status || exit 0; sleep "
        "1; done; exit 1");
  }
}

BOOST_AUTO_TEST_CASE(a_configured_solver_runs_behind_a_launcher) {
  script("launch", R"(echo "$1" > launched; shift; exec sh -c "$1")");
  write("mine.json",
        R"({"name": "mine", "program": "svmip", "capabilities": ["milp"], "model_format": "lp",
    "arguments": ["solve", "{model}", "-o", "{solution}", ["--time-limit", "{time_limit}"], ["--no-such-flag", "{start}"]],
    "launcher": ["launch", "$HOME; x"], "launcher_takes_shell_text": true})");
  const nlohmann::json result = json_of(
      *this, "svmip train t.csv -C 2 --solver-config mine.json --work-dir 'a b' --keep-files");
  check_result(result, "feasible", kOptimum);
  BOOST_CHECK_EQUAL(result.at("solver"), "mine");
  BOOST_CHECK_EQUAL(text_of(path("launched")), "$HOME; x\n");
  run("test -s 'a b'/svmip-*/model.lp");
  write("mine.json", R"({"program": "x", "arguments": ["{model}", "{solution}", "{limit}"]})");
  check_refused(*this, "svmip train t.csv --solver-config mine.json", 2,
                "mine.json: unknown placeholder {limit}");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
