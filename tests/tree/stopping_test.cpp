#include "support/json.hpp"
#include "support/oracle.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/heuristics/descent.hpp"
#include "svmip/heuristics/improve.hpp"
#include "svmip/heuristics/multistart.hpp"
#include "svmip/train/solve_problem.hpp"
#include "svmip/tree/forecast.hpp"

namespace svmip::test {
namespace {

Problem twonorm_problem(std::size_t examples, std::size_t features, const Options& options) {
  return {std::make_shared<Dataset>(generate_twonorm({examples, features})), options};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(stopping)

BOOST_AUTO_TEST_CASE(the_forecast_extends_a_logarithmic_trend) {
  Forecast falling;
  Forecast flat;
  BOOST_CHECK(!falling.seconds_to_close(1));
  for (int tick = 1; tick <= 1000; ++tick) {
    const double seconds = tick / 100.0;
    falling.add(seconds, 7 * std::log(250 / seconds));  // It closes at 250 s.
    flat.add(seconds, 7);
  }
  check_close(falling.seconds_to_close(1).value(), 240, 1e-9);
  check_close(falling.seconds_to_close(0.5).value(), 40, 1e-9);
  BOOST_CHECK_EQUAL(flat.seconds_to_close(1).value(), kInfinity);
}

// No machine proves these: the first has 30 features, and the second's gap hardly moves.
BOOST_AUTO_TEST_CASE(a_hopeless_proof_is_given_up_unless_the_user_set_the_limit) {
  for (const Problem& problem : {twonorm_problem(300, 30, {"milpsvm-rl"}),
                                 twonorm_problem(400, 5, {"svmip2", 1, KernelType::Rbf, 0.5})}) {
    const double heuristic = solve_problem(problem, find_method("heuristic"), {}).best.objective;
    const Outcome early =
        solve_problem(problem, {}, {.deadline = Deadline(600), .may_give_up = true});
    BOOST_CHECK(early.stopped == Stopped::OutOfReach);
    BOOST_CHECK(early.status == Status::Feasible);
    BOOST_CHECK_LE(early.best.objective, heuristic);
    BOOST_CHECK(solve_problem(problem, {}, {.deadline = Deadline(3)}).stopped ==
                Stopped::TimeLimit);
  }
}

// The forecast is given, so this does not depend on the speed of the machine.
BOOST_AUTO_TEST_CASE(the_watch_ends_only_a_proof_that_is_forecast_to_be_far_too_long) {
  const Problem problem = twonorm_problem(100, 2, {});
  const auto gives_up = [&](double gap, double seconds_left) {
    const SolveOptions options{.deadline = Deadline(1e4), .may_give_up = true};
    const ProofWatch watch(problem, options, {1, 20}, 1, 0);
    watch.options().report(1000, 1000 - gap, seconds_left);
    return watch.options().deadline.cause() == Stopped::OutOfReach;
  };
  BOOST_CHECK(gives_up(900, 1e6));
  BOOST_CHECK(!gives_up(10, 1e6));  // So small a gap can close at any moment.
}

BOOST_AUTO_TEST_CASE(progress_tells_the_time_left) {
  std::atomic<bool> stop = false;
  const SolveOptions options{.deadline = Deadline(600, &stop),
                             .progress = [&](const Progress& now) {
                               if (now.seconds_left > 0) stop = true;
                             }};
  const Outcome outcome = solve_problem(twonorm_problem(200, 12, {"svmip1"}), {}, options);
  BOOST_CHECK(outcome.stopped == Stopped::Interrupted);
  BOOST_CHECK(outcome.status == Status::Feasible);
}

BOOST_AUTO_TEST_CASE(the_walk_leaves_a_local_optimum_for_the_proved_one) {
  unsigned stuck = 0;
  for (unsigned seed = 1; seed <= 6; ++seed) {
    const Problem problem(std::make_shared<Dataset>(generate_twonorm({150, 6, 0, seed})),
                          {seed % 2 == 0 ? "svmip1" : "milpsvm-rl", 10});
    const double optimum = solve_problem(problem, {}, {}).best.objective;
    const Incumbent start =
        descend(problem, *make_fitter(problem), std::vector(problem.size(), 1.0), {});
    stuck += start.objective > 1.01 * optimum ? 1 : 0;
    std::atomic<bool> stop = false;
    const SolveOptions options{
        .deadline = Deadline(20, &stop), .threads = 2, .progress = [&](const Progress& now) {
          stop = gap_closed(now.objective.value(), optimum, kDefaultGap);
        }};
    check_close(improve_rule(problem, start, options, 0).objective, optimum, 2e-4);
  }
  BOOST_CHECK_GE(stuck, 2U);
}

BOOST_AUTO_TEST_CASE(the_program_says_why_it_stopped) {
  const Scratch scratch;
  scratch.run("svmip generate twonorm -n 40 -o small.csv");
  scratch.run("svmip generate twonorm -n 300 -d 30 -o wide.csv");
  const auto stopped = [&](const std::string& command) {
    return nlohmann::json::parse(scratch.shell("svmip " + command + " --json").out).at("stopped");
  };
  BOOST_CHECK_EQUAL(stopped("train small.csv"), "proved");
  BOOST_CHECK_EQUAL(stopped("train small.csv -f svm --margin hard"), "proved");
  BOOST_CHECK_EQUAL(stopped("train small.csv --solver heuristic"), "heuristic");
  BOOST_CHECK_EQUAL(stopped("train wide.csv --time-limit 0.2"), "time_limit");
  BOOST_CHECK_EQUAL(stopped("train wide.csv --time-limit 0.2 --solver cbc"), "time_limit");
  BOOST_CHECK_EQUAL(stopped("train wide.csv --time-limit 0.2 --max-features 9"), "time_limit");
  scratch.run("svmip export wide.csv -o wide.mps");
  BOOST_CHECK_EQUAL(stopped("solve wide.mps --time-limit 0.2"), "time_limit");
  if (have_program("cbc"))
    BOOST_CHECK_EQUAL(stopped("solve wide.mps --time-limit 0.5 --solver cbc-cli"), "time_limit");
  const Output hopeless = scratch.shell("svmip train wide.csv");
  check_contains(hopeless.out, "out_of_reach");
  check_contains(hopeless.err, "not proved optimal");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
