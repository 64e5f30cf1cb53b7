// The hinge-loss methods for wide, sparse and kernel problems, and rules that stay sparse.
#include <filesystem>

#include "support/json.hpp"
#include "support/oracle.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip::test {
namespace {

double hinge_objective(const Problem& problem, std::span<const double> costs,
                       const Coefficients& rule) {
  double sum = problem.regulariser().value(rule);
  const std::vector<double> margins = problem.margins(rule);
  for (std::size_t i = 0; i < costs.size(); ++i) sum += costs[i] * std::max(0.0, 1 - margins[i]);
  return sum;
}

/// Rows of a few words among a million, of which two tell the class.
std::string hashed_rows(std::size_t first, std::size_t last) {
  std::string text;
  for (std::size_t i = first; i < last; ++i) {
    text += fmt::format("{} {}:1 {}:1 {}:2 {}:1\n", i % 4, 1000 * (i % 4) + i % 3 + 1,
                        300'000 + i % 8, 600'000 + 37 * i, 1'048'576 - i % 5);
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(shapes)

// Orthogonal examples, p of one class and q > p of the other. The first all have alpha = C, and the
// rest share as much among them, so the optimum is 2 p C - (p + p^2 / q) C^2 / 2.
BOOST_AUTO_TEST_CASE(a_small_cost_leaves_the_intercept_far_from_its_start) {
  constexpr std::size_t kFew = 199;
  constexpr std::size_t kMany = 201;
  auto data = std::make_shared<Dataset>();
  for (std::size_t i = 0; i < kFew + kMany; ++i) {
    std::vector<double> x(kFew + kMany);
    x[i] = 1;
    data->add(x, i < kFew ? 1 : -1);
  }
  for (const double c : {1e-5, 1e-3, 1e-1}) {
    const Problem problem(data, {"svm", c});
    const Fit fit = make_coordinate_fitter(problem)->fit(problem.costs(), {}).value();
    const double optimum = 2 * kFew * c - (kFew + 1.0 * kFew * kFew / kMany) * c * c / 2;
    BOOST_CHECK_CLOSE_FRACTION(problem.objective(fit.rule), optimum, 2e-7);
    BOOST_CHECK_CLOSE_FRACTION(fit.bound, optimum, 2e-7);
  }
}

BOOST_AUTO_TEST_CASE(wide_fitters_match_clp_on_the_model_as_the_costs_change) {
  std::mt19937_64 random(11);
  for (int trial = 0; trial < 90; ++trial) {
    const char* name = std::array{"lpsvm", "linfsvm", "svm"}[trial % 3];
    const Problem problem(
        shaped_data(random),
        {.formulation = name, .c = std::pow(10.0, static_cast<double>(random() % 5) - 2)});
    const auto fitter =
        (problem.quadratic() ? make_coordinate_fitter : make_dual_lp_fitter)(problem);
    const auto peer = make_model_fitter(problem);
    std::vector<double> costs = problem.costs();
    for (const std::size_t changes : {0, 2, 20}) {
      BOOST_TEST_CONTEXT(name << ", trial " << trial << ", changes " << changes) {
        for (std::size_t k = 0; k < changes; ++k) {
          const std::size_t i = 2 + random() % (costs.size() - 2);
          costs[i] = problem.costs()[i] * static_cast<double>(random() % 3);
        }
        const Fit fit = fitter->fit(costs, {}).value();
        const double ours = hinge_objective(problem, costs, fit.rule);
        const double theirs = hinge_objective(problem, costs, peer->fit(costs, {}).value().rule);
        BOOST_CHECK_LE(fit.bound, theirs * (1 + 1e-10));
        BOOST_CHECK_LE(ours, fit.bound * (1 + 1e-6));
      }
    }
  }
}

// Each point has both labels, so the constant rule is optimal. Clp can cycle on that at this C.
BOOST_AUTO_TEST_CASE(contradicting_labels_at_a_huge_cost_come_to_an_end) {
  std::mt19937_64 random(13);
  for (int trial = 0; trial < 12; ++trial) {
    std::normal_distribution<double> normal;
    auto data = std::make_shared<Dataset>();
    std::vector<double> x(120);
    for (int point = 0; point < 12; ++point) {
      std::ranges::generate(x, [&] { return normal(random); });
      for (const double y : {1.0, -1.0}) data->add(x, y);
    }
    const Outcome outcome =
        solve_problem(Problem(data, {trial % 2 == 0 ? "linfsvm" : "lpsvm", 1e8}), {}, {});
    BOOST_CHECK(outcome.status == Status::Optimal);
    check_close(outcome.best.objective, 24e8);
  }
}

BOOST_AUTO_TEST_CASE(a_panel_gives_the_kernel_of_each_pair_whatever_the_batch) {
  std::mt19937_64 random(12);
  for (int trial = 0; trial < 60; ++trial) {
    const SparseMatrix x = shaped_data(random)->x;
    const std::vector<SparseRow> rows = x.all_rows();
    const Kernel kernel{trial % 2 == 0 ? KernelType::Rbf : KernelType::Polynomial,
                        std::pow(10.0, trial % 5 - 3), 1 + trial % 7, 1};
    const KernelPanel panel(kernel, rows, x.columns(), 2);
    std::vector<double> factors(rows.size(), 1);
    factors[1] = -3;
    const std::vector<double> sums = panel.sums(rows, factors);
    const std::vector<double> sizes = panel.sums(rows, factors, Terms::Sizes);
    std::vector<double> values(rows.size());
    double worst = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      panel.fill(rows[i], values);
      for (std::size_t j = 0; j < rows.size(); ++j) {
        const double scale = std::sqrt(kernel(rows[i], rows[i]) * kernel(rows[j], rows[j]));
        worst = std::max(worst, std::abs(values[j] - kernel(rows[i], rows[j])) / scale);
      }
      check_close(sizes[i], norm_1(values) + 2 * std::abs(values[1]), 1e-13);
      BOOST_CHECK_LE(std::abs(sums[i] - dot(values, factors)), 1e-14 * sizes[i]);
      BOOST_CHECK_EQUAL(sums[i], panel.sums({&rows[i], 1}, factors).front());
    }
    BOOST_CHECK_LE(worst, 2e-14);
  }
}

BOOST_AUTO_TEST_CASE(the_panels_exponential_is_right_to_the_last_digits) {
  SparseMatrix x;
  for (int k = 0; k < 3000; ++k) {
    x.push(0, k / 100.0);
    x.end_row();
  }
  std::vector<double> values(x.rows());
  const Kernel kernel{KernelType::Rbf};
  KernelPanel(kernel, x.all_rows(), 1).fill(x.row(0), values);
  for (std::size_t k = 0; k < values.size(); ++k) {
    const double exact = kernel(x.row(0), x.row(k));
    BOOST_REQUIRE_LE(std::abs(values[k] - exact), 4.5e-16 * exact + 1e-307);
  }
}

BOOST_AUTO_TEST_CASE(smo_reaches_the_optimum_of_the_gram_matrix_in_any_memory) {
  const auto data = std::make_shared<Dataset>(generate_twonorm({600, 4}));
  const Options options{.formulation = "svm", .c = 5, .kernel = KernelType::Rbf, .gamma = 0.5};
  const Problem whole(data, options);
  BOOST_REQUIRE_EQUAL(whole.space().gram().rows(), 600);
  const Fit known = make_fitter(whole)->fit(whole.costs(), {}).value();
  for (const std::size_t memory : {0, 100'000, 100'000'000}) {
    const Problem problem(data, options, {}, {2, memory});
    const Outcome outcome = solve_problem(problem, {}, {.gap = 0});
    BOOST_CHECK(outcome.status == Status::Optimal && !problem.space().has_gram());
    check_close(objective_by_definition(whole, outcome.best.rule), known.bound, 1e-7);
  }
}

BOOST_FIXTURE_TEST_CASE(a_kernel_svm_takes_more_rows_than_a_gram_matrix_could, Scratch) {
  std::string text;
  for (int i = 0; i < 30'000; ++i) text += fmt::format("{} 1:{}\n", i % 2, i % 2 * (10 + i % 3));
  write("a.svm", text);
  // There are four points, and at this C each meets its margin.
  write("four.svm", "0 1:0\n1 1:10\n1 1:11\n1 1:12\n");
  const std::string flags = " -f svm -C 10 --kernel rbf --gamma 1 --scale none";
  check_result(
      json_of(*this, "svmip train a.svm" + flags), "optimal",
      json_of(*this, "svmip train four.svm --solver clp" + flags).at("objective").get<double>());
  check_refused(*this, "svmip train a.svm -f svmip2 --kernel rbf", 2, "20000 examples");
}

BOOST_FIXTURE_TEST_CASE(hashed_features_stay_sparse_in_rules_and_states, Scratch) {
  write("first.svm", hashed_rows(0, 40));
  write("more.svm", hashed_rows(40, 60));
  write("all.svm", hashed_rows(0, 60));
  for (const char* flags : {"-f svm --scale none", "-f lpsvm --scale none"}) {
    const auto batch = json_of(*this, fmt::format("svmip train all.svm {} -o rule.json", flags));
    run(fmt::format("rm -f s.json; svmip train first.svm {} --state s.json", flags));
    check_result(json_of(*this, "svmip update s.json --add more.svm -o updated.json"), "optimal",
                 batch.at("objective").get<double>());
    check_result(json_of(*this, "svmip update s.json --remove 60"), "optimal", [&] {
      write("fewer.svm", hashed_rows(0, 59));
      return json_of(*this, fmt::format("svmip train fewer.svm {}", flags))
          .at("objective")
          .get<double>();
    }());
    run("svmip deploy rule.json --to sql -o rule.sql");
    for (const char* file : {"rule.json", "updated.json", "s.json", "rule.sql"})
      BOOST_CHECK_LT(std::filesystem::file_size(path(file)), 60'000);
    for (const char* rule : {"rule.json", "updated.json"})
      BOOST_CHECK_EQUAL(
          json_of(*this, fmt::format("svmip diagnose {} all.svm", rule)).at("accuracy"), 1);
  }
  const auto scaled = json_of(*this, "svmip train all.svm -f svm --scale sparse -o scaled.json");
  BOOST_CHECK_LT(std::filesystem::file_size(path("scaled.json")), 60'000);
  const auto cost = json_of(*this, "svmip diagnose scaled.json all.svm");
  check_close(cost.at("regulariser").get<double>() + cost.at("loss").get<double>(),
              scaled.at("objective").get<double>());
  auto damaged = nlohmann::json::parse(text_of(path("rule.json")));
  damaged["rules"][0]["features"][0] = 2'000'000;
  write("rule.json", damaged.dump());
  check_refused(*this, "svmip predict rule.json all.svm", 2, "bad 'features'");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
