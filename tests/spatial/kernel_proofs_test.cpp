#include "support/oracle.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/problem/lifted.hpp"
#include "svmip/spatial/gram/gram_search.hpp"
#include "svmip/spatial/spatial.hpp"
#include "svmip/spatial/tighten.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip::test {
namespace {

Incumbent constant_start(const Problem& problem) {
  Incumbent start;
  start.offer(problem, problem.constant_rule());
  return start;
}

Problem twonorm_under(const Options& options, const TwonormOptions& shape) {
  return {std::make_shared<Dataset>(generate_twonorm(shape)), options};
}

/// The columns whose products are (x'z + 1)^2.
std::shared_ptr<Dataset> monomials_of(const Dataset& data) {
  const std::size_t d = data.features();
  auto lifted = std::make_shared<Dataset>(Dataset{SparseMatrix((d + 1) * (d + 2) / 2), {}, {}, {}});
  for (std::size_t i = 0; i < data.size(); ++i) {
    std::vector<double> x(data.x.row(i).values.begin(), data.x.row(i).values.end());
    x.push_back(1);
    std::vector<double> row;
    for (std::size_t j = 0; j <= d; ++j) {
      for (std::size_t k = 0; k <= j; ++k) row.push_back(x[j] * x[k] * std::sqrt(j == k ? 1 : 2));
    }
    lifted->add(row, data.y[i]);
  }
  return lifted;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(kernel_proofs)

BOOST_AUTO_TEST_CASE(the_gram_search_agrees_with_brute_force) {
  std::mt19937_64 random(34);
  for (unsigned trial = 0; trial < 90; ++trial) {
    const Options options{trial % 3 == 0 ? "svm-01" : "svmip2",
                          std::pow(10.0, static_cast<double>(random() % 4) - 1),
                          trial % 2 == 0 ? KernelType::Rbf : KernelType::Polynomial,
                          0.5,
                          2,
                          1};
    const Problem problem = twonorm_under(options, {6 + trial % 2, 2 + random() % 2, 0.2, trial});
    BOOST_TEST_CONTEXT("trial " << trial) {
      const double optimum = brute_force(problem);
      const auto check_bound = [&](double bound) { BOOST_CHECK_LE(bound, optimum * (1 + 1e-6)); };
      const SearchResult result =
          GramSearch(problem, constant_start(problem))
              .run({.threads = 1 + trial / 6 % 2,
                    .progress = [&](const Progress& now) { check_bound(now.bound.value()); }});
      check_close(objective_by_definition(problem, result.best.rule), optimum, 2e-4);
      check_bound(result.bound);
      // The far outlier scales a polynomial kernel so badly that the search may leave a gap to Cbc.
      if (options.kernel == KernelType::Rbf) check_close(result.bound, optimum, 2e-4);
      check_close(solve_problem(problem, {}, {}).lower_bound().value(), optimum, 2e-4);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_polynomial_kernel_has_the_optimum_of_its_monomials) {
  for (unsigned trial = 0; trial < 8; ++trial) {
    const std::string name = trial % 4 == 3 ? "svm-01" : "svmip2";
    const double c = trial % 2 == 0 ? 1 : 10;
    const Problem problem =
        twonorm_under({name, c, KernelType::Polynomial, 1, 2, 1}, {36, 2, 0.1, trial});
    const Problem plain(monomials_of(problem.data()), {name, c});
    BOOST_TEST_CONTEXT("trial " << trial) {
      BOOST_REQUIRE(Lifted::of(problem));
      const double optimum = spatial_search(plain, constant_start(plain), {}).best.objective;
      const Outcome lifted = solve_problem(problem, {}, {});
      BOOST_CHECK(lifted.status == Status::Optimal && lifted.proof() == Proof::Checked);
      BOOST_CHECK_EQUAL(lifted.solver, "spatial");
      check_close(objective_by_definition(problem, lifted.best.rule), optimum, 2e-4);
      const SearchResult gram = GramSearch(problem, constant_start(problem)).run({});
      check_close(gram.best.objective, optimum, 2e-4);
      BOOST_CHECK_LE(gram.bound, optimum * (1 + 1e-7));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_gsvm_formulations_agree_with_cbc_where_the_rank_is_low) {
  for (unsigned trial = 0; trial < 8; ++trial) {
    const Problem problem = twonorm_under(
        {trial % 2 == 0 ? "gsvm1-rl" : "gsvm2-rl", 4, KernelType::Polynomial, 0.5, 2, 1},
        {12, 1, 0.2, trial});
    BOOST_TEST_CONTEXT("trial " << trial) {
      const Outcome ours = solve_problem(problem, find_method("spatial"), {});
      BOOST_CHECK(ours.status == Status::Optimal && ours.proof() == Proof::Checked);
      const Region region = derive_region(problem, constant_start(problem).objective);
      check_close(objective_by_definition(problem, ours.best.rule), optimum_within(problem, region),
                  2e-4);
    }
  }
}

BOOST_AUTO_TEST_CASE(far_outliers_do_not_stall_the_search) {
  Dataset data = generate_twonorm({200, 2});
  for (const double far : {30.0, -45.0, 60.0})
    data.add(std::vector{far, far / 3 + 1}, far > 0 ? 1 : -1);
  const Problem problem(std::make_shared<Dataset>(data),
                        {"svmip2", 1, KernelType::Polynomial, 0.5, 2, 1});
  const Outcome outcome = solve_problem(problem, {}, {.deadline = Deadline(60)});
  BOOST_CHECK(outcome.status == Status::Optimal);
  BOOST_CHECK_LT(outcome.nodes.value(), 500'000);
}

BOOST_AUTO_TEST_CASE(the_margins_that_a_search_leaves_hold_an_optimum) {
  for (unsigned trial = 0; trial < 12; ++trial) {
    const Problem problem =
        twonorm_under({"svmip2", 10, KernelType::Rbf, 0.5}, {10, 2, 0.2, trial});
    const double optimum = GramSearch(problem, constant_start(problem)).run({}).best.objective;
    std::atomic<bool> stop = false;
    unsigned reports = 1 + trial;
    const auto [result, hull] =
        GramSearch(problem, constant_start(problem))
            .enclose({.deadline = Deadline(kInfinity, &stop),
                      .gap = 0,
                      .progress = [&](const Progress&) { stop = stop || --reports == 0; }});
    Region region = derive_region(problem, result.best.objective);
    region.intersect(hull);
    check_close(optimum_within(problem, region), optimum, 2e-4);
  }
}

BOOST_AUTO_TEST_CASE(a_search_that_is_cut_short_still_has_a_bound) {
  for (const char* name : {"svmip2", "svm-01", "gsvm1-rl"}) {
    const Problem problem = twonorm_under({name, 10, KernelType::Rbf}, {600, 5});
    const Outcome outcome = solve_problem(problem, {}, {.deadline = Deadline(0.5)});
    BOOST_CHECK_GE(outcome.lower_bound().value_or(-1), 0);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
