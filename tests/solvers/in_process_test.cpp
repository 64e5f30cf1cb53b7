#include "svmip/solvers/in_process.hpp"
#include "support/oracle.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/model/big_m.hpp"
#include "svmip/model/lowering.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/solve_model.hpp"
#include "svmip/solvers/verify.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip::test {
namespace {

SolveResult solved(const std::string& text) {
  return solve_model(model_of(text), cbc_solver(), {});
}

void check_optimum(const SolveResult& result, double expected) {
  BOOST_REQUIRE(result.status == Status::Optimal);
  check_close(result.objective.value(), expected, 1e-5);
}

/// Four binaries that switch rows over two continuous columns, under a convex objective.
Model random_model(std::mt19937_64& random) {
  const auto number = [&] { return static_cast<double>(random() % 19) / 2 - 4.5; };
  Model model;
  for (int j = 0; j < 4; ++j)
    model.add_column({fmt::format("z{}", j), 0, 1, number(), Domain::Integer});
  const double limit = random() % 2 == 0 ? 8 : 1e6;
  const ColumnId x = model.add_column({"x", -limit, limit, number()});
  const ColumnId y = model.add_column({"y", -kInfinity, kInfinity, 0});
  for (std::size_t i = 0; i < 5; ++i) {
    const double side = number();
    const RowId row =
        model.add_row({fmt::format("r{}", i), side, i % 2 == 0 ? side + 3 : kInfinity},
                      std::array{Term{x, number()}, Term{y, i < 3 ? 0 : number()}});
    model.add_indicator({row, column_at(i % 4), static_cast<int>(random() % 2)});
  }
  if (random() % 2 == 0) model.set_quadratic({{x, x, 2}, {x, y, 1}, {y, y, 1}});
  return model;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(in_process)

BOOST_AUTO_TEST_CASE(coin_samples_reach_their_published_optima) {
  for (const auto& [name, optimum] : {std::pair("afiro.mps", -464.753143),
                                      {"p0033.mps", 3089},
                                      {"lseu.mps", 1120},
                                      {"p0201.mps", 7615},
                                      {"brandy.mps", 1518.509896}}) {
    if (have_file(coin_sample(name)))
      check_optimum(solve_model(read_model(coin_sample(name)).model, cbc_solver(), {}), optimum);
  }
}

BOOST_AUTO_TEST_CASE(indicators_agree_with_enumeration) {
  std::mt19937_64 random(4);
  for (int trial = 0; trial < 150; ++trial) {
    const Model model = random_model(random);
    double best = kInfinity;
    for (unsigned bits = 0; bits < 16; ++bits) {
      std::vector<double> point(model.columns().size());
      for (unsigned j = 0; j < 4; ++j) point[j] = (bits >> j) & 1U;
      best = std::min(
          best, solve_continuous(fix_integers(model, point), {}, {}).objective.value_or(kInfinity));
    }
    BOOST_TEST_CONTEXT("trial " << trial) {
      const SolveResult result = solve_model(model, cbc_solver(), {.gap = 1e-6});
      if (best == kInfinity) {
        BOOST_CHECK(result.status == Status::Infeasible);
      } else {
        check_optimum(result, best);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(closed_forms) {
  check_optimum(
      solved("max\n 3 x + 2 y + 10\nst\n c: x + y <= 4.5\nbounds\n x <= 3.2\ngeneral\n x y\nend\n"),
      21);
  check_optimum(solved("min\n -2000 x + [ 2 x^2 ] / 2\nst\nbounds\n x free\nend\n"), -1e6);
  check_optimum(solved("max\n 5 x - [ 2 x^2 ] / 2\nst\nbounds\n x free\ngeneral\n x\nend\n"), 6);
  check_optimum(solved("min\n x + 3 z\nst\n c: z = 0 -> x - y >= 5\n d: y >= 0\nbounds\n y "
                       "free\nbinary\n z\nend\n"),
                3);
  check_optimum(
      solved("max\n x - 3 z\nst\n c: z = 0 -> x <= 5\n d: z = 1 -> x <= 9\nbinary\n z\nend\n"), 6);
}

BOOST_AUTO_TEST_CASE(infeasible_and_unbounded_are_told_apart) {
  BOOST_CHECK(solved("min\n -y\nst\n c: x >= 2\n d: x <= 1\nend\n").status == Status::Infeasible);
  BOOST_CHECK(solved("min\n x\nst\n c: 2 x = 1\ngeneral\n x\nend\n").status == Status::Infeasible);
  BOOST_CHECK(solved("min\n x\nst\nbounds\n 2 <= x <= 1\nend\n").status == Status::Infeasible);
  BOOST_CHECK(solved("min\n x\nst\nbounds\n 0.2 <= x <= 0.8\ngeneral\n x\nend\n").status ==
              Status::Infeasible);
  BOOST_CHECK(solved("min\n -x\nst\n c: x - y >= 1\nend\n").status == Status::Unbounded);
  BOOST_CHECK(solved("min\n -x\nst\n c: x - y >= 1\ngeneral\n y\nend\n").status ==
              Status::Unbounded);
  BOOST_CHECK(solved("min\n -x + [ y^2 ] / 2\nst\n c: x - y >= 1\nend\n").status ==
              Status::Unbounded);
  BOOST_CHECK(solved("max\n x\nst\n c: z = 0 -> x <= 5\nbinary\n z\nend\n").status ==
              Status::Unbounded);
}

// Left to itself, Clp calls about one of these in 500 optimal when it is not.
BOOST_AUTO_TEST_CASE(clps_bounds_never_pass_a_known_rule) {
  std::mt19937_64 random(5);
  for (int trial = 0; trial < 3000; ++trial) {
    const Problem problem(awkward_data(random), {"svm", std::pow(10.0, trial % 5 - 1)});
    const double known =
        problem.objective(make_fitter(problem)->fit(problem.costs(), {}).value().rule);
    BOOST_CHECK_LE(solve_continuous(SvmModel(problem).model(), {}, {}).bound.value(),
                   known * (1 + 1e-6));
  }
}

BOOST_AUTO_TEST_CASE(bad_scaling_does_not_fool_the_proof) {
  check_optimum(
      solved("min\n 100 z + 500 s\nst\n c: x - 1e10 z <= 0\n d: x + s >= 1\nbinary\n z\nend\n"),
      100);
  std::mt19937_64 random(6);
  for (int trial = 0; trial < 40; ++trial) {
    const Dataset plain = *awkward_data(random);
    auto shifted = std::make_shared<Dataset>();
    for (std::size_t i = 0; i < plain.size(); ++i) {
      std::vector<double> x(plain.features());
      plain.x.row(i).add_to(x, 1);
      x[0] = 1.7e9 + std::round(1e4 * x[0]);  // Like a timestamp.
      shifted->add(x, plain.y[i]);
    }
    const Problem problem(shifted, {.c = 10});
    const double optimum = solve_problem(problem, find_method("spatial"), {}).best.objective;
    const SolveResult result = solve_any(
        SvmModel(problem, derive_region(problem, optimum), Encoding::BigM).model(), {}, {});
    BOOST_CHECK(result.status != Status::Infeasible);
    BOOST_CHECK_LE(result.bound.value(), optimum * (1 + 1e-4) + 1e-6);
  }
  BOOST_CHECK(
      !find_violations(model_of("min\n a\nst\n c: a - b >= 2\nend\n"), std::array{1.7e9, 1.7e9})
           .empty());
}

BOOST_AUTO_TEST_CASE(what_cannot_be_proved_is_refused) {
  check_contains(error_of([] { solved("min\n [ - x^2 ] / 2\nst\n c: x <= 1\nend\n"); }),
                 "not convex");
  check_contains(
      error_of([] { solve_model(model_of("min\n x\nst\ngeneral\n x\nend\n"), clp_solver(), {}); }),
      "MILP");
}

BOOST_AUTO_TEST_CASE(lowering_takes_m_from_the_bounds) {
  const auto lowered = [](const std::string& bounds, std::optional<double> fallback) {
    const Model model =
        model_of("min\n x + z\nst\n a: z = 0 -> 2 x >= 3\n b: z = 1 -> x = 1\nbounds\n" + bounds +
                 "\nbinary\n z\nend\n");
    NoticeList notices;
    return lower_indicators(model, derive_big_m(model, fallback, notices));
  };
  BOOST_CHECK(lowered("-1 <= x <= 5", {}) ==
              model_of("min\n x + z\nst\n a: 2 x + 5 z >= 3\n b_lo: x - 4 z >= -3\n b_up: x + 4 z "
                       "<= 5\nbounds\n -1 <= x <= 5\nbinary\n z\nend\n"));
  check_contains(error_of([&] { lowered("x >= -1", {}); }), "row 'b' is unbounded");
  BOOST_CHECK_EQUAL(lowered("x free", 77).terms(row_at(0)).back().value, 77);
}

BOOST_AUTO_TEST_CASE(a_leaking_optimum_is_repaired_and_loses_its_title) {
  const Model model = model_of("min\n x + 5 z\nst\n c: x + 500000 z >= 1\nbinary\n z\nend\n");
  const SolveResult result = verify(model, {Status::Optimal, {0, 2e-6}, 1e-5, 1e-5}, {});
  BOOST_CHECK(result.status == Status::Feasible);
  check_close(result.objective.value(), 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
