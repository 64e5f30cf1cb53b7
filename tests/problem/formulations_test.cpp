#include "support/oracle.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/train/accept/accept.hpp"
#include "svmip/train/solve_problem.hpp"
#include "svmip/train/training.hpp"

namespace svmip::test {
namespace {

std::shared_ptr<Dataset> two_points() {
  auto data = std::make_shared<Dataset>();
  data->add(std::array{0.0, 1.0}, 1);
  data->add(std::array{2.0, 0.0}, -1);
  return data;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(formulations)

BOOST_AUTO_TEST_CASE(reference_optima_are_proved) {
  for (const Reference& reference : references()) {
    for (const char* solver : {"auto", "cbc"}) {
      BOOST_TEST_CONTEXT(reference.name() << " by " << solver) {
        const Outcome outcome =
            solve_problem(problem_of(reference.data, reference.options), find_method(solver), {});
        BOOST_CHECK(outcome.status == (reference.objective ? Status::Optimal : Status::Unbounded));
        if (reference.objective) check_close(outcome.best.objective, *reference.objective);
      }
    }
  }
}

// With no start, a solver that prunes wrongly cannot hide behind the heuristic. The M values come
// from the optimum itself, so they are the smallest that are ever derived.
BOOST_AUTO_TEST_CASE(models_agree_with_brute_force) {
  std::mt19937_64 random(1);
  const std::array names{"svmip1", "svmip2", "milpsvm-rl", "linfsvm-rl", "gsvm1-rl", "gsvm2-rl"};
  for (std::size_t trial = 0; trial < 180; ++trial) {
    Options options{names[trial % names.size()],
                    std::pow(10.0, static_cast<double>(random() % 4) - 1)};
    if (find_named(svmip::formulations(), options.formulation, "").takes_kernels &&
        random() % 2 == 0) {
      {
        options.kernel = KernelType::Rbf;
        options.gamma = 0.5;
      }
    }
    const Problem problem(awkward_data(random), options);
    BOOST_TEST_CONTEXT("trial " << trial << " " << options.formulation) {
      const double optimum = brute_force(problem);
      const SvmModel svm(problem, derive_region(problem, optimum),
                         trial % 5 == 0 ? Encoding::Indicator : Encoding::BigM);
      const SolveResult result = solve_any(svm.model(), {}, {});
      BOOST_REQUIRE(has_point(result.status));
      check_close(problem.objective(svm.decode(result.point)), optimum, 2e-4);
      const Outcome outcome = solve_problem(problem, find_method("cbc"), {});
      BOOST_CHECK(outcome.status == Status::Optimal);
      check_close(outcome.best.objective, optimum);
    }
  }
}

BOOST_AUTO_TEST_CASE(hard_margins_have_pedroso_and_muratas_widths) {
  const auto weights = [](const char* name) {
    const Outcome outcome =
        solve_problem(Problem(two_points(), {.formulation = name, .margin = Margin::Hard}), {}, {});
    BOOST_CHECK(outcome.status == Status::Optimal);
    return outcome.best.rule.w;
  };
  check_close(2 / norm_2(weights("svm")), std::sqrt(5.0), 1e-7);
  check_close(2 / norm_inf(weights("linfsvm")), 3, 1e-7);
  check_close(2 / norm_1(weights("lpsvm")), 2, 1e-7);
}

BOOST_AUTO_TEST_CASE(automatic_margin_is_hard_only_where_separable) {
  const TrainingData data = load(twenty());
  BOOST_CHECK(train(data, {.formulation = "lpsvm", .margin = Margin::Hard}, {}, {}).status ==
              Status::Infeasible);
  check_close(train(data, {.formulation = "lpsvm", .c = 2, .margin = Margin::Auto}, {}, {})
                  .objective.value(),
              28);
  const Training separated =
      train(data, {"svm", 0.01, KernelType::Rbf, 2, 3, 0, Margin::Auto}, {}, {});
  BOOST_CHECK(separated.status == Status::Optimal);
  BOOST_CHECK_EQUAL(separated.diagnostics.accuracy, 1);
}

BOOST_AUTO_TEST_CASE(linear_models_grow_linearly) {
  const auto data = std::make_shared<Dataset>(generate_twonorm({.examples = 300, .features = 4}));
  for (const Formulation& each : svmip::formulations()) {
    BOOST_CHECK_LE(SvmModel(Problem(data, {std::string(each.name)})).model().nonzeros(),
                   300 * (3 * 4 + 6));
  }
}

BOOST_AUTO_TEST_CASE(direct_fitters_agree_with_clp) {
  for (const char* name : {"svm", "lpsvm", "linfsvm", "gsvm1", "gsvm2"}) {
    for (const std::size_t d : {1, 6, 120}) {
      const Problem problem(std::make_shared<Dataset>(generate_twonorm({60, d, 0.05, d})),
                            {name, 5});
      if (!has_direct_fitter(problem)) continue;
      BOOST_TEST_CONTEXT(name << " in " << d) {
        const Fit ours = make_fitter(problem)->fit(problem.costs(), {}).value();
        const Fit clp = make_model_fitter(problem)->fit(problem.costs(), {}).value();
        check_close(problem.objective(ours.rule), problem.objective(clp.rule), 1e-5);
        check_close(ours.bound, problem.objective(ours.rule), 1e-5);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(big_m_through_a_central_example_covers_the_best_rule) {
  for (const char* name : {"milpsvm-rl", "svmip1", "gsvm1-rl", "gsvm2-rl"}) {
    const Problem problem(std::make_shared<Dataset>(generate_twonorm({.examples = 5000})),
                          {name, 10});
    const Incumbent best = solve_problem(problem, find_method("heuristic"), {}).best;
    const SvmModel svm(problem, derive_region(problem, best.objective), Encoding::BigM);
    BOOST_CHECK(find_violations(svm.model(), svm.encode(best.rule)).empty());
    check_close(svm.model().objective(svm.encode(best.rule)), best.objective, 1e-9);
    BOOST_CHECK_LT(problem.margins(best.rule).back(), -1);  // The cluster is given up.
  }
}

BOOST_AUTO_TEST_CASE(a_leak_is_repaired) {
  const Problem problem = problem_of(twenty(), {.c = 2, .big_m = 5e5});
  const SvmModel svm(problem);
  std::vector<double> point(svm.model().columns().size());
  for (std::size_t i = 0; i < problem.size(); ++i) point[index(svm.outlier(i))] = 2e-6;
  NoticeList notices;
  const Incumbent repaired =
      accept_point(svm, {Status::Optimal, point, svm.model().objective(point)}, {}, notices).given;
  check_contains(notices.at(0).code, "leak");
  check_close(repaired.objective, 28);  // The hinge optimum, since every z rounds to 0.
}

BOOST_AUTO_TEST_CASE(a_lying_solver_is_not_believed) {
  const Problem problem = problem_of(twenty(), {.c = 2});
  const auto outcome_of = [&](const std::function<SolveResult(const Model&)>& answer) {
    const Solver liar{"liar",
                      {.milp = true},

                      [&](const Model& model, std::span<const double>, const SolveOptions&) {
                        return answer(model);
                      }};
    Outcome outcome = solve_problem(problem, {MethodKind::Model, liar}, {});
    BOOST_CHECK(outcome.status == Status::Feasible ||
                (outcome.status == Status::Optimal && outcome.proof() == Proof::Checked));
    check_close(outcome.best.objective, 23.71311);
    return join(texts_of(outcome.notices), "\n");
  };
  check_contains(outcome_of([&](const Model&) {
                   return SolveResult{Status::Optimal,
                                      SvmModel(problem).encode(problem.constant_rule()), 28, 28};
                 }),
                 "is wrong");
  check_contains(
      outcome_of([](const Model& model) {
        return SolveResult{Status::Optimal, std::vector<double>(model.columns().size()), 0, 0};
      }),
      "failed its check");
  check_contains(outcome_of([](const Model&) { return SolveResult{Status::Infeasible}; }),
                 "which it is not");
}

BOOST_AUTO_TEST_CASE(the_heuristic_claims_no_bound_and_a_stop_keeps_a_rule) {
  const Problem problem = problem_of(twenty(), {.c = 2});
  const Outcome alone = solve_problem(problem, find_method("heuristic"), {});
  BOOST_CHECK(alone.status == Status::Feasible && !alone.lower_bound());
  const std::atomic<bool> interrupted = true;
  for (const char* solver : {"cbc", "spatial"}) {
    const Outcome stopped = solve_problem(problem, find_method(solver),
                                          {.deadline = Deadline(kInfinity, &interrupted)});
    BOOST_CHECK(stopped.status == Status::Feasible);
    BOOST_CHECK_LE(stopped.best.objective, 28);
  }
}

BOOST_AUTO_TEST_CASE(a_fixed_m_goes_to_the_search_unless_it_is_below_the_cap) {
  BOOST_CHECK_EQUAL(solve_problem(problem_of(twenty(), {.c = 2, .big_m = 1.5}), {}, {}).solver,
                    "cbc");
  BOOST_CHECK_EQUAL(solve_problem(problem_of(twenty(), {.c = 2, .big_m = 10}), {}, {}).solver,
                    "spatial");
  check_contains(error_of([] {
                   solve_problem(problem_of(twenty(), {.big_m = 1.5}), find_method("spatial"), {});
                 }),
                 "fixed M");
}

BOOST_AUTO_TEST_CASE(gsvm2_weights_lie_in_the_span_of_the_data) {
  auto data = std::make_shared<Dataset>();
  for (const double x : {-2.0, -1.0, 1.0, 3.0}) data->add(std::array{x, 2 * x}, x > 0 ? 1 : -1);
  const Problem problem(data, {"gsvm2", 10});
  const DecisionRule rule = problem.decision_rule({.w = {5, 0}});
  check_close(rule.weights[0], 1, 1e-9);
  check_close(rule.weights[1], 2, 1e-9);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
