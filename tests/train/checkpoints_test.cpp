#include "support/json.hpp"
#include "support/oracle.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip::test {
namespace {

Problem twonorm_problem(const Options& options, const TwonormOptions& shape) {
  return {std::make_shared<Dataset>(generate_twonorm(shape)), options};
}

/// One for each search, and each kind of part.
std::vector<Problem> problems_to_keep() {
  return {twonorm_problem({"milpsvm-rl"}, {120, 4}),
          twonorm_problem({"gsvm1-rl"}, {60, 3}),
          twonorm_problem({"svm-01", 10}, {30, 6}),
          twonorm_problem({"svmip2", 10, KernelType::Rbf}, {50, 2}),
          twonorm_problem({"svmip2", 1, KernelType::Polynomial, 0.5, 2, 1}, {80, 2}),
          twonorm_problem({.formulation = "svmip1", .max_features = 2}, {40, 14}),
          twonorm_problem({.formulation = "lpsvm", .max_features = 4}, {60, 14})};
}

/// It is interrupted at the given report of a bound.
Outcome solve_keeping(const Problem& problem, const Checkpoint& checkpoint, unsigned threads = 1,
                      int reports = INT_MAX) {
  Method method;
  method.checkpoint = checkpoint;
  std::atomic<bool> stop = false;
  return solve_problem(
      problem, method,
      {.deadline = Deadline(kInfinity, &stop),
       .threads = threads,
       .progress = [&](const Progress& now) { stop = stop || (now.bound && --reports <= 0); }});
}

void check_proved(const Outcome& outcome, double optimum) {
  BOOST_CHECK(outcome.status == Status::Optimal && outcome.proof() == Proof::Checked);
  check_close(outcome.best.objective, optimum, 2e-4);
}

}  // namespace

struct Proofs : Scratch {
  Proofs() {
    run("svmip generate twonorm -n 200 -d 5 -o d.csv");
    optimum = json_of(*this, "svmip train d.csv").at("objective");
  }

  const std::string train = "svmip train d.csv --checkpoint proof";
  double optimum;
};

BOOST_AUTO_TEST_SUITE(checkpoints)

BOOST_AUTO_TEST_CASE(a_search_that_is_stopped_again_and_again_ends_at_the_optimum) {
  for (const Problem& problem : problems_to_keep()) {
    BOOST_TEST_CONTEXT(problem.options().formulation << " on " << problem.size()) {
      const double optimum = solve_problem(problem, {}, {}).best.objective;
      const Scratch scratch;
      Outcome outcome;
      int runs = 0;
      for (; outcome.status != Status::Optimal && runs < 200; ++runs) {
        outcome = solve_keeping(problem, {scratch.path("proof")}, 1 + runs % 3, 2 + runs * runs);
        BOOST_CHECK_LE(outcome.lower_bound().value_or(0), optimum * (1 + 1e-9));
      }
      BOOST_CHECK_GT(runs, 1);
      check_proved(outcome, optimum);
      BOOST_CHECK(solve_keeping(problem, {scratch.path("proof")}).nodes == outcome.nodes);
    }
  }
}

BOOST_AUTO_TEST_CASE(shards_of_any_number_and_a_last_call_prove_the_optimum) {
  for (const Problem& problem : problems_to_keep()) {
    BOOST_TEST_CONTEXT(problem.options().formulation << " on " << problem.size()) {
      const double optimum = solve_problem(problem, {}, {}).best.objective;
      const Scratch scratch;
      for (const Shard shard : {Shard{2, 2}, Shard{1, 3}, Shard{3, 3}}) {
        const Outcome part = solve_keeping(problem, {scratch.path("proof"), shard});
        BOOST_CHECK_LE(part.lower_bound().value_or(0), optimum * (1 + 1e-9));
      }
      check_proved(solve_keeping(problem, {scratch.path("proof")}, 2), optimum);
    }
  }
}

BOOST_FIXTURE_TEST_CASE(shards_that_start_at_once_leave_the_last_call_nothing_to_do, Proofs) {
  run(fmt::format("for k in 1 2 3 4; do {} --shard $k/4 -o rule.json & done; wait", train));
  BOOST_CHECK(!exists("rule.json"));
  const std::string files = shell("ls -i proof").out;
  check_result(json_of(*this, train + " -o rule.json"), "optimal", optimum);
  BOOST_CHECK_EQUAL(shell("ls -i proof").out, files);
  BOOST_CHECK(exists("rule.json"));
}

BOOST_FIXTURE_TEST_CASE(the_example_for_gnu_parallel_works, Proofs) {
  if (!have_program("parallel")) return;
  const std::string script = shell_command({source_path("examples/proof-parallel.sh")});
  check_result(json_of(*this, fmt::format("HOME=$PWD SHARDS=3 sh {} train d.csv", script)),
               "optimal", optimum);
  BOOST_CHECK(exists("proof/share-1-3.checkpoint"));
}

BOOST_FIXTURE_TEST_CASE(a_share_that_is_not_as_it_was_written_is_searched_again, Proofs) {
  BOOST_CHECK_EQUAL(json_of(*this, train + " --shard 1/2").at("stopped"), "shard");
  const auto whole = json_of(*this, train);
  run("svmip train d.csv -C 2 --checkpoint other --shard 1/2 && cp -r proof sound");
  const std::string share = "proof/share-1-1.checkpoint";
  for (const std::string fault :
       {"rm", "truncate -s -1", "truncate -s 0", "echo >>", "cp other/share-1-1.checkpoint",
        "cp proof/share-1-2.checkpoint"}) {
    BOOST_TEST_CONTEXT(fault) {
      run(fmt::format("cp sound/* proof && {} {}", fault, share));
      BOOST_CHECK_EQUAL(json_of(*this, train + " --time-limit 0").at("status"), "feasible");
      const auto again = json_of(*this, train);
      check_result(again, "optimal", optimum);
      BOOST_CHECK_GT(again.at("nodes").get<double>(), 0.8 * whole.at("nodes").get<double>());
      if (fault != "rm") check_contains(again.at("warnings").dump(), share);
    }
  }
}

BOOST_FIXTURE_TEST_CASE(a_split_that_does_not_fit_is_refused_by_name, Proofs) {
  run(train + " --gap 0.01");
  check_refused(*this, train, 2, "split-1.checkpoint is from a search with a wider --gap");
  for (const char* other : {"-C 2", "-f svmip1", "--sign x1=+", "--scale standard", "--drop x1"})
    check_refused(*this, fmt::format("{} {}", train, other), 2, "split-1.checkpoint is from other");
  run("echo >> proof/split-1.checkpoint");
  check_refused(*this, train + " --gap 0.01", 2, "split-1.checkpoint");
  run("rm proof/split-1.checkpoint");
  check_result(json_of(*this, train), "optimal", optimum);
  check_refused(*this, train + " --shard 1/1000000", 2, "at most 100000");
  check_refused(*this, "svmip train d.csv -f svm --checkpoint proof", 2, "does not use that");
}

BOOST_FIXTURE_TEST_CASE(a_run_with_a_wider_gap_does_not_spoil_the_proof, Proofs) {
  run(fmt::format("{0} --shard 1/2 && {0} --shard 2/2 --gap 0.2", train));
  check_result(json_of(*this, train + " --solver spatial"), "optimal", optimum);
}

BOOST_FIXTURE_TEST_CASE(a_recognised_model_file_is_kept_too, Proofs) {
  run("svmip export d.csv -o m.mps && svmip solve m.mps --checkpoint proof --shard 2/2");
  BOOST_CHECK(exists("proof/share-1-2.checkpoint"));
  check_result(json_of(*this, "svmip solve m.mps --checkpoint proof"), "optimal", optimum);

  run("svmip export d.csv -o m.lp && sed -i 's/^Subject To/ - 50\\n&/' m.lp");
  run("svmip solve m.lp --checkpoint less --time-limit 0; test -e less/split-1.checkpoint");
  check_result(json_of(*this, "svmip solve m.lp --checkpoint less --seed 2"), "optimal",
               optimum - 50);
}

BOOST_FIXTURE_TEST_CASE(a_proof_that_is_out_of_reach_says_what_it_would_take, Scratch) {
  run("svmip generate twonorm -n 500 -d 11 -o d.csv");
  const std::string out = shell("svmip train d.csv -f svmip1 --time-limit 8.5").out;
  check_contains(out, "core-hours");
  check_contains(out, "svmip train d.csv -f svmip1 --checkpoint proof");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
