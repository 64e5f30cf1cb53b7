// The squared hinge, against its model under other solvers and against closed forms.
#include "support/json.hpp"
#include "support/oracle.hpp"
#include "support/peers.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip::test {
namespace {

/// The direct method must prove by itself what the model gives.
void check_against_model(const Problem& problem, HingeFitter& fitter) {
  const Fit fit = fitter.fit(problem.costs(), {}).value();
  const double ours = objective_by_definition(problem, fit.rule);
  const SvmModel svm(problem);
  const SolveResult peer = solve_continuous(svm.model(), {}, {.gap = 1e-7});
  BOOST_REQUIRE(has_point(peer.status));
  BOOST_CHECK_CLOSE_FRACTION(problem.objective(fit.rule), ours, 1e-9);
  BOOST_CHECK_LE(fit.bound, ours * (1 + 1e-12));
  BOOST_CHECK_LE(ours, fit.bound * (1 + 1e-6));
  BOOST_CHECK_CLOSE_FRACTION(ours, svm.model().objective(peer.point), 1e-5);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(squared, Project)

// At x = 1 and -1, the objectives are w^2 / 2 + 2 C (1 - w)^2 and |w| + 2 C (1 - w)^2.
BOOST_AUTO_TEST_CASE(two_points_have_a_closed_form) {
  write("two.csv", "x,label\n1,1\n-1,0\n");
  for (const double c : {0.1, 3.0, 1e6}) {
    const std::string command = fmt::format("svmip train two.csv -C {} -f ", c);
    check_result(json_of(*this, command + "svm-sq"), "optimal", 2 * c / (1 + 4 * c));
    check_result(json_of(*this, command + "lpsvm-sq"), "optimal",
                 c < 0.25 ? 2 * c : 1 - 1 / (8 * c));
  }
}

BOOST_AUTO_TEST_CASE(every_direct_method_matches_the_model_on_many_shapes) {
  std::mt19937_64 random(3);
  for (int trial = 0; trial < 60; ++trial) {
    Options options{trial % 2 == 0 ? "svm-sq" : "lpsvm-sq",
                    std::pow(10.0, static_cast<double>(random() % 5) - 2)};
    if (trial % 3 == 2) options.signs = {{"x1", Sign::NonPositive}, {"x2", Sign::NonNegative}};
    const Problem problem(shaped_data(random), options);
    BOOST_TEST_CONTEXT("trial " << trial) {
      check_against_model(problem, *make_squared_fitter(problem));
      if (problem.quadratic() && !problem.constrained())
        check_against_model(problem, *make_coordinate_fitter(problem));
    }
  }
}

// The first-order methods crawl on these, so Newton's method must take over.
BOOST_AUTO_TEST_CASE(a_large_cost_is_proved_under_kernels_and_on_wide_data) {
  const auto flat = std::make_shared<Dataset>(generate_twonorm({100, 2}));
  std::vector<Problem> problems{{flat, {"svm-sq", 1e4, KernelType::Polynomial, 0.5}},
                                {flat, {"svm-sq", 1e5, KernelType::Rbf, 0.5}}};
  for (const std::size_t features : {400, 2500}) {
    const Dataset distinct = generate_twonorm({55, features, 0});
    const auto wide = std::make_shared<Dataset>(distinct);
    for (std::size_t i = 0; i < 5; ++i)
      wide->append(distinct.x.row(i), -distinct.y[i], 1,
                   ExampleId{static_cast<std::int64_t>(56 + i)});
    for (const char* name : {"svm-sq", "lpsvm-sq"}) problems.emplace_back(wide, Options{name, 1e4});
  }
  for (const Problem& problem : problems) {
    const Outcome outcome = solve_problem(problem, find_method("direct"), {});
    BOOST_CHECK(outcome.status == Status::Optimal);
    check_close(objective_by_definition(problem, outcome.best.rule), outcome.lower_bound().value());
  }
}

BOOST_AUTO_TEST_CASE(scip_agrees_under_the_linear_kernel_and_others) {
  if (!have_program("scip")) return;
  std::vector<Model> models;
  std::vector<double> ours;
  for (unsigned trial = 0; trial < 8; ++trial) {
    const Options options{trial % 4 == 0 ? "lpsvm-sq" : "svm-sq",
                          trial < 4 ? 0.3 : 5,
                          std::array{KernelType::Linear, KernelType::Linear, KernelType::Rbf,
                                     KernelType::Polynomial}[trial % 4],
                          0.5,
                          2,
                          1};
    const Problem problem(std::make_shared<Dataset>(generate_twonorm({12, 3, 0.1, trial})),
                          options);
    const Outcome outcome = solve_problem(problem, find_method("direct"), {.gap = 0});
    BOOST_REQUIRE(outcome.status == Status::Optimal);
    ours.push_back(objective_by_definition(problem, outcome.best.rule));
    models.push_back(SvmModel(problem).take_model());
  }
  const std::vector<PeerAnswer> answers = ask_scip(*this, models);
  for (std::size_t k = 0; k < ours.size(); ++k) check_close(ours[k], answers[k].objective.value());
}

BOOST_AUTO_TEST_CASE(it_goes_through_export_and_update_and_several_classes) {
  write("more.csv", "x1,x2,label\n0.1,0.2,1\n3,3,-1\n");
  run("svmip generate twonorm -n 40 -o a.csv && (cat a.csv; tail -2 more.csv) | sed 2d > b.csv");
  for (const std::string model : {" -f svm-sq", " -f lpsvm-sq", " -f svm-sq --kernel rbf"}) {
    const double fresh = json_of(*this, "svmip train b.csv" + model).at("objective");
    run("svmip export b.csv -o m.lp" + model + " && svmip solve m.lp -o m.sol");
    check_close(json_of(*this, "svmip decode m.lp m.sol").at("objective"), fresh);
    run("rm -f s.json; svmip train a.csv --state s.json" + model);
    check_result(json_of(*this, "svmip update s.json --add more.csv --remove 1"), "optimal", fresh);
  }
  write("three.csv", "x,label\n0,a\n2,b\n4,c\n");
  // Two points at a distance of 2 d cost 2 C / (1 + 4 C d^2).
  check_result(json_of(*this, "svmip train three.csv -f svm-sq --report r.html"), "optimal",
               2 * 2.0 / 5 + 2.0 / 17);
  check_contains(text_of(path("r.html")), "squared-hinge loss");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
